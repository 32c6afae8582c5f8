extends PlayCase
## The velocities that an item leaves the hand with.

var crate: Prop
var endings: Recorder


func test_the_item_flies_off_with_the_palms_velocity():
	await _hold()
	await throw(Vector3(1, 2, -6))
	_expect_thrown(Vector3(1, 2, -6), Vector3.ZERO)
	expect_near(server(crate).linear_velocity, Vector3(1, 2, -6), 0.01)
	expect_less(crate.position.z, AHEAD.z - 0.5, "the player's copy's z")


func test_a_turning_palm_adds_the_speed_at_the_item():
	await _hold()
	await throw(Vector3(0, 1, 0), Vector3(0, 2, 0))
	_expect_thrown(Vector3(-3, 1, 0), Vector3(0, 2, 0))
	expect_near(server(crate).angular_velocity, Vector3(0, 2, 0), 0.01)


func test_the_lever_reaches_to_the_centre_of_mass():
	var custom = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	await _hold({center_of_mass_mode = custom, center_of_mass = Vector3(0, 0, -0.5)})
	await throw(Vector3.ZERO, Vector3(0, 2, 0))
	_expect_thrown(Vector3(-4, 0, 0), Vector3(0, 2, 0))


func test_speed_is_clamped_and_keeps_its_direction():
	await _hold()
	await throw(Vector3(0, 300, -400))
	_expect_thrown(Vector3(0, 15, -20), Vector3.ZERO)


func test_the_largest_finite_speed_is_clamped_too():
	await _hold()
	await throw(Vector3(0, 0, -3e38))
	_expect_thrown(Vector3(0, 0, -25), Vector3.ZERO)


func test_spin_is_clamped():
	await _hold()
	await throw(Vector3.ZERO, Vector3(0, 0, 1000))
	expect_near(endings.last("angular"), Vector3(0, 0, deg_to_rad(3600)), 0.01)


func test_the_clamp_covers_what_spin_adds():
	await _hold()
	await throw(Vector3(-20, 0, 0), Vector3(0, 20, 0))
	_expect_thrown(Vector3(-25, 0, 0), Vector3(0, 20, 0))


func test_the_project_limits_apply_as_soon_as_they_change():
	await _hold()
	set_limit("max_throw_speed", 2.0)
	set_limit("max_angular_speed", 1.0)
	await throw(Vector3(0, 0, -10), Vector3(0, 0, 10))
	_expect_thrown(Vector3(0, 0, -2), Vector3(0, 0, 1))


func test_the_servers_overrides_decide():
	await _hold()
	hand.max_throw_speed_override = 100.0
	server(hand).max_throw_speed_override = 3.0
	server(hand).max_angular_speed_override = 0.0
	await throw(Vector3(0, 0, -50), Vector3(0, 0, 10))
	_expect_thrown(Vector3(0, 0, -3), Vector3.ZERO)


func test_a_profile_can_forbid_throwing():
	await _hold(with_profile({allow_throw = false}))
	await throw(Vector3(0, 0, -10), Vector3.UP)
	expect_dropped(endings, InteractionSystem.RELEASE_RELEASED)
	expect_everywhere_at(crate, AHEAD)


func test_a_plain_release_from_a_moving_hand_does_not_throw():
	await _hold()
	await during(0.3, func(time): pawn.camera.rotation.y = 4.0 * time)
	await drop()
	expect_near(server(crate).linear_velocity, Vector3.ZERO)
	expect_near(server(crate).angular_velocity, Vector3.ZERO)


func test_every_machine_agrees_where_a_thrown_item_comes_to_rest():
	await _hold()
	await add_rival()
	configure(crate, {gravity_scale = 1.0})
	await throw(Vector3(-1, 2, -4), Vector3(1, 0, 2))
	await until(func(): return server(crate).sleeping, 10.0)
	await settle()
	expect_less(crate.position.y, 0.2, "height")
	expect_everywhere_at(crate, server(crate).global_transform)


func _hold(settings = {}):
	crate = await hold_crate(AHEAD, settings)
	endings = watch(server(crate).manipulation.grip_ended)


func _expect_thrown(linear, angular):
	expect_eq(endings.all("reason"), [InteractionSystem.RELEASE_RELEASED], "endings")
	expect_near(endings.last("linear"), linear, 0.01, "linear velocity")
	expect_near(endings.last("angular"), angular, 0.01, "angular velocity")
