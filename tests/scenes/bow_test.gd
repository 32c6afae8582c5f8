extends "res://scenes/scene_case.gd"
## The ready-made bow and arrow, as they ship, in two near hands.

const BOW := preload("res://addons/interaction_system/scenes/bow.tscn")
const ARROW := preload("res://addons/interaction_system/scenes/arrow.tscn")

const BOW_AT := Vector3(0.5, 1.4, -1)
const STRING_AT := BOW_AT + Vector3(0, 0, 0.18)
const ARROW_AT := Vector3(1, 1.4, -1)


func test_the_string_follows_the_draw_and_the_arrow_sticks() -> void:
	var body := await add(BOW, BOW_AT)
	var bow: Bow = body.get_node("Bow")
	var arrow := await add(ARROW, ARROW_AT, {freeze = true})
	await add_wall(Vector3(0.5, 1.4, -4))
	left = await add_near_hand(body.get_node("Grip").global_position)
	right = await add_near_hand(ARROW_AT)
	_expect_string_at(body, STRING_AT)
	expect_answer(await grab(body, left), ACCEPTED)
	expect_answer(await grab(arrow, right), ACCEPTED)
	expect_near(arrow.get_node("Nock").global_position, ARROW_AT, 0.002, "the nock in the hand")

	await glide({right: STRING_AT})
	expect_eq(bow.get_nocked_arrow(), arrow, "the nocked arrow")
	var drawn := STRING_AT + Vector3(0, 0, 0.55)
	await glide({right: drawn})
	_expect_string_at(body, drawn)
	var tip: SpearNode = arrow.get_node("SpearNode")
	expect_less(tip.get_tip_position().z, BOW_AT.z - 0.03, "the tip at full draw")

	var shots := watch(server(bow).shot)
	await drop(right)
	await settle()
	if expect_eq(shots.count, 1, "shots"):
		expect_near(shots.last("velocity"), Vector3(0, 0, -22), 0.22, "the shot")
	_expect_string_at(body, STRING_AT)
	for copy: SpearNode in copies(tip):
		expect(copy.is_embedded(), "the arrow to stick")
		expect_near(copy.get_tip_position().z, -4.07, 0.01, "the tip in the wall")
	await fall_silent()


func _expect_string_at(body: Node3D, middle: Vector3) -> void:
	for copy: Node3D in copies(body):
		for half: Node3D in [copy.get_node("UpperString"), copy.get_node("LowerString")]:
			var cord: Node3D = half.get_node("Cord")
			expect_near(cord.to_global(Vector3.DOWN / 2.0), half.global_position, 0.002, "its end")
			expect_near(cord.to_global(Vector3.UP / 2.0), middle, 0.005, "the string's middle")
