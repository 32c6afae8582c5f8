extends "player_case.gd"
## The visible hands, on the player's machine and on the server's.

const Reading := preload("../fingers/reading.gd")

const PREFERRED := {grip_selection = ManipulationProfile.GRIP_SELECTION_PREFER_AUTHORED}

var _readings := {}


func after_each():
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	super()


func test_the_fingers_close_with_the_grip_and_the_index_with_the_trigger():
	for copy in copies(hand) + [player.left_hand]:
		_readings[copy] = Reading.new(copy.get_node("Model/Skeleton"))
	await settle()
	var open = _bends(hand)
	right.set_input(&"grip", 1.0)
	await settle()
	for copy in copies(hand):
		expect_near(_bends(copy).x, open.x, 0.01, "index")
		expect_more(_bends(copy).y, open.y + 0.8, "middle finger")
	right.set_input(&"trigger", 1.0)
	await settle()
	for copy in copies(hand):
		expect_more(_bends(copy).x, open.x + 0.8, "index")
	expect_less(_bends(player.left_hand).distance_to(open), 0.001, "the other hand")


func test_the_first_releases_paths_still_lead_to_nodes_on_the_hand():
	for path in ["Palm", "Wrist", "Cuff", "Fingers/Index/Joint/Joint/Bone", "Thumb/Joint"]:
		var part = hand.get_node("Model/" + path)
		expect_less(part.global_position.distance_to(hand.global_position), 0.15, path)


func test_a_hand_sits_on_its_grip_point_and_comes_back():
	var settings = with_profile(PREFERRED).merged({size = Vector3.ONE * 0.1})
	var item = await add_crate(RIGHT, settings)
	var seat = {position = Vector3(0.05, 0.08, 0), rotation = Vector3(0.3, 0.2, 0)}
	var point = stage.place(func(): return GripPoint.new(), item, seat)
	right.set_input(&"grip", 1.0)
	await settle()
	await seconds(0.1)
	for frame in 5:
		move(right, RIGHT + Vector3.UP * 0.02 * frame)
		await end_of_frame()
		for machine in stage.get_audience():
			var model = stage.copy(hand, machine).get_node("Model")
			expect_near(model.global_transform, stage.copy(point, machine).resolve_anchor())
		await frames()
	right.set_input(&"grip", 0.0)
	await settle()
	await seconds(0.1)
	for copy in copies(hand):
		expect_near(copy.get_node("Model").global_transform, copy.get_grip_transform())


func test_with_physics_interpolation_a_walking_hand_is_drawn_on_its_grip_point():
	get_tree().physics_interpolation = true
	var item = await add_crate(RIGHT, with_profile(PREFERRED).merged({size = Vector3.ONE * 0.1}))
	var point = stage.place(func(): return GripPoint.new(), item, {position = Vector3(0, 0.05, 0)})
	right.set_input(&"grip", 1.0)
	await settle()
	player.walk_velocity = Vector3(3, 0, 0)
	Engine.physics_ticks_per_second = 20
	await seconds(0.2)
	await until(func(): return Engine.get_physics_interpolation_fraction() < 0.5)
	await end_of_frame()
	var origin = player.origin
	var drawn = origin.get_global_transform_interpolated() * origin.global_transform.inverse()
	expect_more(drawn.origin.length(), 0.01, "how far behind the player is drawn")
	expect_near(drawn * hand.get_node("Model").global_transform, point.resolve_anchor())


func test_an_untracked_hand_is_hidden():
	right.invalidate_pose(&"default")
	await settle()
	for copy in copies(player):
		expect(not copy.right_hand.get_node("Model").visible, "no right hand")
		expect(copy.left_hand.get_node("Model").visible, "a left hand")


func test_the_hint_names_the_option_and_the_refusal_to_the_player_alone():
	var option = InteractionOption.new()
	Stage.apply(option, {id = &"open", text = "[b]Open"})
	var options: Array[InteractionOption] = [option]
	var settings = {"size": Vector3.ONE * 0.1, "interactable.options": options}
	var door = await add_door(RIGHT + Vector3.FORWARD * 0.1, settings)
	expect_eq(hand.get_node("Hint").text, "[b]Open")
	expect_eq(server(hand).get_node("Hint").text, "[b]Open" if mode == "offline" else "")
	var reason = await grab(door)
	expect_eq(hand.get_node("Hint").text, InteractionSystem.describe_rejection(reason))


func _bends(of):
	return Vector2(_readings[of].bend("Index"), _readings[of].bend("Middle"))
