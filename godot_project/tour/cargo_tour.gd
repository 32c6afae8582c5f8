class_name CargoTour
extends TourRoute
## The annex's ferry and south wall: a cart, a tray, a door and a drawer with mass, and placing.

## Where to stand, from a prop on the south wall.
const FROM_NORTH := Vector3(0.0, 0.0, -1.6)
## How far cargo may shift on what carries it, in metres.
const SHIFT_TOLERANCE := 0.08

var _berth: Vector3
var _stowage: Vector3


## Leaves the ferry at its far berth, and a vase on the plinth.
func play() -> void:
	_berth = _ferry().position
	_stowage = _place_on(_ferry(), _item("Ferry/Crate3"))
	await _ride_the_ferry()
	await _pull_the_cart()
	await _carry_the_tray()
	await _slam_the_door()
	await _open_the_drawer()
	await _seat_a_vase()
	await _shelve_a_vase()


func check_late_joiner(guest: Lab) -> void:
	var ferry: Ferry = guest.get_node("Stations/Ferry/Ferry")
	var crate: Node3D = guest.get_node("Stations/Ferry/Crate3")
	await _tour.expect("It sees the ferry across", _is_ferry_at.bind(ferry, ferry.crossing))
	await _tour.expect("It sees the cargo aboard", _is_at.bind(ferry, crate, _stowage))


## Call after a reset, with a save from before it.
func check_load() -> void:
	_tour.check("The ferry is across again", _is_ferry_at(_ferry(), _ferry().crossing))
	_tour.check("Its cargo is aboard", _is_at(_ferry(), _item("Ferry/Crate3"), _stowage))
	_tour.check("The die is in the drawer", _is_in_drawer(_item("Drawer/Workbench/Die1")))
	_tour.check("The vase is on the plinth", _dock().get_occupant() != null)


func check_reset() -> void:
	_tour.check("The ferry is home", _is_ferry_at(_ferry(), Vector3.ZERO))
	_tour.check("Its cargo is aboard", _is_at(_ferry(), _item("Ferry/Crate3"), _stowage))
	_tour.check("The drawer is shut", _travel_of(_item("Drawer/Workbench/Drawer")) < 0.01)
	_tour.check("Its die is inside", _is_in_drawer(_item("Drawer/Workbench/Die1")))
	_tour.check("The plinth is empty", _dock().get_occupant() == null)


func _ride_the_ferry() -> void:
	_tour.chapter("Ride the ferry")
	var ferry := _ferry()
	await _pilot.walk_to(ferry.to_global(Vector3(0.4, 0.0, 2.2)))
	await _pilot.walk_to(ferry.to_global(Vector3(0.4, 0.0, 0.5)))
	await _pilot.look_at(_item("Ferry/Ferry/InteractableNode").global_position)
	await _expect_prompt("[E] Cross over")
	var standpoint := _place_on(ferry, _pilot.player)
	await _pilot.tap(KEY_E)
	await _pilot.wait(1.6)
	_tour.check("It is the player's ground", _hand.get_ground() == ferry)
	await _picture_of("ferry", "Ferry")
	await _tour.expect("It crosses", _is_ferry_at.bind(ferry, ferry.crossing))
	_tour.check("The player came along", _is_at(ferry, _pilot.player, standpoint))
	_tour.check("So did the cargo", _is_at(ferry, _item("Ferry/Crate3"), _stowage))
	await _expect_prompt("[E] Go back")
	await _pilot.walk_to(ferry.to_global(Vector3(-0.8, 0.0, 2.0)))


func _pull_the_cart() -> void:
	_tour.chapter("Pull the cart")
	var cart := _item("Cart/Cart")
	var crate := _item("Cart/Crate1")
	var start := cart.global_position
	var stowage := _place_on(cart, crate)
	await _approach(_item("Cart/Cart/Bar"), FROM_NORTH)
	await _take(cart)
	await _walk_with(KEY_S, 0.7)
	await _pilot.wait(1.0)
	_tour.check("It rolls along", cart.global_position.distance_to(start) > 0.7)
	_tour.check("It stays level", cart.global_basis.y.angle_to(Vector3.UP) < 0.03)
	_tour.check("Its load stays on", _is_at(cart, crate, stowage))
	await _tour.picture("cart")
	await _pilot.tap(KEY_E)


func _carry_the_tray() -> void:
	_tour.chapter("Carry the tray")
	var tray := _item("Cart/Tray")
	var mugs: Array[Node3D] = [_item("Cart/Mug1"), _item("Cart/Mug2")]
	var start := tray.global_position
	var is_on_tray := func(mug: Node3D) -> bool: return _place_on(tray, mug).length() < 0.3
	await _pilot.walk_to(start + FROM_NORTH * 2.0)
	await _pilot.walk_to(start + FROM_NORTH * 0.8)
	await _pilot.look_at(tray.to_global(Vector3(0.0, 0.03, 0.12)))
	await _take(tray)
	await _pilot.look_at(start + Vector3.UP * 0.25)
	await _walk_with(KEY_S, 0.3)
	await _pilot.wait(0.5)
	_tour.check("It comes along", tray.global_position.distance_to(start) > 0.5)
	_tour.check("It stays level", tray.global_basis.y.angle_to(Vector3.UP) < 0.05)
	_tour.check("The mugs stay on", mugs.all(is_on_tray))
	await _tour.picture("tray")
	await _walk_with(KEY_W, 0.3)
	await _pilot.wait(0.6)
	await _pilot.tap(KEY_E)


