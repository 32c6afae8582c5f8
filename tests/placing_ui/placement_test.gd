extends "../input/input_case.gd"
## Placing with a mouse and keyboard: where the ghost stands, and that the item lands on it.

const SPOT := Vector3(0.33, 0, -1.58)
const UP := Vector3(0, 0.15, 0)
const PLACE := InteractionSystem.ACTION_PLACE

var placement: InteractionPlacement
var prompt: InteractionPrompt


func before_each():
	await super()
	if mode == "client":
		Stage.apply(stage.local.wire, {lag = 0.075, jitter = 0.03, loss = 0.05})
	placement = stage.place(func(): return InteractionPlacement.new(), hand)
	prompt = stage.place(func(): return InteractionPrompt.new(), hand)


func test_the_drop_key_places_the_item_on_the_grid_as_the_wheel_has_turned_it():
	configure(placement, {grid_size = 0.25, angle_step = PI / 4})
	var crate = await _hold(with_profile(FurnishedCase.PHYSICS))
	expect(not placement.has_ghost() and not placement.place(), "no ghost in mid air")
	expect_eq(prompt.get_text(), "[E] Drop\n[F] Throw")
	await _aim(SPOT)
	await _scroll(1)
	var wanted = Transform3D(Basis(Vector3.UP, PI / 4), Vector3(0.25, 0.15, -1.5))
	expect_near(placement.get_ghost_transform(), wanted)
	expect_near(_drawn()[0].global_position, wanted.origin)
	expect_eq(_drawn()[0].material_override.albedo_color, placement.valid_color)
	expect_eq(placement.get_surface().name, "Floor")
	expect_eq(prompt.get_text(), "[E] Place\n[F] Throw\n[Wheel] Rotate")
	expect(mode == "offline" or not server(placement).has_ghost(), "no ghost on the server")
	await _expect_landing(crate)
	expect_eq(_drawn(), [])


func test_an_item_of_several_shapes_far_from_its_origin_rests_on_a_slope():
	var ramp = await add_wall(SPOT + UP * 2, {size = Vector3(2, 0.1, 2)})
	configure(ramp, {rotation = Vector3(0.25, 0.4, 0)})
	var crate = await add_crate(AHEAD - Vector3(0.4, 0.5, 0), FurnishedCase.WEIGHTY.duplicate())
	configure(crate.get_node("Shape"), {position = Vector3(0.4, 0.5, 0)})
	var foot = func():
		var made = CollisionShape3D.new()
		made.shape = BoxShape3D.new()
		made.shape.size = Vector3(0.4, 0.5, 0.1)
		return made
	stage.place(foot, crate, {position = Vector3(0.4, 0.3, 0), rotation = Vector3(PI / 2, 0, 0)})
	await _give(crate)
	await _aim(ramp.to_global(Vector3(0, 0.05, 0)))
	var ghost = placement.get_ghost_transform()
	expect_near(ghost.basis.y, ramp.global_basis.y)
	expect_near(ramp.to_local(ghost * Vector3(0.4, 0.25, 0)), Vector3(0, 0.05, 0))
	placement.maximum_slope = 0.2
	await frames(2)
	expect(placement.has_ghost() and not placement.is_ghost_valid(), "a red ghost")
	placement.maximum_slope = 0.25
	await frames(2)
	await _expect_landing(crate)


func test_an_item_bridges_a_gully_in_mesh_ground():
	var faces = PackedVector3Array()
	for side in [-1, 1]:
		var near = Vector3(side, 0.2, side)
		var far = Vector3(side, 0.2, -side)
		faces.append_array([Vector3.BACK * side, far, near])
		faces.append_array([Vector3.BACK * side, Vector3.FORWARD * side, far])
	var gully = ConcavePolygonShape3D.new()
	gully.set_faces(faces)
	var ground = await add_wall(Vector3(0, 0.1, -1.5))
	configure(ground.get_node("Shape"), {shape = gully})
	configure(placement, {grid_size = 0.5, angle_step = PI / 2})
	# Jolt would round its edges.
	var crate = await _hold()
	configure(crate.get_node("Shape"), {"shape.margin": 0.0})
	await _aim(Vector3(0.05, 0.11, -1.5))
	expect_near(placement.get_ghost_transform(), Transform3D(Basis(), Vector3(0, 0.28, -1.5)))
	await _expect_landing(crate)


