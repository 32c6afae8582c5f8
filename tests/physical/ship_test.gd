extends PhysicalCase
## Life on a ship that sails at 30 m/s, turns and rolls, and on a lift.
##
## The server moves the vessel, and a [MultiplayerSynchronizer] of the game's replicates that.

const SPEAR := preload("res://addons/interaction_system/scenes/spear.tscn")
const DECK := Vector3(0, 5, 0)
const TOP_SPEED := 30.0
## Ships and lifts start gently, or their cargo would slide.
const ACCELERATION := 6.0

## "ship"; "lift"; or "animated", a ship that each machine moves by itself.
var vessel := "ship"
var ship: Prop
var _age := -1.0
var _course := Transform3D(Basis(), DECK)


func variants():
	var animated = [{mode = "client", vessel = "animated"}]
	return combine({mode = ["offline", "client"], vessel = ["ship", "lift"]}) + animated


func before_each():
	await super()
	ship = place_box(AnimatableBody3D, DECK, Vector3(12, 1, 20))
	configure(ship.get_node("Shape"), {position = Vector3.DOWN * 0.5})
	configure(ship, {sync_to_physics = true})
	add_shape(ship, Vector3(0, 1, -9), Vector3(12, 2, 0.2))
	add_shape(ship, Vector3(1.2, 0.5, -1.5), Vector3(1, 1, 1))
	if vessel != "animated":
		var config = SceneReplicationConfig.new()
		config.add_property(^".:transform")
		place_node(MultiplayerSynchronizer, ship, {replication_config = config})
	await frames(2)
	player.teleport_to(Transform3D(Basis(), DECK))


func _physics_process(delta):
	if _age < 0.0:
		return
	_age += delta
	var placed = _course
	if vessel == "lift":
		placed.origin.y += 3.0 * (1.0 - cos(_age))
	else:
		var speed = minf(_age * ACCELERATION, TOP_SPEED)
		_course = _course.rotated_local(Vector3.UP, 0.003 * speed * delta)
		_course = _course.translated_local(Vector3.FORWARD * speed * delta)
		placed = _course.rotated_local(Vector3.BACK, 0.05 * (1.0 - cos(_age)))
	for copy in copies(ship) if vessel == "animated" else [server(ship)]:
		copy.transform = placed


func test_a_ground_that_is_teleported_with_a_load_flings_nothing():
	var crate = _place_cargo(Vector3(3, 0.25, 4))
	await seconds(1.0)
	var data = InteractionSystem.save_state(stage.server.level)
	var berth = server(ship).global_transform
	_age = 0.0
	await seconds(1.5)
	_age = -1.0
	await seconds(0.2)
	InteractionSystem.load_state(stage.server.level, data)
	for copy in copies(ship) if vessel == "animated" else [server(ship)]:
		InteractionSystem.teleport_ground(copy, berth)
	expect_near(server(ship).global_position, berth.origin, 0.001, "the ship, at once")
	# Whatever wakes the body must not send it on to where it was last told to go.
	await frames(2)
	PhysicsServer3D.body_set_max_contacts_reported(server(ship).get_rid(), 1)
	server(ship).get_node("Shape").position.x += 0.01
	await seconds(1.5)
	for copy in copies(crate):
		expect_near(copy.global_position, DECK + Vector3(3, 0.25, 4), 0.03, "the cargo")
	expect(server(ship).sync_to_physics, "it is still synced to physics")


func test_teleporting_a_ground_refuses_what_physics_cannot_take():
	var berth = server(ship).global_transform
	expect_error("takes a PhysicsBody3D")
	InteractionSystem.teleport_ground(null, berth)
	expect_error("finite transform")
	InteractionSystem.teleport_ground(server(ship), berth.translated(Vector3.INF))
	await frames(2)
	expect_near(server(ship).global_position, berth.origin, 0.001, "the ship")


