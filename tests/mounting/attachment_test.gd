extends MountCase
## Items that ride on a surface without being its children.

const OFFSET := Transform3D(Basis(Vector3.UP, 0.5), Vector3(0, 0, 0.1))

var crate: Prop
var manipulation: ManipulationNode


func before_each():
	await super()
	crate = await add_crate(AHEAD + OFFSET.origin, {basis = OFFSET.basis})
	manipulation = server(crate).manipulation


func test_it_stays_put_and_every_peer_hears_of_it():
	var changes = watch(crate.manipulation.attachment_changed)
	expect(manipulation.attach_to_surface(server(base)), "the attachment to be made")
	expect(manipulation.is_attached(), "it to be attached at once")
	server(crate).gravity_scale = 1.0
	var late = start_joining()
	var late_changes = watch(stage.copy(crate, late).manipulation.attachment_changed)
	await catch_up(late)
	await expect_riding(crate, base, OFFSET)
	expect_everywhere(crate.manipulation, &"is_attached", true)
	expect_everywhere(crate, &"get_parent", stage.local.level)
	expect_eq(changes.all("surface"), [base])
	expect_eq(late_changes.all("surface"), [stage.copy(base, late)])


func test_each_peer_draws_it_on_its_own_copy_of_a_moving_surface():
	await _attach(base)
	for step in 10:
		for copy in copies(base):
			copy.position.x += 0.1 if copy == base else 0.15
			copy.rotate_y(0.1)
		await expect_riding(crate, base, OFFSET)
	expect(manipulation.is_attached(), "it to stay attached")


func test_riding_sends_nothing():
	await _attach(base)
	var late = await join_late()
	for copy in copies(pawn):
		copy.free()
	await seconds(0.5)
	var sent = late.wire.down.bytes
	await during(0.5, func(time): configure(base, {position = AHEAD + Vector3.UP * time}))
	expect_eq(late.wire.down.bytes, sent, "bytes")


func test_a_late_joiner_finds_it_on_a_surface_that_has_moved():
	await _attach(base)
	configure(base, {position = FAR, rotation = TILT})
	await join_late()
	await expect_riding(crate, base, OFFSET)


func test_a_scaled_surface_does_not_change_its_size():
	configure(base, {scale = Vector3.ONE * 3.0})
	await _attach(base)
	configure(base, {position = ASIDE, rotation = TILT})
	await join_late()
	expect_everywhere_at(crate, base.transform.orthonormalized() * OFFSET)


func test_it_follows_a_bone():
	var skeleton = stage.place(_build_skeleton, base)
	await _attach(skeleton, &"Hand")
	await join_late()
	var bend = Basis(Vector3.BACK, 1.0)
	for copy in copies(skeleton):
		copy.set_bone_pose_rotation(0, bend.get_rotation_quaternion())
	await expect_riding(crate, base, Transform3D(bend) * OFFSET)


func test_it_follows_a_named_node_of_a_model():
	var socket = stage.place(func(): return Marker3D.new(), stage.place(_build_node, base))
	await _attach(base, socket.name)
	configure(socket, {position = Vector3.UP, rotation = TILT})
	await join_late()
	await expect_riding(crate, socket, OFFSET)


func test_a_chain_follows_a_held_item_whatever_the_order_of_attaching():
	var middle = await add_crate(AHEAD + Vector3(0.5, 0, 0))
	var held = await add_crate(ASIDE)
	var offset = held.transform.inverse() * crate.transform
	await _attach(middle)
	server(middle).manipulation.attach_to_surface(server(held))
	pawn.aim_at(ASIDE)
	await grab(held)
	for step in 10:
		pawn.rotation.y += 0.1
		await expect_riding(crate, held, offset)


func test_it_moves_straight_from_one_surface_to_another():
	var other = stage.place(_build_node, stage.local.level, {position = AHEAD})
	await _attach(base)
	await _attach(other)
	configure(base, {position = ASIDE})
	configure(other, {rotation = TILT})
	await expect_riding(crate, other, OFFSET)


