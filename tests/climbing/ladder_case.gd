extends PhysicalCase
## The desktop player before a landing to climb to.

const HEIGHT := 3.0

var climber: InteractionClimber
var ladder: Node3D


func before_each():
	await super()
	place_mesh_ground()
	place_box(StaticBody3D, Vector3(0, HEIGHT / 2.0, -3.5), Vector3(6, HEIGHT, 4))
	climber = player.get_node("InteractionClimber")


func add_ladder(kind, height):
	ladder = place_node(kind, null, {position = Vector3(0.5, 0, -1.45)})
	add_shape(ladder, Vector3.UP * height / 2.0, Vector3(0.6, height, 0.1))
	place_node(InteractionClimbable, ladder)
	await settle()


func press_grab_key():
	for is_pressed in [true, false]:
		var event = InputEventAction.new()
		event.action = hand.get_node("InteractionDesktopInput").use_action
		event.pressed = is_pressed
		get_viewport().push_input(event)
		await frames(1)


func prompt_says(text):
	var stack = [hand.get_node("InteractionPrompt")]
	while stack:
		var node = stack.pop_back()
		if node is Label and node.text == text and node.is_visible_in_tree():
			return true
		stack.append_array(node.get_children(true))
	return false