func test_cargo_keeps_its_place_on_every_peer_and_costs_nothing():
	var pallet = place_load(DECK + Vector3(-2, 0.1, -2), Vector3(1.2, 0.2, 1.2), 20)
	var crates = [pallet] + [Vector3(-2, 0.45, -2), Vector3(3, 0.25, 4)].map(_place_cargo)
	if mode == "client":
		await add_client(roughen(Wire.new()))
	await seconds(1.5)
	var off = func(): return crates.map(_disagreement).max()
	_age = 0.0
	expect_figure("off its place from the start on, m", await worst_of(6.0, off), 0.02)
	expect_near(_aboard(server(crates[2])), Vector3(3, 0.25, 4), 0.02, "on the server")
	expect_near(_aboard(player), Vector3.ZERO, 0.15, "the player")
	expect_figure(
		"the player's avatar off its place, m",
		await worst_of(0.5, _disagreement.bind(player)),
		0.05
	)

	var late = await join_late()
	expect_figure("off its place with a late joiner, m", await worst_of(0.3, off), 0.02)
	expect_figure("bytes in 2 s at rest", await bytes_at_rest(late, 2.0), 1)


func test_items_are_taken_dropped_thrown_placed_and_docked_as_on_land():
	var crates = range(3).map(func(i): return _place_cargo(Vector3(-1.6 + 0.7 * i, 0.25, -1.5), i))
	var dock = place_node(Dock, ship, {position = Vector3(1.2, 1.3, -1.5), required_group = &""})
	configure(dock, {alignment_tolerance = PI, capture_radius = 0.3})
	var button = place_box(StaticBody3D, Vector3(1.5, 1.5, 1), Vector3.ONE * 0.15, null, ship)
	var uses = watch(server(place_node(InteractableNode, button)).interacted)
	await _get_under_way()

	for crate in crates:
		aim(crate.global_position)
		await frames(8)
		expect_eq(hand.get_focused_target(), crate, "focus")
		expect_answer(await ask(hand.request_grab), ACCEPTED)
		await look(0, 0.5, 0.3)
		await seconds(0.6)
		var above = _aboard(crate)
		expect_less(_disagreement(crate), 0.1, "held, off its place")
		hand.request_release()
		var stray = func(): return ((_aboard(crate) - above) * Vector3(1, 0, 1)).length()
		expect_figure(
			"a drop's stray, m", await worst_of(1.2, stray), 0.6 if vessel != "lift" else 0.1
		)
		expect_near(_aboard(crate).y, 0.3, 0.15, "on the deck")

	aim(button.global_position)
	await frames(8)
	expect_answer(await ask(hand.request_interaction), ACCEPTED)
	expect_eq(uses.count, 1, "uses")

	expect_answer(await take(crates[0]), ACCEPTED)
	var spot = Transform3D(Basis(), Vector3(-1, 0.25, 1.5))
	await get_tree().physics_frame
	expect_answer(await ask(hand.request_place.bind(ship.global_transform * spot)), ACCEPTED)
	for copy in copies(crates[0]):
		expect_near(_aboard(copy), spot.origin, 0.02, "placed")

	expect_answer(await take(crates[0]), ACCEPTED)
	aim(dock.global_position)
	await settle()
	hand.move_held(dock.global_position - crates[0].global_position)
	await settle()
	await drop()
	expect_eq(dock.get_occupant(), crates[0], "the dock's occupant")
	expect_less(_disagreement(crates[0]), 0.02, "docked, off its place")

	expect_answer(await take(crates[0]), ACCEPTED)
	aim(ship.to_global(Vector3(0, 1.6, 5)))
	await settle()
	var endings = watch(server(crates[0]).manipulation.grip_ended)
	var from = _aboard(crates[0])
	var event = InputEventAction.new()
	for pressed in [true, false]:
		Stage.apply(event, {action = &"interaction_throw", pressed = pressed})
		Input.parse_input_event(event.duplicate())
		await frames(2)
	await seconds(1.5)
	var own = server(ship).basis.inverse() * endings.last("linear")
	expect_near(own.length(), 8.0, 0.1, "a throw over the deck")
	expect_near(_aboard(crates[0]).z - from.z, 5.5, 2.0, "how far it flew")


