class_name DesktopLabTour
extends TourRoute
## The route through the desktop lab, and what must happen at each stop.

## How far a held item may be from its place in the hand, in metres.
const HOLD_TOLERANCE := 0.005
## On the two sides of the doorway to the annex.
const ROOM_SIDE := Vector3(4.5, 0.0, -2.1)
const ANNEX_SIDE := Vector3(9.0, 0.0, -2.3)

var _stack_top: Vector3
var _weights: WeightTour
var _cargo: CargoTour


func play() -> void:
	_stack_top = _item("Throw/Top").global_position
	await _pilot.wait(0.5)
	await _tour.picture("lab")
	var side_walls := ManipulationTour.new(_tour, _pilot, _lab)
	var using := UsingTour.new(_tour, _pilot, _lab)
	var inventories := InventoryTour.new(_tour, _pilot, _lab)
	await inventories.play()
	await using.play_south_wall()
	await _visit_the_annex()
	await side_walls.play()
	await _carry_a_crate()
	await _be_refused()
	await _use_the_torch()
	await _throw_at_the_stack()
	await using.play_door()
	await _host_and_carry_on()
	var guest := await _let_a_guest_in(using, inventories)
	await _reset()
	inventories.check_reset()
	await side_walls.check_reset()
	using.check_reset()
	_weights.check_reset()
	_cargo.check_reset()
	await _weights.check_guest(guest.lab)
	guest.leave()
	await _tour.expect(
		"The guest leaves", func() -> bool: return _lab.multiplayer.get_peers().is_empty()
	)
	await _load_after_the_reset()
	await _stop_hosting()


func _visit_the_annex() -> void:
	_weights = WeightTour.new(_tour, _pilot, _lab)
	_cargo = CargoTour.new(_tour, _pilot, _lab)
	await _pilot.walk_to(ROOM_SIDE)
	await _pilot.look_at(ANNEX_SIDE + Player.STANDING_HEAD)
	await _tour.picture("doorway")
	await _pilot.walk_to(ANNEX_SIDE)
	await _tour.picture("annex")
	await _weights.play()
	await _cargo.play()
	await _pilot.walk_to(ANNEX_SIDE)
	await _pilot.walk_to(ROOM_SIDE)


func _carry_a_crate() -> void:
	_tour.chapter("Take, carry and drop a crate")
	var crate: RigidBody3D = _item("Carry/Crate1")
	await _approach(crate)
	await _expect_prompt("[E] Take the crate")
	await _tour.picture("focus")
	var home := crate.global_position
	await _take(crate)
	_tour.check("It does not jump", crate.global_position.distance_to(home) < HOLD_TOLERANCE)
	var offset := _hand.to_local(crate.global_position)
	await _pilot.walk_to(Vector3(-4.0, 0.0, 1.5))
	await _pilot.look_at(Vector3(-3.0, 1.0, -3.0))
	_tour.check("It comes along", crate.global_position.distance_to(home) > 1.0)
	_tour.check("It keeps its place in the hand", _is_held_at(crate, offset))
	await _tour.picture("carry")
	# Behind us, where it will not be in the way of the rest of the route.
	await _pilot.look_at(Vector3(-5.0, 1.0, 5.0))
	await _drop(crate)


func _be_refused() -> void:
	_tour.chapter("Try the crate that is bolted down")
	await _approach(_item("Carry/BoltedCrate"), Vector3(-1.0, 0.0, 1.6))
	await _pilot.tap(KEY_E)
	var reason := InteractionSystem.describe_rejection(InteractionSystem.REJECT_UNAVAILABLE)
	await _expect_prompt(reason)
	_tour.check("The hand stays empty", not _hand.has_requested_grip())
	await _tour.picture("refusal")


func _use_the_torch() -> void:
	_tour.chapter("Use an item in the hand")
	var torch := _item("Align/Torch") as Torch
	await _approach(torch)
	await _take(torch)
	await _pilot.click()
	_tour.check("A click switches the torch on", torch.interactable.state == Torch.ON)
	await _tour.picture("torch")
	await _pilot.click()
	_tour.check("Another switches it off", torch.interactable.state == Torch.OFF)
	await _drop(torch)


