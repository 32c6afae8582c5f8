extends "res://vr_player/player_case.gd"
## A hotbar under a hand of the ready-made VR player, offline and as a client on a rough link.

var inventory: InteractionInventory
var hotbar: InteractionHotbar


func before_each():
	await super()
	if mode == "client":
		Stage.apply(stage.local.wire, {lag = 0.075, jitter = 0.03, loss = 0.05})
	inventory = stage.place(func(): return InteractionInventory.new(), player, {slot_count = 2})
	hotbar = stage.place(func(): return InteractionHotbar.new(), hand)
	await settle()


## Also waits for a reliable packet that is lost twice.
func settle():
	await super()
	if mode != "offline":
		await seconds(0.3)


func test_the_lower_button_puts_a_taken_item_away_and_brings_it_back():
	var item = await take_item({}, {"manipulation.inventory_text": "Map"})
	await settle()
	expect_eq(hotbar.get_text(), "> Map\n")
	await _tap(left)
	expect_held(item)
	await _tap(right)
	right.set_input(&"grip", 0.0)
	await walk(HEAD + Vector3(0.3, 0, 0.2))
	await flick(right, Vector2.RIGHT)
	expect_empty()
	expect(server(item).manipulation.is_stowed(), "it to be stowed")
	await _tap(right)
	expect_held(item)
	expect_near(item.global_position, hand.global_position, 0.1)
	right.set_input(&"grip", 1.0)
	await frames(3)
	right.set_input(&"grip", 0.0)
	await settle()
	expect_free(item)
	expect_eq(inventory.get_item(0), null, "the slot")


func test_it_shows_below_the_hand_for_a_while():
	await _tap(right)
	var card = hotbar.find_children("Card", "MeshInstance3D", true, false)[0]
	move(right, RIGHT + Vector3.UP * 0.2)
	await frames(3)
	expect(card.is_visible_in_tree(), "the card to show")
	expect_near(card.global_position, hand.global_position + Vector3.DOWN * 0.05, 0.002)
	var layer = hotbar.find_children("*", "CanvasLayer", true, false)[0]
	expect(layer.get_viewport() != get_viewport(), "nothing on the screen")
	await seconds(2.0)
	expect(not card.is_visible_in_tree(), "the card to be gone")


func test_a_second_hand_on_an_item_does_not_take_it_from_the_first():
	var item = await add_crate(Vector3(0, 1.2, -0.5), {size = Vector3(0.7, 0.1, 0.1)})
	left.set_input(&"grip", 1.0)
	await settle()
	right.set_input(&"grip", 1.0)
	await settle()
	await settle()
	expect_eq(item.manipulation.get_hands(), [player.left_hand, hand], "hands")
	expect_eq(inventory.find_slot(item), -1, "its slot")


func _tap(controller):
	controller.set_input(&"ax_button", true)
	await frames(2)
	controller.set_input(&"ax_button", false)
	await settle()
