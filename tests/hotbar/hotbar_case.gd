extends "res://ui/prompt_case.gd"
## The ready-made desktop player with a hotbar, offline and as a client on a rough link.

const PLAYER := preload("res://addons/interaction_system/scenes/desktop_player.tscn")
const IN_SIGHT := Vector3(0, 1.6, -1.5)
const SMALL := {size = Vector3.ONE * 0.2}

var player: InteractionDesktopPlayer
var inventory: InteractionInventory
var hotbar: InteractionHotbar


func variants():
	return combine({mode = ["offline", "client"]})


func before_each():
	await super()
	input.free()
	prompt.free()
	configure(pawn, {position = Vector3(40, 0, 40)})
	if mode == "client":
		Stage.apply(stage.local.wire, {lag = 0.075, jitter = 0.03, loss = 0.05})
	stage.place(WALL, stage.local.level, {position = Vector3.DOWN / 2, size = Vector3(60, 1, 60)})
	await frames(2)
	player = stage.place(PLAYER, stage.local.level)
	for copy in copies(player):
		copy.set_multiplayer_authority(stage.local.id)
		# The interval is in real time, which a test outruns.
		configure(copy.get_node("MultiplayerSynchronizer"), {replication_interval = 0.0})
	hand = player.hand
	input = hand.get_node("InteractionDesktopInput")
	prompt = hand.get_node("InteractionPrompt")
	inventory = stage.place(func(): return InteractionInventory.new(), player)
	hotbar = stage.place(func(): return InteractionHotbar.new(), hand)
	answers = watch(hand.action_completed)
	await settle()


func after_each():
	_feed(_key(KEY_W), {pressed = false})
	super()


## Also waits for a reliable packet that is lost twice.
func settle():
	await super()
	if mode != "offline":
		await seconds(0.3)


## Has the server store an item of each name, from the first slot on.
func _stock(...names):
	var items = []
	for text in names:
		var settings = {
			"position": Vector3(items.size(), 1, 5), "manipulation.inventory_text": text
		}
		items.append(stage.place(GADGET, stage.local.level, settings.merged(SMALL)))
	await frames(2)
	for item in items:
		expect(server(inventory).store(server(item)), "the item to be stored")
	await settle()
	return items


## Presses and lets go within the frame.
func _click(event):
	_feed(event, {pressed = true})
	_feed(event, {pressed = false})


## Checks that the slot is selected, and that every machine has [param item] from it in the hand.
func _expect_selected(slot, item = null):
	expect_eq(hotbar.get_selected_slot(), slot, "selected slot")
	if not item:
		expect_empty()
		return
	expect_held(item)
	expect_eq(server(inventory).get_item(slot), server(item), "the server's item in the slot")


func _lines():
	return Array(hotbar.get_text().split("\n"))
