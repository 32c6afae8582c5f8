extends BowCase
## A wrong scene, number or call gets one clear error and changes nothing.

const NUMBERS: Array[String] = [
	"nock_radius",
	"maximum_draw",
	"minimum_shot_fraction",
	"maximum_lateral_offset",
	"full_draw_speed",
	"draw_exponent",
]


func variants():
	return [{mode = "offline"}]


func test_the_target_needs_a_manipulation_node():
	var stray = stage.place(func(): return Bow.new(), stage.place(WALL, base))
	expect_error("ManipulationNode", stray.get_path())
	await seconds(0.5)
	expect_eq([stray.get_nocked_arrow(), stray.get_draw_fraction()], [null, 0.0])


func test_numbers_must_be_finite():
	for bad in [NAN, INF, -INF]:
		for property in NUMBERS:
			_expect_refused(property, bad)
		for property in ["string_rest_local", "arrow_guide_local"]:
			_expect_refused(property, Vector3(0, bad, 0))
	await nock_and_draw()
	expect_draw(1.0)


func test_a_bow_with_no_length_never_spoils_its_arrow():
	tolerate_error("maximum_draw")
	tolerate_error("arrow_guide_local")
	bow.maximum_draw = 0.0
	await _expect_a_finite_shot()
	bow.maximum_draw = FULL_DRAW
	bow.arrow_guide_local = bow.string_rest_local
	await take_arrow()
	await _expect_a_finite_shot()


func test_a_freed_rest_point_gives_way_to_the_local_rest():
	bow.string_rest_point = stage.place(func(): return Marker3D.new(), stave)
	bow.string_rest_point.free()
	expect_eq(bow.string_rest_point, null)
	await nock_and_draw(0.5)
	expect_draw(0.5)


func test_try_nock_refuses_what_is_no_arrow():
	var loose = SPEAR.instantiate()
	tolerate_error("try_nock", 4)
	for target in [null, loose, base, stave]:
		expect_eq(bow.try_nock(target), false)
	expect_unnocked()
	loose.free()


func test_cancelling_an_empty_string_does_nothing():
	var changes = watch(bow.nocked_arrow_changed)
	bow.cancel_nock()
	await settle()
	expect_eq(changes.count, 0, "changes")
	await nock()


func test_a_client_cannot_call_the_servers_methods():
	await nock()
	var client = await join_late()
	var seen = stage.copy(bow, client)
	for call in [seen.cancel_nock, seen.try_nock.bind(stage.copy(arrow, client))]:
		expect_error(call.get_method(), "server", seen.get_path())
		expect(not call.call(), "%s to give nothing" % call.get_method())
	await settle()
	expect_nocked()


func _expect_a_finite_shot():
	await move_hand(REST, right)
	await move_hand(drawn_to(0.5), right)
	expect(is_finite(bow.get_draw_fraction()), "a finite draw")
	expect(bow.get_string_position().is_finite(), "a finite string")
	await drop(right)
	expect(arrow.transform.is_finite() and arrow.linear_velocity.is_finite(), "a finite arrow")


func _expect_refused(property, value):
	var before = bow.get(property)
	expect_error(property, "finite", bow.get_path())
	bow.set(property, value)
	expect_eq(bow.get(property), before, property)
