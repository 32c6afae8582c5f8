class_name UsingTour
extends TourRoute
## The stations that are used rather than taken: switch, apples, crank, seat and door.

## Where to stand, from a prop on the south wall.
const FROM_NORTH := Vector3(0.0, 0.0, -1.7)


## Leaves the lamp on, one apple collected and one eaten, and the player in first person.
func play_south_wall() -> void:
	await _hold_the_switch()
	await _choose_for_the_apples()
	await _turn_the_crank()
	await _take_a_seat()


## Leaves the door open, and the player in the store room with an empty hand.
func play_door() -> void:
	await _unlock_the_door()
	await _open_from_both_sides()


## Checks a late joiner's copy of the lab against what the parts above left.
func check_late_joiner(guest: Lab) -> void:
	var light_switch: LightSwitch = guest.get_node("Stations/Switch/LightSwitch")
	var collected: Apple = guest.get_node("Stations/Apples/Apple1")
	var eaten: Apple = guest.get_node("Stations/Apples/Apple2")
	var door: Door = guest.get_node("Stations/Use/Doorway/Door")
	await _tour.expect("It sees the lamp lit", light_switch.light.is_visible)
	await _tour.expect("It sees one apple in the basket", _is_in_basket.bind(collected))
	await _tour.expect("It sees one eaten", func() -> bool: return not eaten.flesh.visible)
	await _tour.expect("It sees the door open", _has_swung.bind(door, -door.open_angle))
	_tour.check("It sees no padlock", not door.padlock.visible)


func check_reset() -> void:
	_tour.check("The basket is empty", not _is_in_basket(_apple(1)))
	_tour.check("The eaten apple is whole", _apple(2).flesh.visible)
	_tour.check("The door is locked", _door().padlock.visible and _has_swung(_door(), 0.0))


func _hold_the_switch() -> void:
	_tour.chapter("Hold the switch")
	var light_switch := _item("Switch/LightSwitch") as LightSwitch
	await _approach(light_switch, FROM_NORTH * 1.3)
	await _expect_prompt("[E] Switch on")
	await _pilot.tap(KEY_E)
	await _pilot.wait(0.2)
	_tour.check("A tap does nothing", not light_switch.light.visible)
	await _pilot.press(KEY_E)
	await _tour.expect("A hold fills", func() -> bool: return _hand.get_hold_progress() > 0.5)
	_tour.check("The lamp waits for it", not light_switch.light.visible)
	await _tour.picture("hold")
	await _tour.expect("Then the lamp lights", light_switch.light.is_visible)
	await _pilot.release(KEY_E)
	await _expect_prompt("[E] Switch off")
	await _tour.picture("lamp")


func _choose_for_the_apples() -> void:
	_tour.chapter("Collect one apple and eat another")
	await _approach(_apple(1), Vector3(-0.3, 0.0, -1.5))
	await _expect_prompt("[E] Collect")
	await _expect_prompt("Consume")
	await _tour.picture("options")
	await _pilot.tap(KEY_E)
	_tour.check("E puts it in the basket", _is_in_basket(_apple(1)))
	await _pilot.look_at(_apple(2).global_position)
	await _pilot.scroll(-1)
	await _hold_until("Scrolling and holding E eats the next", _apple(2).interactable, Apple.EATEN)
	var nearby := _hand.get_nearby_targets()
	_tour.check("Only the third has a marker", _apple(3) in nearby and _apple(2) not in nearby)
	await _tour.picture("apples")


func _turn_the_crank() -> void:
	_tour.chapter("Turn the crank, in third person")
	var crank := _item("Crank/Crank") as Crank
	await _pilot.walk_to(crank.global_position + FROM_NORTH)
	await _pilot.tap(KEY_V)
	var camera := _lab.get_viewport().get_camera_3d()
	var distance := camera.global_position.distance_to(_hand.global_position)
	_tour.check("V puts the camera behind the player", _hand.follow_camera and distance > 2.0)
	await _pilot.look_at(_item("Crank/Crank/InteractableNode").global_position)
	await _expect_prompt("[E] Turn the crank")
	await _pilot.press(KEY_E)
	await _pilot.wait(0.5)
	_tour.check("The fan turns while E is down", await _is_turning(crank.fan))
	await _tour.picture("crank")
	await _pilot.release(KEY_E)
	_tour.check("It stops when E comes up", not await _is_turning(crank.fan))


