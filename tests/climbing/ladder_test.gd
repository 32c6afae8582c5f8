extends PhysicalCase
## The desktop player climbs with the movement keys.

const HEIGHT := 3.0

var climber: InteractionClimber
var ladder: Node3D


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	place_mesh_ground()
	place_box(StaticBody3D, Vector3(0, HEIGHT / 2.0, -3.5), Vector3(6, HEIGHT, 4))
	climber = player.get_node("InteractionClimber")


func test_it_goes_up_within_the_ladder_and_gets_off_at_the_top():
	await _add_ladder(StaticBody3D, HEIGHT)
	aim(Vector3(0.5, 1.5, -1.4))
	await settle()
	expect(_prompt_says("Climb"), "the prompt to say Climb")
	await _press_grab_key()
	expect(climber.is_climbing(), "a climb")
	await walk("forward", 0.6)
	await walk("right", 0.6)
	expect_near(player.position, Vector3(0.8, 1.2, -1.05), 0.06, "at the right rail")
	await seconds(0.2)
	expect_near(player.position.y, 1.2, 0.06, "with no key down")
	await walk("forward", 1.3)
	await settle()
	expect_near(player.position.y, HEIGHT, 0.01, "on top")
	expect_less(player.position.z, -1.7, "past the edge")
	expect(not climber.is_climbing(), "no climb")
	expect_empty()


func test_it_is_taken_from_the_landing_and_left_at_the_foot():
	await _add_ladder(Area3D, HEIGHT + 1.0)
	player.teleport_to(Transform3D(Basis(Vector3.UP, PI), Vector3(0.5, HEIGHT, -2.2)))
	await settle()
	aim(Vector3(0.5, HEIGHT + 0.7, -1.45))
	await settle()
	await _press_grab_key()
	Input.action_press(&"interaction_move_back")
	await until(func(): return not climber.is_climbing(), 3.0)
	Input.action_release(&"interaction_move_back")
	expect_near(player.position, Vector3(0.5, 0.01, -1.05), 0.1, "at the foot")
	await settle()
	expect_empty()


func test_the_grab_key_and_jumping_let_go_and_a_menu_stops_the_keys():
	await _add_ladder(StaticBody3D, HEIGHT)
	for jumps in [false, true]:
		aim(Vector3(0.5, 1.5, -1.4))
		await settle()
		await _press_grab_key()
		await walk("forward", 0.4)
		player.controls_enabled = false
		await walk("forward", 0.2)
		player.controls_enabled = true
		expect_near(player.position.y, 0.8, 0.06, "height")
		if jumps:
			Input.action_press(&"interaction_jump")
		else:
			await _press_grab_key()
		await settle()
		await seconds(0.4)
		expect_near(player.position.y, 0.01, 0.01, "on the ground")
		expect_empty()


func _add_ladder(kind, height):
	ladder = place_node(kind, null, {position = Vector3(0.5, 0, -1.45)})
	add_shape(ladder, Vector3.UP * height / 2.0, Vector3(0.6, height, 0.1))
	place_node(InteractionClimbable, ladder)
	await settle()


func _press_grab_key():
	for is_pressed in [true, false]:
		var event = InputEventAction.new()
		event.action = hand.get_node("InteractionDesktopInput").use_action
		event.pressed = is_pressed
		get_viewport().push_input(event)
		await frames(1)


func _prompt_says(text):
	var stack = [hand.get_node("InteractionPrompt")]
	while stack:
		var node = stack.pop_back()
		if node is Label and node.text == text and node.is_visible_in_tree():
			return true
		stack.append_array(node.get_children(true))
	return false
