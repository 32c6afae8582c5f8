class_name HaulingTour
extends RefCounted
## Salvage's crew bring what fits no pocket to the boat: on the cart, and carried by all three.

const RIGHT := TourHeadset.Hand.RIGHT
const TREASURE := "Loot/Treasure1"

var _tour: Tour
var _crew: TourCrew


func _init(tour: Tour, crew: TourCrew) -> void:
	_tour = tour
	_crew = crew


func cart_the_bell() -> void:
	_tour.chapter("Cart the bell to the boat")
	var host := _crew.host
	var cart := _find("Tools/Cart")
	_crew.hand_controls_to([host])
	await host.tap(KEY_1)
	await host.walk([Vector2(2.4, -12.2)])
	await host.use("Loot/Bell1")
	await host.look_at(_find("Loot/Bell1").global_position + Vector3.UP * 0.8)
	await host.walk([Vector2(0.5, -12.0), Vector2(0.5, -10.5)])
	await _set_down(host, _find("Loot/Bell1"), cart.global_position + Vector3.UP * 0.3)
	await host.walk([Vector2(-1.1, -9.3)])
	await host.use("Tools/Cart/Bar")
	await host.walk([Vector2(-1.0, -2.0), Vector2(-1.0, 2.0), Vector2(-1.0, 7.6)])
	await host.wait(1.0)
	await host.tap(KEY_E)
	await _expect_aboard("Loot/Bell1")
	await host.look_at(cart.global_position + Vector3.UP * 0.6)
	await _crew.picture("cart", 0)
	await host.walk([Vector2(0.3, 7.6)])


func carry_the_treasure() -> void:
	_tour.chapter("Carry the treasure together")
	var host := _crew.host
	var client := _crew.client
	var chest := _find(TREASURE)
	_crew.hand_controls_to([host])
	await host.walk(
		[Vector2(0.3, 6.0), Vector2(0.3, -8.0), Vector2(0.0, -14.0), Vector2(-7.8, -14.0)]
	)
	await host.use(TREASURE)
	await _tour.expect(
		"It is too heavy for one", func() -> bool: return "heavy" in host.get_prompt()
	)
	await host.press(KEY_S)
	var limit := _tour.get_tree().create_timer(10.0)
	while host.walker.position.x < 1.5 and limit.time_left > 0.0:
		await host.wait(0.05)
	await host.release(KEY_S)
	await host.wait(1.0)
	await host.tap(KEY_E)
	_tour.check("But one can drag it out of the cabin", chest.position.x > -1.0)
	var place := Vector2(chest.position.x, chest.position.z)
	await host.walk([place + Vector2(1.2, -1.5), place + Vector2(-0.45, -1.5)])
	await host.use(TREASURE)
	_crew.hand_controls_to([client])
	await client.tap(KEY_1)
	await client.walk([Vector2(0.6, 6.0), Vector2(0.6, -8.0), place + Vector2(1.2, 2.0)])
	await client.walk([place + Vector2(1.2, -1.5), place + Vector2(0.45, -1.5)])
	await client.use(TREASURE)
	await _crew.stand_in_vr(place + Vector2(0.0, 0.9), chest.position)
	await _crew.reach_in_vr(RIGHT, TREASURE, Vector3(0.0, 0.25, 0.34))
	await _crew.headset.set_grip(RIGHT, true)
	await _crew.expect(
		"Three players have hold of it",
		func(game: Salvage) -> bool:
			var item: ManipulationNode = game.get_node(TREASURE + "/ManipulationNode")
			return item.get_hands().size() == 3
	)
	await _raise(0.45)
	_tour.check("Together they lift it", chest.position.y > 0.55)
	await _march_until(func() -> bool: return chest.position.z > -3.5)
	await _take_pictures()
	await _march_until(func() -> bool: return chest.position.z > 10.2)
	await _raise(-0.45)
	_crew.headset.set_grip(RIGHT, false)
	client.tap(KEY_E)
	await host.tap(KEY_E)
	await _expect_aboard(TREASURE)
	_tour.check("It has kept its value", (chest as Loot).get_value() == 2000)


# Walks up until the held item is over a place, and lowers it onto that.
func _set_down(mate: TourCrewmate, item: Node3D, place: Vector3) -> void:
	var reach := (item.global_position - mate.walker.position).slide(Vector3.UP).length()
	var height := item.global_position.y
	var stop := place + (mate.walker.position - place).slide(Vector3.UP).normalized() * reach
	await mate.walk_to(stop)
	for step in 8:
		await mate.look_at(Vector3(place.x, lerpf(height, place.y + 0.3, step / 7.0), place.z))
	await mate.wait(0.5)
	await mate.tap(KEY_E)


# Each looks or reaches that much higher, a little at a time.
func _raise(height: float) -> void:
	var mates: Array[TourCrewmate] = [_crew.host, _crew.client]
	_crew.hand_controls_to(mates)
	var palm := _crew.headset.get_palm(RIGHT)
	_crew.headset.move(RIGHT, palm.translated(Vector3.UP * height * 0.8), 1.2)
	for step in 6:
		for mate in mates:
			mate.look_at(mate.hand.to_global(Vector3.FORWARD * 1.6) + Vector3.UP * height / 6.0)
		await _crew.host.wait(0.2)
	await _crew.host.wait(0.8)


# The desktop players face the boat and walk. The VR player keeps pace, backwards.
func _march_until(is_there: Callable) -> void:
	var limit := _tour.get_tree().create_timer(15.0)
	var mates: Array[TourCrewmate] = [_crew.host, _crew.client]
	for mate in mates:
		var aim := mate.hand.to_global(Vector3.FORWARD * 1.6)
		await mate.look_at(Vector3(mate.walker.position.x, aim.y, aim.z))
	var leader := _crew.host.walker
	var gap := _crew.headset.player.position.z - leader.position.z
	await _crew.host.press(KEY_W)
	while not is_there.call() and limit.time_left > 0.0:
		var lag := leader.position.z + gap - _crew.headset.player.position.z
		_crew.headset.player.walk_velocity = Vector3.BACK * (leader.velocity.z + 2.0 * lag)
		await _tour.get_tree().process_frame
	_crew.headset.player.walk_velocity = Vector3.ZERO
	await _crew.host.release(KEY_W)
	await _crew.host.wait(0.8)


func _take_pictures() -> void:
	await _crew.picture("carry_host", 0)
	await _crew.picture("carry_client", 1)
	await _crew.picture("carry_vr", 2)
	var chest := _find(TREASURE).global_position
	var eye := Transform3D(Basis(), chest + Vector3(-3.0, 0.5, 3.4))
	var camera := eye.looking_at(chest + Vector3(1.6, 1.7, -3.0))
	# A player's own machine does not draw its avatar.
	var avatar := [
		_crew.client.walker.get_node(^"Body"), _crew.client.walker.get_node(^"Head/Face")
	]
	for part: Node3D in avatar:
		part.show()
	await _tour.picture_from("salvage", _crew.games[1], camera, Vector2i(1600, 800))
	for part: Node3D in avatar:
		part.hide()


func _expect_aboard(path: String) -> void:
	await _crew.expect(
		"%s is aboard" % path.get_file(),
		func(game: Salvage) -> bool:
			return Boat.DECK.has_point(game.boat.to_local((game.get_node(path) as Node3D).position))
	)


func _find(path: String) -> Node3D:
	return _crew.games[0].get_node(path)
