extends FurnishedCase
## What does not follow the hand still blocks its holder, and never pushes or carries them.

const PLAYER := preload("res://addons/interaction_system/scenes/desktop_player.tscn")
const DOOR_AT := Vector3(0, 1.1, -1.5)
const DOOR_SIZE := Vector3(1.6, 2.2, 0.1)
## Where the player's capsule meets the door.
const AT_DOOR := -1.16

var player: InteractionDesktopPlayer


class Telling:
	extends InteractionDesktopPlayer
	signal moved

	func _notification(what):
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			moved.emit()


func before_each():
	await super()
	configure(pawn, {position = Vector3(20, 0, 20)})
	await frames(2)
	var build = func():
		var made = PLAYER.instantiate()
		made.set_script(Telling)
		return made
	player = stage.place(build, stage.local.level)
	for copy in copies(player):
		copy.set_multiplayer_authority(stage.local.id)
		configure(copy.get_node("MultiplayerSynchronizer"), {replication_interval = 0.0})
	hand = player.hand


func after_each():
	Input.action_release(&"interaction_move_forward")
	super()


func test_a_shut_door_of_any_class_stops_its_holder():
	for kind in [AnimatableBody3D, StaticBody3D, RigidBody3D]:
		var door = place_box(kind, DOOR_AT, DOOR_SIZE, SLIDES)
		await _expect_stopped_by(door)
		server(door).free()


func test_so_does_a_door_that_slides_aside_as_they_look_about():
	var aside = {constraint_axis = Vector3.RIGHT, minimum_distance = -0.3}.merged(SLIDES)
	var door = place_box(AnimatableBody3D, DOOR_AT, Vector3(4, 2.2, 0.1), aside)
	var wiggle = create_tween().set_loops()
	for yaw in [0.05, -0.05]:
		wiggle.tween_property(player, "rotation:y", yaw, 0.1)
	await _expect_stopped_by(door)


func test_so_does_a_barricade_that_is_too_heavy():
	var barricade = place_box(
		RigidBody3D, DOOR_AT + Vector3(0, 0, -0.45), Vector3(2, 2.2, 1), PHYSICS
	)
	configure(barricade, {mass = 2000.0})
	await _expect_stopped_by(barricade)


func test_so_does_a_light_board_that_is_stuck_in_a_doorway():
	for side in [-1.2, 1.2]:
		place_box(StaticBody3D, DOOR_AT + Vector3(side, 0, -0.16), Vector3(1.2, 2.2, 0.2))
	var board = place_box(RigidBody3D, DOOR_AT, DOOR_SIZE, PHYSICS.merged({break_distance = 9.0}))
	await _expect_stopped_by(board)


func test_so_does_a_gate_whose_axes_are_locked():
	var gate = place_box(RigidBody3D, DOOR_AT, DOOR_SIZE, {})
	for axis in ["linear_y", "linear_z", "angular_x", "angular_y", "angular_z"]:
		configure(gate, {"axis_lock_" + axis: true})
	await _expect_stopped_by(gate)


func test_so_does_an_item_that_a_script_drives():
	var cart = place_box(AnimatableBody3D, DOOR_AT, DOOR_SIZE, {})
	await settle()
	server(cart).manipulation.set_external_driver(stage.server.level)
	await _expect_stopped_by(cart)


func test_a_door_that_is_pulled_into_its_holder_does_not_shove_them_or_let_them_through():
	for kind in [AnimatableBody3D, StaticBody3D]:
		var door = place_box(kind, DOOR_AT, DOOR_SIZE, SLIDES.merged({maximum_distance = 0.4}))
		player.position = Vector3(0, 0, -0.9)
		await settle()
		expect_answer(await grab(door), ACCEPTED)
		await during(0.5, func(_time): hand.push_held(-0.015))
		await settle()
		expect_near(door.manipulation.get_handle_value(), 0.4, 0.002, "travel")
		expect_near(player.position.z, -0.9, 0.005, "the player's z")
		await _walk()
		expect_more(player.position.z, AT_DOOR - 0.05, "the player's z")
		server(door).free()
		await settle()


func test_a_thin_door_that_is_pulled_in_and_walked_shut_throws_nobody_through():
	for pull in [0.05, 0.2, 0.32]:
		var at = Vector3(0, 1.1, -0.4)
		var slides = SLIDES.merged({maximum_distance = 0.5})
		var door = place_box(AnimatableBody3D, at, Vector3(1.6, 2.2, 0.06), slides)
		player.position = Vector3.ZERO
		await settle()
		expect_answer(await grab(door), ACCEPTED)
		await during(0.5, func(_time): hand.push_held(-pull / 30.0))
		await settle()
		expect_less(await _walk(), 0.08, "the longest step")
		expect_more(player.position.z, -0.1, "the player's z")
		server(door).free()


