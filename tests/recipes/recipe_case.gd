extends FurnishedCase
## The base of the tests that build a recipe from its page, and play it offline and as a client.
##
## [code]spray_can_test.gd[/code] reads [code]docs/recipes/spray-can.md[/code]. A test calls
## [method build], then [method add_desktop_player] or [method add_vr_player], and finds nodes with
## [method part]. The floor is at y = 0. [code]door_test.gd[/code] is an example.
## [br][br]
## [code]docs/recipes/README.md[/code] explains the notation. Every [code]text[/code] block is a
## tree, and may have several roots. Authors also need to know this:
## [codeblock lang=text]
## # lamp.tscn                names the tree, for (lamp.tscn) or "scene = lamp.tscn" in another
## Lamp (StaticBody3D)        script = lamp.gd, groups = ["lamps"]    # a remark
## ├─ %Bulb (OmniLight3D)     visible = off, light_color = Color(1, 0.9, 0.7, 1)
## ├─ CollisionShape3D        shape = Cylinder 0.1 × 0.4, rotation = (90°, 0°, 0°)
## ├─ Torch (flashlight.tscn)
## │  └─ ManipulationNode     profile = hand_tool.tres    # a child that the scene already has
## │                            movement = Physics        # changes a copy of that profile
## └─ InteractableNode        tags = ["Lamp"], shared_values = {fuel = 3}
##                            options[0] = new InteractionOption
##                              id = "light", approach_point = Bulb
##                              ability = new flicker.gd
## [/codeblock]
## A level is three columns deep, and at least two spaces go before the settings. A line that is
## indented further than the line above sets the resource that ends that line. A node is named by
## its name, or by a path such as [code]Pump/ManipulationNode[/code]; the nearest match wins.
## [code]collision_mask = [1, 3][/code] lists layers, and
## [code]replication_config = [".:transform"][/code] lists properties.
## [br][br]
## A [code]gdscript[/code] block that begins with [code]# lamp.gd[/code] is that file, and later
## blocks with the same comment continue it. It must have no [code]class_name[/code]. Other blocks
## are not run. See [member page] for scripts that no tree names, and for paths in scripts.

const Page := preload("recipe_page.gd")

const DESKTOP_PLAYER := preload("res://addons/interaction_system/scenes/desktop_player.tscn")
const VR_PLAYER := preload("res://addons/interaction_system/scenes/vr_player.tscn")
const OUT_OF_THE_WAY := Vector3(50, 0, 50)
const HEAD := Vector3(0, 1.6, 0)

## Has [code]get_script_named()[/code], [code]get_scene_named()[/code] and
## [code]substitutions[/code].
var page: Page
## The ready-made player. [member hand] is its hand, or in VR its right hand.
var player: CharacterBody3D
var headset: XRPositionalTracker
var left: XRControllerTracker
var right: XRControllerTracker

var _built: Array[Node3D] = []
var _pressed: Array[InputEvent] = []


func before_each() -> void:
	# A headless window is 64 pixels square.
	get_window().size = Vector2i(1152, 648)
	var file: String = get_script().resource_path.get_file()
	page = Page.new(file.trim_suffix("_test.gd").replace("_", "-"))
	await super()
	configure(pawn, {position = OUT_OF_THE_WAY})
	await frames(2)


func after_each() -> void:
	for event in _pressed:
		feed(event, {pressed = false})
	super()
	for tracker: XRTracker in [headset, left, right]:
		if tracker:
			XRServer.remove_tracker(tracker)
	get_window().size = Vector2i(64, 64)


## Builds a tree of the page on every machine, moved by [param at]. Returns its first root.
## Sounds are taken out, because they play in real time and would outlive the test.
func build(index := 0, at := Vector3.ZERO) -> Node:
	var make := func() -> Node3D:
		var made := page.build(index)
		for node in made.find_children("*", "", true, false):
			if node is ImpactNode:
				node.hit_sound = null
			elif node is AudioStreamPlayer3D:
				node.stream = null
			elif node is MultiplayerSynchronizer:
				# The interval is in real time, which a test outruns.
				node.replication_interval = 0.0
		return made
	var holder: Node3D = stage.place(make, stage.local.level, {position = at})
	_built.push_front(holder)
	for body in holder.find_children("*", "CharacterBody3D", true, false):
		if body is InteractionDesktopPlayer or body is InteractionVRPlayer:
			_give_to_local_machine(body)
	await settle()
	return holder.get_child(0)


## The built node with this name, or with a path such as [code]Door/ManipulationNode[/code].
func part(path: String) -> Node:
	for holder in _built:
		for start in holder.find_children(path.get_slice("/", 0), "", true, false):
			if start.get_parent().has_node(path):
				return start.get_parent().get_node(path)
	push_error("recipes/%s has no node %s." % [page.title, path])
	return null


## The [ManipulationNode] of [param item].
func manipulation_of(item: Node) -> ManipulationNode:
	return item.find_children("*", "ManipulationNode", false, false)[0]


## Adds the desktop player with its feet at [param at], looking along -Z.
func add_desktop_player(at := Vector3(0, 0, 1.5)) -> void:
	await play_as(stage.place(DESKTOP_PLAYER, stage.local.level, {position = at}))


