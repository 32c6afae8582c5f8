extends ImpactCase
## What counts as an impact, and how large it is. The figures hold on both physics engines.

var _stone: Prop
var _impacts: Recorder


func before_each():
	await super()
	_stone = add_stone()
	_impacts = watch(server(add_impact(_stone)).impacted)


func test_against_something_fixed_it_is_mass_times_speed():
	var board = add_board()
	for case in [[1.0, 5.0, 0.5], [3.0, 5.0, 0.53], [0.2, 15.0, 0.57], [20.0, 0.6, 0.1]]:
		_impacts.calls.clear()
		configure(_stone, {mass = case[0]})
		put_back(_stone, case[2])
		await fling(_stone, case[1])
		expect_one_impact(_impacts, case[0] * case[1])
		expect_eq(_impacts.last("body"), server(board))
		expect_near(_impacts.last("position"), BULL, STONE, "position")


func test_a_bounce_adds_to_it():
	add_board()
	var rubber = PhysicsMaterial.new()
	rubber.bounce = 0.5
	configure(_stone, {physics_material_override = rubber})
	await fling(_stone, 4.0)
	expect_one_impact(_impacts, 6.0)


func test_two_loose_bodies_feel_the_same_impulse_of_their_reduced_mass():
	var crate = add_board({size = Vector3.ONE * 0.4, mass = 3.0}, CRATE)
	var theirs = watch(server(add_impact(crate)).impacted)
	await fling(_stone, 4.0)
	expect_one_impact(_impacts, 3.0)
	expect_one_impact(theirs, 3.0)
	expect_eq([_impacts.last("body"), theirs.last("body")], [server(crate), server(_stone)])


func test_a_sleeping_body_feels_what_hits_it():
	var crate = add_board({size = Vector3.ONE * 0.4, mass = 3.0}, CRATE)
	var theirs = watch(server(add_impact(crate)).impacted)
	await until(func(): return server(crate).sleeping)
	await fling(_stone, 4.0)
	expect_one_impact(theirs, 3.0)


func test_a_frozen_body_counts_as_fixed():
	add_board({size = Vector3.ONE * 0.4, freeze = true}, CRATE)
	await fling(_stone, 4.0)
	expect_one_impact(_impacts, 4.0)


func test_a_slanting_hit_counts_only_its_closing_speed():
	add_board()
	await frames(2)
	server(_stone).linear_velocity = Vector3(4, 0, -3)
	await seconds(0.5)
	expect_one_impact(_impacts, 3.0)


func test_a_fall_is_one_impact_and_lying_or_sliding_is_none():
	var body = server(_stone)
	body.position.y = 0.8 + STONE / 2.0
	body.gravity_scale = 1.0
	await seconds(1.0)
	expect_one_impact(_impacts, sqrt(2.0 * 9.8 * 0.8))
	body.linear_velocity = Vector3.RIGHT * 2.0
	await seconds(0.5)
	expect_eq(_impacts.count, 1, "impacts")


func test_a_gentle_touch_is_no_impact():
	add_board()
	configure(_stone, {mass = 100.0})
	put_back(_stone, 0.1)
	await fling(_stone, 0.4)
	expect_near(server(_stone).linear_velocity, Vector3.ZERO, 0.1, "velocity")
	expect_eq(_impacts.count, 0, "impacts")


func test_a_body_needs_no_other_component():
	add_board()
	server(_stone).position.x = 1.0
	var plain = add_stone({}, 0.5, build_plain_body)
	var impacts = watch(server(add_impact(plain)).impacted)
	await fling(plain, 4.0)
	expect_one_impact(impacts, 4.0)


func test_a_held_item_has_no_impacts_until_it_is_thrown():
	add_board()
	configure(_stone, with_profile({movement = ManipulationProfile.MOVEMENT_PHYSICS}))
	await settle()
	await grab(_stone)
	await move_hand(Vector3.FORWARD * 0.7, hand, 0.15)
	expect_near(server(_stone).position.z, BULL.z + STONE / 2.0, 0.03, "z against the board")
	await move_hand(Vector3.ZERO, hand, 0.2)
	expect_eq(_impacts.count, 0, "impacts while held")
	await throw(Vector3.FORWARD * 6.0)
	expect_one_impact(_impacts, 6.0)


func test_a_spear_has_one_impact_whether_it_embeds_or_bounces():
	add_board()
	server(_stone).position.x = 1.5
	# Out of the way of the bounce.
	pawn.position.x = -1.5
	for minimum in [2.0, 30.0]:
		var shaft = await add_spear(Vector3.FORWARD, {"spear.minimum_embed_speed": minimum})
		var impacts = watch(server(add_impact(shaft)).impacted)
		await frames(2)
		await fly(shaft, Vector3.FORWARD * 20.0)
		expect_embedded(shaft, minimum < 20.0)
		expect_one_impact(impacts, 2.0)
		server(shaft).free()


func test_a_pause_in_mid_flight_changes_nothing():
	add_board()
	await frames(2)
	server(_stone).linear_velocity = Vector3.FORWARD * 5.0
	await frames(5)
	get_tree().paused = true
	await seconds(0.3)
	expect_eq(_impacts.count, 0, "impacts in the pause")
	get_tree().paused = false
	await seconds(0.3)
	expect_one_impact(_impacts, 5.0)