func test_the_player_jumps_walks_and_works_a_door_aboard():
	var door = place_load(Vector3(-1.5, 1.02, -1.5), Vector3(1, 2, 0.05), 20, stock("door"), ship)
	configure(door.get_node("Shape"), {position = Vector3(0.5, 0, 0)})
	var crate = _place_cargo(Vector3(0, 0.25, 0.7))
	await _get_under_way()
	expect_eq(hand.get_ground(), ship, "ground")
	expect_eq(server(hand).get_ground(), server(ship), "ground on the server")
	Input.action_press(&"interaction_jump")
	await frames(3)
	Input.action_release(&"interaction_jump")
	await seconds(1.2)
	expect_near(_aboard(player), Vector3.ZERO, 0.2, "after a jump")
	expect_near(
		_aboard(server(crate)), Vector3(0, 0.25, 0.7), 0.1, "the crate astern of the player"
	)

	expect_answer(await take(door, Vector3(0.85, 0, 0.025)), ACCEPTED)
	await during(0.8, func(_time): hand.turn_held(Vector3.UP, TICK))
	await seconds(1.0)
	for copy in copies(door):
		expect_near(copy.manipulation.get_handle_value(), 0.8, 0.1, "the door")
		expect_near(copy.position, Vector3(-1.5, 1.02, -1.5), 0.001, "its hinge")
	await drop()

	player.head.rotation = Vector3.ZERO
	await walk("back", 0.8)
	await seconds(1.0)
	expect_more(_aboard(server(crate)).z, 2.5, "a pushed crate")


func test_a_blade_and_a_spear_go_by_their_speed_over_the_deck():
	var axe = _place_cargo(Vector3(0, 0.25, -1.5))
	var strikes = watch(server(place_node(StrikeNode, axe)).struck)
	var spear = stage.place(SPEAR, stage.local.level, {position = DECK + Vector3(-1.5, 0.1, 0)})
	configure(spear.get_node("ImpactNode"), {hit_sound = null})
	await _get_under_way()
	expect_answer(await take(axe), ACCEPTED)
	var way = ship.to_global(Vector3(1.2, 0.6, -1.5)) - axe.global_position
	await during(3.0, func(_time): hand.move_held(way * TICK / 3.0))
	expect_eq(strikes.count, 0, "strikes by a slow blade")
	hand.move_held(-way)
	await drop()

	expect_answer(await take(spear), ACCEPTED)
	aim(ship.to_global(Vector3(-2, 2.6, -9)))
	await settle()
	await get_tree().physics_frame
	await throw(-hand.global_basis.z * 20.0 + hand.get_ground_velocity())
	await seconds(1.0)
	for copy in copies(spear):
		expect(copy.get_node("SpearNode").is_embedded(), "the spear to stick")
		expect_near(_aboard(copy).z, -8.3, 0.6, "its place")


func test_a_save_under_way_puts_cargo_back_on_the_deck():
	var crate = _place_cargo(Vector3(3, 0.25, 4))
	await _get_under_way()
	await get_tree().physics_frame
	var saved = save()
	server(crate).position += Vector3.UP
	restore(saved)
	await seconds(1.0)
	for copy in copies(crate):
		expect_near(_aboard(copy), Vector3(3, 0.25, 4), 0.03)


func _get_under_way():
	await seconds(0.5)
	_age = 0.0
	await seconds(1.0 if vessel == "lift" else TOP_SPEED / ACCELERATION + 0.2)


func _place_cargo(at, movement = 0):
	var profile = with_profile(
		{movement = movement, rotation_mode = ManipulationProfile.ROTATION_YAW}
	)
	return place_load(DECK + at, Vector3.ONE * 0.5, 5, profile)


func _aboard(node):
	return stage.copy(ship, stage.machine_of(node)).to_local(node.global_position)


func _disagreement(node):
	return (
		copies(node).map(func(copy): return _aboard(copy).distance_to(_aboard(server(node)))).max()
	)