## Adds the VR player with its feet at [param at], looking along -Z.
func add_vr_player(at := Vector3(0, 0, 0.6)) -> void:
	await play_as(stage.place(VR_PLAYER, stage.local.level, {position = at}))


## Takes control of a ready-made player, such as one that is in the page's tree.
func play_as(body: CharacterBody3D) -> void:
	player = body
	if player is InteractionVRPlayer:
		headset = _add_tracker(XRPositionalTracker.new(), &"head", HEAD)
		left = _add_tracker(XRControllerTracker.new(), &"left_hand", Vector3(-0.3, 1.2, -0.2))
		right = _add_tracker(XRControllerTracker.new(), &"right_hand", Vector3(0.3, 1.2, -0.2))
	_give_to_local_machine(player)
	configure(player.get_node("MultiplayerSynchronizer"), {replication_interval = 0.0})
	hand = player.right_hand if player is InteractionVRPlayer else player.hand
	await settle()


## Turns the desktop player's head to a point of the world, over [param duration] seconds.
func look_at_point(point: Vector3, duration := 0.0) -> void:
	var head: Node3D = player.head
	var from := head.rotation
	var to := Basis.looking_at(player.to_local(point) - head.position).get_euler()
	to.y = from.y + angle_difference(from.y, to.y)
	await during(duration, func(time: float): head.rotation = from.lerp(to, time / duration))
	head.rotation = to
	await settle()


## Looks at a point of the world, and taps the use key.
func use_at(point: Vector3) -> void:
	await look_at_point(point)
	await tap(key(KEY_E))


func key(code: Key) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	return event


func mouse_button(button: MouseButton) -> InputEventMouseButton:
	var event := InputEventMouseButton.new()
	event.button_index = button
	return event


## Presses a [method key] or a [method mouse_button] for so long, and lets the result settle.
func tap(event: InputEvent, duration := TICK) -> void:
	feed(event, {pressed = true})
	await seconds(duration)
	feed(event, {pressed = false})
	await settle()


## Turns the mouse wheel a notch a frame: away from the player for positive [param notches].
func scroll(notches: int) -> void:
	var wheel := mouse_button(MOUSE_BUTTON_WHEEL_UP if notches > 0 else MOUSE_BUTTON_WHEEL_DOWN)
	for notch in absi(notches):
		feed(wheel, {pressed = true, factor = 1.0})
		feed(wheel, {pressed = false, factor = 1.0})
		await frames()
	await seconds(0.25)
	await settle()


## Sends a copy of [param event] with these [param settings], as the operating system would.
func feed(event: InputEvent, settings: Dictionary) -> void:
	if settings.get("pressed", false):
		_pressed.append(event)
	var copy: InputEvent = event.duplicate()
	Stage.apply(copy, settings)
	Input.parse_input_event(copy)
	Input.flush_buffered_events()


## Puts a tracker at [param at] in the play area, turned by Euler [param angles].
func move(tracker: XRPositionalTracker, at: Vector3, angles := Vector3.ZERO) -> void:
	var where := Transform3D(Basis.from_euler(angles), at)
	var sure := XRPose.XR_TRACKING_CONFIDENCE_HIGH
	tracker.set_pose(&"default", where, Vector3.ZERO, Vector3.ZERO, sure)


## Moves a controller in a line until its palm is at a point of the world.
func reach(tracker: XRControllerTracker, point: Vector3, duration := 0.3) -> void:
	await frames()
	var its_hand: InteractorNode = player.left_hand if tracker == left else player.right_hand
	var origin: Node3D = player.get_node("Origin")
	var from := tracker.get_pose(&"default").transform
	var angles := from.basis.get_euler()
	var to := origin.to_local(point) - from.basis * its_hand.position
	await during(duration, func(time): move(tracker, from.origin.lerp(to, time / duration), angles))
	move(tracker, to, angles)
	await settle()


## Closes a controller's grip, or with 0 opens it. [param input] may also be "trigger".
func squeeze(tracker: XRControllerTracker, amount := 1.0, input := &"grip") -> void:
	tracker.set_input(input, amount)
	await settle()


## Checks that every machine has [param item] in that hand.
func expect_held(item: Node, by := hand) -> void:
	for machine in stage.get_audience():
		var held: Node = stage.copy(by, machine).get_held_target()
		expect_eq(held, stage.copy(item, machine), "held target on peer %d" % machine.id)


## Checks that nobody holds [param item] on any machine.
func expect_free(item: Node) -> void:
	for copy: Node in copies(item):
		expect_eq(manipulation_of(copy).get_hands(), [], "hands of %s" % copy.get_path())


func _give_to_local_machine(body: Node) -> void:
	var controller := stage.local.id
	stage.call_on(body, func(copy: Node): copy.set_multiplayer_authority(controller))


func _add_tracker(tracker: XRPositionalTracker, called: StringName, at: Vector3) -> XRTracker:
	tracker.name = called
	if called == &"head":
		tracker.type = XRServer.TRACKER_HEAD
	else:
		var is_left := called == &"left_hand"
		tracker.hand = tracker.TRACKER_HAND_LEFT if is_left else tracker.TRACKER_HAND_RIGHT
	move(tracker, at)
	XRServer.add_tracker(tracker)
	return tracker