func test_the_grid_of_a_moving_ship_is_its_own():
	var build = func():
		var made = AnimatableBody3D.new()
		made.set_script(preload("ship.gd"))
		return made
	var ship = stage.place(build, stage.local.level, {position = UP, rotation = UP * 2})
	pawn.position.y = 0.25
	ship.passenger = pawn
	configure(placement, {grid_size = 0.5, angle_step = PI / 2})
	var crate = await _hold()
	configure(ship, {speed = 4.0})
	await seconds(0.5)
	await _aim(ship.to_global(Vector3(0.6, 0.1, -1.4)))
	var wanted = Transform3D(Basis(), Vector3(0.5, 0.25, -1.5))
	await end_of_frame()
	expect_near(ship.global_transform.inverse() * placement.get_ghost_transform(), wanted)
	expect_near(ship.to_local(_drawn()[0].global_position), wanted.origin)
	await frames()
	await _press_to_place()
	var aboard = server(ship).global_transform.inverse() * server(crate).global_transform
	expect_near(aboard, wanted)


func test_a_red_ghost_drops_as_ever_and_a_refusal_does_not_stick_to_the_hand():
	var crate = await _hold()
	var wall = await add_wall(SPOT + Vector3(0, 0, -0.1))
	await _aim(SPOT)
	expect_eq(_drawn()[0].material_override.albedo_color, placement.invalid_color)
	expect(prompt.get_text().begins_with("[E] Drop"), "no offer to place")
	await _tap(_key(KEY_E))
	await until(func(): return answers.count > 0)
	expect_eq(answers.all("action"), [InteractionSystem.ACTION_RELEASE])
	if mode == "offline":
		return
	wall.position.y = 9.0
	input.hold_to_carry = true
	await seconds(1.0)
	pawn.aim_at(crate.global_position)
	await frames(4)
	await _send(_key(KEY_E), {pressed = true})
	await until(func(): return hand.get_held_target() == crate)
	await _aim(SPOT)
	expect(prompt.get_text().begins_with("[E] Release to place"), "an offer to place")
	answers.calls.clear()
	_feed(_key(KEY_E), {pressed = false})
	await until(func(): return answers.count == 2, 3.0)
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_NO_ROOM, ACCEPTED])


func test_a_dock_that_is_aimed_at_comes_first():
	var crate = await _hold()
	var settings = {capture_by_aim = true, required_group = &""}
	var dock = await add(func(): return Dock.new(), SPOT + UP, settings)
	await _aim(dock.global_position)
	await settle()
	expect(not placement.has_ghost(), "no second ghost")
	await _tap(_key(KEY_E))
	await until(func(): return dock.get_occupant() == crate)
	expect_eq(answers.all("action"), [InteractionSystem.ACTION_RELEASE])


func test_an_equipped_item_is_turned_with_the_mouse_and_leaves_its_slot():
	configure(placement, {angle_step = PI / 2})
	var inventory = stage.place(func(): return InteractionInventory.new(), pawn)
	var crate = await _hold()
	expect_answer(await ask(hand.request_assign_slot.bind(0)), ACCEPTED)
	answers.calls.clear()
	await _aim(SPOT)
	expect(prompt.get_text().ends_with("[Right click] Rotate"), prompt.get_text())
	await _drag(Vector2.RIGHT * QUARTER_TURN)
	expect_near(placement.get_ghost_transform(), Transform3D(Basis(Vector3.UP, PI / 2), SPOT + UP))
	await _expect_landing(crate)
	expect_eq(inventory.get_item(0), null)


func _hold(settings = {}):
	var crate = stage.place(CRATE, stage.local.level, settings.merged({position = AHEAD}))
	await frames(2)
	await _give(crate)
	configure(crate, FurnishedCase.WEIGHTY)
	return crate


func _give(item):
	configure(hand, {equip_offset = Vector3(0, 0, -0.8)})
	expect(server(hand).give_item(server(item)), "the item to be given")
	await until(func(): return hand.get_held_target() == item)
	await settle()


func _aim(point):
	pawn.aim_at(point)
	await frames(3)


func _drawn():
	var meshes = placement.find_children("*", "MeshInstance3D", true, false)
	return meshes.filter(func(mesh): return mesh.is_visible_in_tree())


func _press_to_place():
	expect(placement.is_ghost_valid(), "a green ghost")
	await _tap(_key(KEY_E))
	await until(func(): return answers.count > 0)
	expect_eq([answers.all("action"), answers.all("reason")], [[PLACE], [ACCEPTED]])
	await seconds(0.7)


func _expect_landing(item):
	var ghost = placement.get_ghost_transform()
	await _press_to_place()
	expect_empty()
	expect_everywhere_at(item, ghost, 0.001)
