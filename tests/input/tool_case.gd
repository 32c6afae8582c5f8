extends "input_case.gd"
## The ready-made desktop player with tools, offline and as a client on a rough link.

const PLAYER := preload("res://addons/interaction_system/scenes/desktop_player.tscn")
const Tools := preload("res://scenes/tools.gd")

const IN_VIEW := Vector3(0, 1.6, -1.5)

var player: InteractionDesktopPlayer
var prompt: InteractionPrompt
var click = _mouse_button(MOUSE_BUTTON_LEFT)


func before_each():
	# A headless window is 64 pixels square.
	get_window().size = Vector2i(1152, 648)
	await super()
	input.free()
	configure(pawn, {position = Vector3(20, 0, 20)})
	stage.place(_make_floor, stage.local.level)
	await frames(2)
	var seat = stage.place(func(): return Node3D.new(), stage.local.level)
	for copy in copies(seat):
		copy.set_multiplayer_authority(stage.local.id)
	player = stage.place(PLAYER, seat)
	# The interval is in real time, which a test outruns.
	configure(player.get_node("MultiplayerSynchronizer"), {replication_interval = 0.0})
	hand = player.hand
	input = hand.get_node("InteractionDesktopInput")
	prompt = hand.get_node("InteractionPrompt")
	answers = watch(hand.action_completed)
	if mode == "client":
		Stage.apply(stage.local.wire, Tools.ROUGH)
	await settle()


func after_each():
	for event in [click, _key(KEY_R), _key(KEY_W)]:
		_feed(event, {pressed = false})
	_tilt(JOY_AXIS_TRIGGER_RIGHT, 0.0)
	super()
	get_window().size = Vector2i(64, 64)


## Also waits for a reliable packet that is lost twice.
func settle():
	await super()
	if mode != "offline":
		await seconds(0.3)


## Picks up a ready-made tool with the use key.
func _take_tool(scene):
	var item = await add(Tools.muted.bind(scene), IN_VIEW)
	await _tap(_key(KEY_E))
	expect_eq(hand.get_held_target(), item, "what is held")
	answers.calls.clear()
	return item


## Has the server give the hand a gadget with these options for its holder.
func _hold_gadget(...descriptions):
	var item = await add_gadget(ASIDE, Tools.for_holder(descriptions))
	expect(server(hand).give_item(server(item)), "the gadget to be given")
	await settle()
	return item


## Gives the player an inventory with these items in it.
func _pack(...items):
	var inventory = stage.place(func(): return InteractionInventory.new(), player)
	await settle()
	for item in items:
		expect(server(inventory).store(server(item)), "the item to be stored")
	await settle()


func _make_floor():
	var body = StaticBody3D.new()
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(16, 1, 16)
	shape.position.y = -0.5
	body.add_child(shape)
	return body
