extends ImpactCase
## Impacts that are easily counted twice or missed, and spears among loose things.

const GROUND := 5.0


func variants():
	return [{mode = "offline"}]


func test_landing_on_a_seam_is_one_impact():
	_add_ground(-2, 4)
	_add_ground(2, 4)
	var crates = [0, 2].map(func(x): return _add_box(Vector3.ONE * 0.4, Vector3(x, 1.2, 0), 3.0))
	var healths = crates.map(add_destructible)
	await seconds(0.8)
	expect_less(healths[1].health, 40.0, "health on one tile")
	expect_health(healths[0], healths[1].health)


func test_a_plank_that_topples_is_hurt_as_it_lands():
	_add_ground()
	var plank = _add_box(Vector3(0.3, 2, 0.1), Vector3(0, 1, 0), 10.0)
	plank.rotation.x = 0.3
	var impacts = watch(add_impact(plank).impacted)
	await seconds(1.8)
	expect_more(impacts.all("impulse").max(), 25.0, "the hardest impulse")


func test_a_body_that_slept_beside_a_fixed_one_can_break_it():
	var board = add_destructible(add_board())
	var stone = add_stone({mass = 3.0, can_sleep = true}, 0.7)
	await until(func(): return stone.sleeping)
	await frames(3)
	stone.sleeping = false
	stone.linear_velocity = Vector3.FORWARD * 6
	await seconds(0.3)
	expect_health(board, 32.0, 0.5)


func test_a_scaled_node_notices_bodies_in_time():
	var board = add_destructible(add_board(), {scale = Vector3.ONE * 0.01})
	await fling(add_stone({mass = 3.0}, 1.5, build_plain_body), 6.0)
	expect_health(board, 32.0, 0.5)


func test_a_body_that_was_frozen_as_it_hit_does_not_hit_again_when_thawed():
	add_board()
	var stone = add_stone({mass = 3.0})
	var node = add_impact(stone)
	var impacts = watch(node.impacted)
	node.impacted.connect(stone.set.bind("freeze", true).unbind(3), CONNECT_ONE_SHOT)
	await fling(stone, 4.0)
	await seconds(0.2)
	stone.position = Vector3(0, 9, 0)
	stone.freeze = false
	await seconds(0.2)
	expect_eq(impacts.count, 1)


func test_a_destructible_beside_a_loose_body_says_so():
	var root = stage.place(func(): return Node3D.new(), stage.local.level)
	stage.place(build_plain_body, root)
	expect_error("beside an unfrozen RigidBody3D")
	add_destructible(root)
	await frames(3)


func test_a_spear_that_lands_on_its_end_falls_like_any_pole():
	_add_ground()
	var leaning = Basis.looking_at(Vector3(0, 1, -0.5))
	var spear = _add_spear(Vector3(0, 1.3, 0), {gravity_scale = 1.0, basis = leaning})
	spear.get_node("Shape").shape.size = Vector3(0.04, 0.04, 2)
	spear.spear.position.z = -1
	spear.spear.align_to_velocity = false
	expect_less(await until(func(): return spear.position.y < GROUND + 0.06), 1.15, "seconds")


func test_a_side_on_arrow_does_not_pass_through_a_loose_panel():
	var arrows = []
	for lane in 10:
		_add_box(Vector3(2, 2, 0.05), Vector3(0, lane * 3, -3), 50.0).gravity_scale = 0.0
		var side_on = {basis = Basis.looking_at(Vector3.RIGHT)}
		arrows.append(_add_spear(Vector3(0, lane * 3, -2 + lane * 0.042), side_on))
	await frames(3)
	for arrow in arrows:
		arrow.spear.launch(Vector3.FORWARD * 25)
	await seconds(0.3)
	expect_eq(arrows.filter(func(arrow): return arrow.position.z < -3.0), [])


func test_a_spear_that_skims_the_floor_sticks_in_the_wall():
	_add_ground()
	stage.place(WALL, stage.local.level, {size = Vector3(4, 2, 0.4), position = Vector3(0, 6, -2)})
	var spear = _add_spear(Vector3(0, 0.011, 0), {gravity_scale = 1.0})
	await seconds(0.2)
	await fly(spear, Vector3.FORWARD * 20)
	expect_embedded(spear)


func test_an_arrow_through_a_plank_does_not_shove_the_crate_under_it():
	_add_ground()
	var crate = _add_box(Vector3.ONE * 0.5, Vector3(0, 0.25, 0), 5.0)
	_add_box(Vector3(0.5, 0.04, 0.5), Vector3(0, 0.52, 0), 2.0)
	var down = Basis.looking_at(Vector3.DOWN, Vector3.RIGHT)
	var arrow = _add_spear(Vector3(0, 2, 0), {basis = down})
	await seconds(0.2)
	arrow.spear.launch(Vector3.DOWN * 10)
	await seconds(1.0)
	expect_embedded(arrow)
	expect_near(crate.position, Vector3(0, GROUND + 0.25, 0), 0.03)


func _add_ground(x := 0.0, width := 8.0):
	var settings = {size = Vector3(width, 0.4, 8), position = Vector3(x, GROUND - 0.2, 0)}
	stage.place(WALL, stage.local.level, settings)


func _add_box(size, above_ground, mass):
	var at = above_ground + Vector3.UP * GROUND
	var settings = {size = size, position = at, mass = mass, gravity_scale = 1.0}
	return stage.place(CRATE, stage.local.level, settings)


func _add_spear(above_ground, settings):
	var at = {position = above_ground + Vector3.UP * GROUND}
	return stage.place(SPEAR, stage.local.level, settings.merged(at))
