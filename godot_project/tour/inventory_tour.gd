class_name InventoryTour
extends TourRoute
## The desktop lab's hotbar, chest and saved game.

var _hotbar: InteractionHotbar


## Leaves the flashlight, the pistol and a gem in the hotbar, and the hand empty.
func play() -> void:
	_hotbar = _hand.get_node(^"InteractionHotbar")
	await _fill_the_hotbar()
	await _use_the_chest()


## Saves and loads while [param guest] watches. The player must stand at the buttons.
func save_and_load(guest: Lab) -> void:
	_tour.chapter("Save and load")
	var desk := _item("SaveDesk") as SaveDesk
	desk.file = _tour.save_file
	var pistol := _item("Hotbar/Pistol")
	var seen: InteractorNode = guest.get_node(_lab.get_path_to(_hand))
	var is_held := func() -> bool:
		return seen.get_held_target() == guest.get_node(_lab.get_path_to(pistol))
	await _pilot.tap(KEY_2)
	await _pilot.look_at(_item("SaveDesk/Save/InteractableNode").global_position)
	await _expect_prompt("[E] Save")
	await _tour.picture("save")
	await _pilot.tap(KEY_E)
	var rounds := _count_rounds(_lab)
	await _pilot.click()
	await _pilot.tap(KEY_F)
	await _tour.expect(
		"The guest sees the pistol fired and thrown",
		func() -> bool: return _count_rounds(guest) < rounds and not is_held.call()
	)
	await _pilot.look_at(_item("SaveDesk/Load/InteractableNode").global_position)
	await _pilot.tap(KEY_E)
	await _tour.expect("Load puts it back in the hand", is_held)
	_tour.check("It has its round again", _count_rounds(guest) == rounds)
	await _expect_slots("[1] Flashlight\n> [2] Pistol\n[3] Gem\n[4]")
	await _pilot.tap(KEY_4)


func check_reset() -> void:
	_tour.check("The hotbar is empty", _hand.find_inventory().get_total_mass() == 0.0)
	_tour.check("The chest has its gem again", _chest().list_items() == [_item("Chest/Gem")])


func _fill_the_hotbar() -> void:
	_tour.chapter("Fill the hotbar")
	var flashlight := _item("Hotbar/Flashlight")
	var pistol := _item("Hotbar/Pistol")
	await _approach(flashlight, Vector3(1.6, 0.0, -0.5))
	await _take(flashlight)
	await _pilot.tap(KEY_2)
	_tour.check("2 puts it away", not flashlight.visible)
	await _pilot.look_at(pistol.global_position)
	await _take(pistol)
	await _pilot.look_at(_item("Hotbar/Gem1").global_position)
	await _expect_prompt("[E] Collect")
	await _pilot.tap(KEY_E)
	await _expect_slots("[1] Flashlight\n> [2] Pistol\n[3] Gem\n[4]")
	await _tour.picture("hotbar")
	await _pilot.scroll(1)
	_tour.check("Scrolling takes the flashlight out", _hand.get_held_target() == flashlight)


func _use_the_chest() -> void:
	_tour.chapter("Use the chest")
	await _approach(_chest(), Vector3(-2.0, 0.0, 0.0))
	await _expect_prompt("[E] Put it in")
	await _tour.picture("chest")
	await _pilot.tap(KEY_E)
	_tour.check("The flashlight goes in", _chest().label.text == "2 / 6")
	await _expect_prompt("[E] Take something out")
	await _pilot.tap(KEY_E)
	await _expect_slots("> [1] Flashlight\n[2] Pistol\n[3] Gem\n[4]")
	await _pilot.tap(KEY_4)


func _expect_slots(text: String) -> void:
	var claim := 'The hotbar says "%s"' % text.replace("\n", " ")
	await _tour.expect(claim, func() -> bool: return _hotbar.get_text() == text)


func _count_rounds(lab: Lab) -> int:
	var pistol: InteractableNode = lab.get_node("Stations/Hotbar/Pistol/InteractableNode")
	return pistol.get_shared_value(&"ammo")


func _chest() -> Chest:
	return _item("Chest/Chest/InteractableNode") as Chest