func _slam_the_door() -> void:
	_tour.chapter("Open the door against the pillar, and slam it")
	var door := _item("Slam/Door") as SlammingDoor
	var leaf := _item("Slam/Door/Leaf")
	var pull := _item("Slam/Door/Leaf/Pull")
	await _pilot.walk_to(door.to_global(Vector3(-0.6, 0.0, 2.2)))
	await _pilot.look_at(pull.global_position)
	await _take(leaf)
	await _pilot.scroll(-7)
	await _pilot.wait(0.5)
	var degrees := rad_to_deg(_travel_of(leaf))
	_tour.check("The pillar stops it at %d°" % degrees, degrees > 75.0 and degrees < 95.0)
	await _picture_of("pillar", "Slam")
	# Not awaited, so that the door is let go in mid-swing.
	_pilot.look_at(door.to_global(Vector3(-2.4, 1.05, 0.6)))
	await _tour.expect("It swings back", func() -> bool: return _travel_of(leaf) < 0.9)
	await _pilot.tap(KEY_E)
	await _tour.expect(
		"Let go, it coasts and slams", func() -> bool: return door.bang.modulate.a > 0.5
	)
	await _pilot.look_at(door.to_global(Vector3.UP * 1.5))
	await _tour.picture("slam")


func _open_the_drawer() -> void:
	_tour.chapter("Open the drawer with loose things in it")
	var drawer := _item("Drawer/Workbench/Drawer")
	var die := _item("Drawer/Workbench/Die1")
	await _approach(drawer, FROM_NORTH * 0.8)
	await _take(drawer)
	await _pilot.scroll(-4)
	await _tour.expect("It slides out", func() -> bool: return _travel_of(drawer) > 0.38)
	await _pilot.tap(KEY_E)
	await _pilot.wait(0.5)
	_tour.check("The die comes along", _is_in_drawer(die))
	await _pilot.look_at(die.global_position)
	await _expect_prompt("[E] Take the die")
	await _tour.picture("loose_things")


func _seat_a_vase() -> void:
	_tour.chapter("Put a vase on the plinth by aiming")
	var vase := _item("Place/Vase1")
	await _approach(_item("Place/Vase1/Belly"), FROM_NORTH * 0.8)
	await _take(vase)
	await _walk_with(KEY_S, 0.2)
	await _pilot.look_at(_dock().global_position + Vector3.UP * 0.1)
	var distance := vase.global_position.distance_to(_dock().global_position)
	_tour.check("The vase is too far to be dropped in", distance > _dock().capture_radius)
	await _tour.picture("plinth")
	await _pilot.tap(KEY_E)
	await _tour.expect("It is seated anyway", func() -> bool: return _dock().get_occupant() == vase)


func _shelve_a_vase() -> void:
	_tour.chapter("Place a vase on the shelf")
	var vase := _item("Place/Vase2")
	var shelf := _item("Place/Shelf")
	var placement := InteractionPlacement.find_on(_hand)
	await _pilot.look_at(_item("Place/Vase2/Belly").global_position)
	await _take(vase)
	await _pilot.look_at(shelf.to_global(Vector3(-0.78, 0.9, 0.26)))
	_tour.check(
		"Its side has a red ghost", placement.has_ghost() and not placement.is_ghost_valid()
	)
	await _tour.picture("no_place")
	await _pilot.look_at(shelf.to_global(Vector3(-0.32, 1.175, 0.08)))
	await _tour.expect("Its top has a green one", placement.is_ghost_valid)
	await _expect_prompt("[E] Place")
	await _tour.picture("place")
	await _pilot.tap(KEY_E)
	await _pilot.wait(0.3)
	var miss := _place_on(shelf, vase).distance_to(Vector3(-0.3, 1.175, 0.1))
	_tour.check("E stands it there, on the grid", not _hand.get_held_target() and miss < 0.01)


func _place_on(carrier: Node3D, cargo: Node3D) -> Vector3:
	return carrier.to_local(cargo.global_position)


func _is_at(carrier: Node3D, cargo: Node3D, place: Vector3) -> bool:
	return _place_on(carrier, cargo).distance_to(place) < SHIFT_TOLERANCE


func _is_ferry_at(ferry: Ferry, way: Vector3) -> bool:
	return ferry.position.distance_to(_berth + way) < 0.01


func _is_in_drawer(item: Node3D) -> bool:
	var inside := AABB(Vector3(-0.38, -0.1, -0.53), Vector3(0.76, 0.2, 0.52))
	return inside.has_point(_place_on(_item("Drawer/Workbench/Drawer"), item))


func _travel_of(handle: Node3D) -> float:
	return (handle.get_node(^"ManipulationNode") as ManipulationNode).get_handle_value()


func _ferry() -> Ferry:
	return _item("Ferry/Ferry") as Ferry


func _dock() -> Dock:
	return _item("Place/Plinth/Dock") as Dock