func _throw_at_the_stack() -> void:
	_tour.chapter("Throw an aligned crate at the stack")
	var crate: RigidBody3D = _item("Align/AlignedCrate2")
	await _approach(crate)
	await _take(crate)
	await _tour.expect("It snaps to the hand", _is_held_at.bind(crate, _hand.grab_offset))
	await _pilot.walk_to(_stack_top + Vector3(-0.3, 0.0, 2.8))
	await _pilot.look_at(_stack_top + Vector3(-0.3, 0.5, 0.0))
	await _tour.picture("aim")
	await _throw(crate)
	await _tour.expect("The stack topples", func() -> bool: return not _is_stack_standing())
	await _tour.picture("throw")


func _host_and_carry_on() -> void:
	_tour.chapter("Host a game, with a crate in hand")
	var crate: RigidBody3D = _item("Use/Prize")
	await _pilot.look_at(crate.global_position)
	await _take(crate)
	await _pilot.walk_to(_item("Use/Doorway").global_position + Vector3(0.0, 0.0, 4.0))
	await _pilot.look_at(Vector3(0.0, 1.4, -3.0))
	await _host()
	await _tour.picture("host")
	await _pilot.tap(KEY_ESCAPE)
	_tour.check("The crate is still in the hand", _hand.get_held_target() == crate)
	await _throw(crate)


func _let_a_guest_in(using: UsingTour, inventories: InventoryTour) -> TourGuest:
	_tour.chapter("A second player joins late")
	# Now, since the guest's player would walk with the same keys.
	await _pilot.walk_to(_item("SaveDesk").global_position + Vector3(0.0, 0.0, 2.0))
	var guest := TourGuest.new()
	_tour.add_child(guest)
	await guest.join()
	await _tour.expect(
		"It is given a player", func() -> bool: return guest.lab.spawner.local_player != null
	)
	await using.check_late_joiner(guest.lab)
	await _weights.check_guest(guest.lab)
	await _cargo.check_late_joiner(guest.lab)
	await inventories.save_and_load(guest.lab)
	await _pilot.look_at(guest.lab.spawner.local_player.head.global_position)
	await _tour.picture("guest")
	return guest


func _reset() -> void:
	_tour.chapter("Reset the lab")
	var button: Node3D = _lab.get_node("Stations/ResetButton/InteractableNode")
	await _pilot.look_at(button.global_position)
	await _expect_prompt("[E] Put everything back")
	await _pilot.tap(KEY_E)
	await _pilot.wait(1.0)
	_tour.check("The stack stands again", _is_stack_standing())


func _load_after_the_reset() -> void:
	_tour.chapter("Load the save from before the reset, and reset again")
	await _pilot.look_at(_item("SaveDesk/Load/InteractableNode").global_position)
	await _pilot.tap(KEY_E)
	await _pilot.wait(1.0)
	_weights.check_load()
	_cargo.check_load()
	await _pilot.tap(KEY_4)
	await _reset()


func _stop_hosting() -> void:
	_tour.chapter("Stop hosting")
	await _pilot.tap(KEY_ESCAPE)
	await _pilot.click(_lab.menu.leave_button)
	_expect_connection(Connection.Mode.ALONE)
	await _pilot.tap(KEY_ESCAPE)
	var crate: RigidBody3D = _item("Align/AlignedCrate1")
	await _approach(crate)
	await _take(crate)


func _drop(item: RigidBody3D) -> void:
	var height := item.global_position.y
	await _pilot.tap(KEY_E)
	_tour.check("E drops it", _hand.get_held_target() == null)
	await _tour.expect(
		"It falls and comes to rest",
		func() -> bool:
			return item.global_position.y < height - 0.1 and item.linear_velocity.length() < 0.05
	)


func _throw(item: RigidBody3D) -> void:
	await _pilot.tap(KEY_F)
	var speed := item.linear_velocity.dot(-_hand.global_basis.z)
	_tour.check("F throws it, at %.1f m/s" % speed, not _hand.get_held_target() and speed > 7.0)


func _is_held_at(item: Node3D, offset: Vector3) -> bool:
	return _hand.to_local(item.global_position).distance_to(offset) < HOLD_TOLERANCE


func _is_stack_standing() -> bool:
	return _item("Throw/Top").global_position.distance_to(_stack_top) < 0.2