func _take_a_seat() -> void:
	_tour.chapter("Sit down")
	var player := _pilot.player
	var approach := _item("Seat/Seat/Approach")
	await _pilot.walk_to(approach.global_position + Vector3(-1.1, 0.0, -0.9))
	await _pilot.look_at(_item("Seat/Seat").global_position + Vector3(0.0, 0.5, 0.0))
	await _expect_prompt("[E] Sit down")
	await _tour.picture("seat")
	await _pilot.tap(KEY_E)
	_tour.check("The pawn walks there", _hand.get_use_phase() == InteractionSystem.PHASE_MOVING)
	await _tour.expect("It sits down", player.is_seated)
	await _pilot.press(KEY_W)
	await _pilot.wait(0.4)
	await _pilot.release(KEY_W)
	_tour.check("It stays", player.global_position.distance_to(approach.global_position) < 0.15)
	_tour.check("It faces the room", player.head.global_basis.z.dot(approach.global_basis.z) > 0.95)
	await _pilot.look_at(_item("Crank/Crank").global_position + Vector3(2.5, 0.0, 0.0))
	await _tour.picture("seated")
	await _pilot.tap(KEY_E)
	_tour.check("A second press stands up", _hand.get_used_target() == null)
	await _pilot.tap(KEY_V)
	_tour.check("V goes back to first person", not _hand.follow_camera)


func _unlock_the_door() -> void:
	_tour.chapter("Unlock the door")
	var door := _door()
	var key := _item("Use/Key")
	await _approach(door.interactable, Vector3(-0.2, 0.0, 2.3))
	await _pilot.tap(KEY_E)
	await _expect_prompt("It is locked. Bring the key.")
	_tour.check("It stays locked", door.interactable.state == Door.LOCKED)
	await _tour.picture("locked")
	await _pilot.look_at(key.global_position)
	await _take(key)
	await _pilot.look_at(door.interactable.global_position)
	await _expect_prompt("[E] Unlock")
	await _tour.picture("key")
	await _hold_until("The key unlocks it", door.interactable, Door.CLOSED)
	await _pilot.scroll(-1)
	await _tour.picture("lock")
	await _hold_until("The key locks it", door.interactable, Door.LOCKED)
	await _hold_until("And unlocks it again", door.interactable, Door.CLOSED)
	_tour.check("The key is still in the hand", _hand.get_held_target() == key)
	await _pilot.look_at(key.global_position + Vector3(-2.0, 0.0, 0.0))
	await _pilot.tap(KEY_E)
	_tour.check("Away from the door, E drops it", _hand.get_held_target() == null)


func _open_from_both_sides() -> void:
	_tour.chapter("Open the door from both sides")
	var door := _door()
	await _swing("From the lab, it opens into the store room", door.open_angle)
	await _tour.picture("door")
	await _pilot.walk_to(_item("Use/Doorway").global_position + Vector3(0.3, 0.0, -1.5))
	await _swing("It closes", 0.0)
	await _swing("From the store room, it opens into the lab", -door.open_angle)


func _swing(claim: String, angle: float) -> void:
	await _pilot.look_at(_door().interactable.global_position)
	await _pilot.tap(KEY_E)
	await _tour.expect(claim, _has_swung.bind(_door(), angle))


func _hold_until(claim: String, interactable: InteractableNode, state: StringName) -> void:
	await _pilot.press(KEY_E)
	await _tour.expect(claim, func() -> bool: return interactable.state == state)
	await _pilot.release(KEY_E)


func _is_turning(part: Node3D) -> bool:
	var before := part.basis
	await _pilot.wait(0.1)
	return not part.basis.is_equal_approx(before)


func _is_in_basket(apple: Apple) -> bool:
	return apple.global_position.is_equal_approx(apple.place_in_basket.global_position)


func _has_swung(door: Door, angle: float) -> bool:
	return absf(door.rotation.y - angle) < 0.001


func _apple(number: int) -> Apple:
	return _item("Apples/Apple%d" % number)


func _door() -> Door:
	return _item("Use/Doorway/Door")