func test_a_grab_takes_it_off():
	var changes = watch(crate.manipulation.attachment_changed)
	await _attach(base)
	expect_answer(await grab(crate), ACCEPTED)
	expect_eq(changes.all("surface"), [base, null])
	await drop()
	await _expect_loose()


func test_game_code_that_moves_it_takes_it_off():
	await _attach(base)
	server(crate).position = ASIDE
	await settle()
	expect_everywhere(crate.manipulation, &"is_attached", false)
	expect_everywhere_at(crate, ASIDE)


func test_moving_a_parent_that_it_shares_with_the_surface_does_not():
	await _attach(base)
	ship_velocity = Vector3(5, 0, 0)
	ship_spin = 1.0
	await settle()
	expect_everywhere(crate.manipulation, &"is_attached", true)
	await expect_riding(crate, base, OFFSET)


func test_a_reset_takes_it_off_and_home():
	await _attach(base)
	configure(base, {position = ASIDE})
	await settle()
	manipulation.reset_manipulation()
	await _expect_loose()


func test_it_is_left_to_simulate_when_the_surface_is_freed():
	await _attach(base)
	var changes = watch(crate.manipulation.attachment_changed)
	for copy in copies(base):
		copy.free()
	await settle()
	expect_eq(changes.all("surface"), [null])
	expect_everywhere(crate.manipulation, &"is_attached", false)
	expect_everywhere_at(crate, AHEAD + OFFSET.origin)
	expect_free(crate)


func test_it_stays_frozen_then_if_it_does_not_simulate_on_release():
	configure(crate, with_profile({simulate_on_release = false}))
	await _attach(base)
	server(base).free()
	await settle()
	expect_everywhere(crate.manipulation, &"is_attached", false)
	expect(server(crate).freeze, "a frozen body")


func test_it_stays_on_a_surface_that_is_reparented():
	var shelf = stage.place(_build_node, stage.local.level, {position = ASIDE})
	await _attach(base)
	for copy in copies(base):
		copy.reparent(stage.copy(shelf, stage.machine_of(copy)), false)
	await settle()
	expect_everywhere(crate.manipulation, &"is_attached", true)
	await expect_riding(crate, base, OFFSET)


func test_it_does_not_shove_the_body_that_it_is_stuck_in():
	var boar = await add_crate(ASIDE)
	server(crate).position = ASIDE + Vector3(0.2, 0, 0)
	await _attach(boar)
	server(boar).linear_velocity = Vector3(0.5, 0, 0)
	await seconds(0.5)
	expect_near(server(boar).linear_velocity, Vector3(0.5, 0, 0), 0.01)


func test_it_cannot_ride_on_itself():
	var rider = await add_crate(ASIDE)
	server(rider).manipulation.attach_to_surface(server(crate))
	tolerate_error("attach_to_surface", 3)
	for surface in [crate, crate.get_node("Shape"), rider]:
		expect(not manipulation.attach_to_surface(server(surface)), "%s refused" % surface.name)
	expect(not manipulation.is_attached(), "no attachment")


func _attach(surface, socket = &""):
	expect(manipulation.attach_to_surface(server(surface), socket), "the attachment to be made")
	await settle()


func _expect_loose():
	configure(base, {position = Vector3.UP * 9.0})
	await settle()
	expect_everywhere(crate.manipulation, &"is_attached", false)
	expect_everywhere_at(crate, AHEAD + OFFSET.origin)
	expect_free(crate)


func _build_node():
	return Node3D.new()


func _build_skeleton():
	var skeleton = Skeleton3D.new()
	skeleton.add_bone("Arm")
	skeleton.add_bone("Hand")
	skeleton.set_bone_parent(1, 0)
	skeleton.set_bone_pose_position(1, Vector3(0.4, 0, 0))
	return skeleton