func test_a_pawn_that_is_held_back_may_call_us_as_it_moves():
	var door = place_box(AnimatableBody3D, Vector3(0, 1.1, -0.4), DOOR_SIZE, SLIDES)
	await settle()
	expect_answer(await grab(door), ACCEPTED)
	await during(0.5, func(_time): hand.push_held(-0.007))
	player.set_notify_local_transform(true)
	player.connect("moved", server(door).manipulation.set_handle_value.bind(0.2))
	await _walk()
	expect_more(player.position.z, -0.1, "the player's z")


func test_a_barricade_that_is_taken_at_a_walk_stays_where_it_is():
	var barricade = place_box(RigidBody3D, DOOR_AT, Vector3(3, 2.2, 0.2), PHYSICS)
	configure(barricade, {mass = 2000.0})
	Input.action_press(&"interaction_move_forward")
	await seconds(0.7)
	expect_answer(await grab(barricade), ACCEPTED)
	await _walk()
	expect_near(server(barricade).position, DOOR_AT, 0.02)
	expect_more(player.position.z, AT_DOOR, "the player's z")


func test_a_wardrobe_that_jams_in_a_doorway_stops_a_running_holder():
	for side in [-2.5, 2.5]:
		place_box(StaticBody3D, Vector3(side, 1.5, -3.4), Vector3(4, 3, 0.2))
	var wardrobe = place_box(RigidBody3D, Vector3(0, 1, -1.5), Vector3(1.6, 2, 0.6), PHYSICS)
	configure(wardrobe, {mass = 30.0})
	await settle()
	expect_answer(await grab(wardrobe), ACCEPTED)
	await _walk(2.5)
	expect_near(player.position.z, -2.4, 0.2, "the player's z")
	expect_near(server(wardrobe).position.z, -3.0, 0.05, "the wardrobe's z")


func test_what_cannot_rise_still_bears_its_holder():
	var rattles = {constraint_axis = Vector3.UP, maximum_distance = 0.02}.merged(SLIDES)
	for side in [-1.4, 1.4]:
		place_box(StaticBody3D, Vector3(side, 1, 0), Vector3(0.4, 2, 3))
	for kind in [[RigidBody3D, PHYSICS], [AnimatableBody3D, rattles]]:
		var slab = place_box(kind[0], Vector3(0, 2.1, 0), Vector3(3, 0.2, 3), kind[1])
		configure(slab, {mass = 2000.0} if slab is RigidBody3D else {})
		player.position.y = 2.21
		player.head.rotation.x = -1.1
		await settle()
		expect_answer(await grab(slab), ACCEPTED)
		await during(0.5, func(_time): player.head.rotation.x += 0.01)
		await seconds(1.0)
		expect_near(player.position.y, 2.2, 0.04, "the player's height")
		await drop()
		await seconds(0.5)
		expect(player.is_on_floor() and player.position.y > 2.15, "to stand on it afterwards")
		server(slab).free()


func test_a_heavy_crate_that_is_dragged_up_to_its_holder_does_not_shove_them():
	var crate = place_box(RigidBody3D, Vector3(0, 0.3, -1.2), Vector3.ONE * 0.6, PHYSICS)
	var slippery = PhysicsMaterial.new()
	slippery.friction = 0.05
	configure(crate, {mass = 80.0, physics_material_override = slippery})
	player.head.rotation.x = -0.85
	await settle()
	expect_answer(await grab(crate), ACCEPTED)
	await during(1.0, func(_time): hand.move_held(Vector3.BACK * 0.02))
	await seconds(1.5)
	expect_more(crate.position.z, -0.7, "the crate's z")
	expect_near(player.position, Vector3.ZERO, 0.03, "the player's place")


func test_a_platform_that_is_pulled_up_does_not_lift_its_holder():
	var rises = {constraint_axis = Vector3.UP, maximum_distance = 5.0}.merged(SLIDES)
	player.position.y = 0.21
	var platform = place_box(AnimatableBody3D, Vector3(0, 0.1, 0), Vector3(2, 0.2, 2), rises)
	player.head.rotation.x = -1.2
	await settle()
	expect_answer(await grab(platform), ACCEPTED)
	await seconds(0.3)
	expect_near(player.position.y, 0.2, 0.02, "height on the still platform")
	var heights = []
	var lift = func(_time):
		hand.move_held(Vector3.UP * 0.02)
		heights.append(player.position.y)
	await during(1.0, lift)
	expect_less(heights.max(), 0.25, "greatest height")


func _expect_stopped_by(item):
	player.position = Vector3.ZERO
	await settle()
	await settle()
	expect_answer(await grab(item), ACCEPTED)
	await _walk()
	expect_near(player.position.z, AT_DOOR, 0.15, "the player's z at a %s" % item.get_class())


## Returns the longest step.
func _walk(duration = 1.2):
	var places = [player.position]
	Input.action_press(&"interaction_move_forward")
	await during(duration, func(_time): places.append(player.position))
	Input.action_release(&"interaction_move_forward")
	await settle()
	return (
		range(1, places.size()).map(func(at): return places[at].distance_to(places[at - 1])).max()
	)
