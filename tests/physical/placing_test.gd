extends PhysicalCase
## Putting an item down at a transform, and into a dock that is aimed at.

const SPOT := Transform3D(Basis(Vector3.UP, 0.7), Vector3(0.6, 1.1, -1.6))

var item: Prop


func before_each():
	await super()
	place_mesh_ground()
	place_box(StaticBody3D, Vector3(0.6, 0.5, -1.6), Vector3(1, 1, 1))
	place_box(StaticBody3D, Vector3(-1, 1.5, 0), Vector3(0.05, 3, 6))
	item = place_load(Vector3(-0.3, 0.11, -1), Vector3(0.3, 0.2, 0.2), 2)
	add_shape(item, Vector3(0.1, 0.2, 0), Vector3(0.1, 0.2, 0.1))
	await settle()
	expect_answer(await take(item), ACCEPTED)
	aim(Vector3(0.6, 1, -1.6))
	await settle()


func test_it_lands_where_it_was_asked_to():
	for movement in 3:
		configure(item, with_profile({movement = movement}))
		await drop()
		await seconds(0.5)
		expect_answer(await take(item), ACCEPTED)
		var spot = SPOT.translated(Vector3(0, -0.99, 1) if movement == 1 else Vector3.ZERO)
		var answers = watch(hand.action_completed)
		var endings = watch(server(item).manipulation.grip_ended)
		expect(hand.can_place(spot), "can_place()")
		hand.request_place(spot)
		await frames(2)
		var off = func(): return item.position.distance_to(spot.origin)
		expect_figure("off the spot as its player sees it, m", await worst_of(1.2, off), 0.002)
		expect_eq(answers.calls, [[item, InteractionSystem.ACTION_PLACE, true, ACCEPTED]])
		expect_dropped(endings, InteractionSystem.RELEASE_RELEASED)
		expect_free(item)
		expect_everywhere_at(item, spot, 0.001)
		expect_answer(await take(item), ACCEPTED)


func test_a_bad_spot_is_refused_with_its_reason():
	var refusals = {
		Vector3(-1.5, 0.11, 0): InteractionSystem.REJECT_NOT_REACHABLE,
		Vector3(6, 0.11, 0): InteractionSystem.REJECT_NOT_REACHABLE,
		Vector3(0.6, 1.05, -1.6): InteractionSystem.REJECT_NO_ROOM,
		Vector3(0.6, 0.5, -1.6): InteractionSystem.REJECT_NO_ROOM,
		Vector3(0, 0.05, -0.8): InteractionSystem.REJECT_NO_ROOM,
	}
	for place in refusals:
		var spot = Transform3D(Basis(), place)
		expect(not hand.can_place(spot), "no can_place() at %s" % place)
		expect_answer(await ask(hand.request_place.bind(spot)), refusals[place])
		expect_held(item)

	expect_error("request_place()", "finite")
	var broken = Transform3D(Basis(), Vector3(NAN, 0, 0))
	expect(not hand.can_place(broken), "no can_place()")
	expect_answer(await ask(hand.request_place.bind(broken)), InteractionSystem.REJECT_INVALID_POSE)
	await drop()
	expect_answer(await ask(hand.request_place.bind(SPOT)), InteractionSystem.REJECT_INVALID_TARGET)


func test_what_cannot_be_lifted_cannot_be_placed():
	await drop()
	var safe = place_load(Vector3(1, 0.16, 0.5), Vector3.ONE * 0.2, 200, stock("heavy_object"))
	await settle()
	expect_answer(await take(safe), ACCEPTED)
	var spot = Transform3D(Basis(), Vector3(0, 0.11, 1))
	expect_answer(await ask(hand.request_place.bind(spot)), InteractionSystem.REJECT_UNAVAILABLE)


func test_a_dock_takes_what_is_aimed_at_it_and_shows_a_ghost():
	place_node(MeshInstance3D, item, {mesh = BoxMesh.new(), position = Vector3.UP * 0.1})
	var settings = {required_group = &"", capture_by_aim = true, capture_radius = 0.2}
	settings.merge({preview_material = StandardMaterial3D.new(), rotation = Vector3(0, 2, 1)})
	var dock = place_node(Dock, null, settings.merged({position = Vector3(1.5, 1.6, 1.5)}))
	var hidden = place_node(Dock, null, settings.merged({position = Vector3(-1.5, 1.6, 1)}))
	var hovers = watch(dock.hover_changed)
	aim(hidden.position)
	await settle()
	expect_eq(_ghosts(hidden), [], "ghosts behind a wall")

	aim(dock.position + Vector3.UP * 0.1)
	await settle()
	expect_eq(hovers.calls, [[item]], "hovers")
	if expect_eq(_ghosts(dock).size(), 1, "ghosts"):
		expect_near(
			_ghosts(dock)[0].global_transform, dock.transform.translated_local(Vector3.UP * 0.1)
		)
	expect_eq(_ghosts(server(dock)).size(), int(mode == "offline"), "ghosts on the server")
	expect(hand.explain(dock).contains("would take"), hand.explain(dock))

	await drop()
	expect_eq(_ghosts(dock), [], "ghosts")
	expect_eq(dock.get_occupant(), item, "occupant")
	expect_everywhere_at(item, dock.transform)

	expect_answer(await take(item), ACCEPTED)
	hand.push_held(-1.0)
	await settle()
	await throw(Vector3(5, 0, -5))
	expect_eq(dock.get_occupant(), null, "occupant after a throw")


func _ghosts(dock):
	return dock.find_children("*", "MeshInstance3D", true, false)
