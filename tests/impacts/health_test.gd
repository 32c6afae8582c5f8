extends ImpactCase
## What takes a destructible's health.

var _board: Prop
var _destructible: DestructibleNode


func before_each():
	await super()
	_board = add_board()
	_destructible = add_destructible(_board, {health = 30.0})


func test_five_newton_seconds_do_nothing_and_twice_fifteen_destroy():
	await _expect_the_promised_figures(add_stone(), 1.0)


func test_so_does_a_heavy_body_with_no_components():
	await _expect_the_promised_figures(add_stone({mass = 3.0}, 0.5, build_plain_body), 3.0)


func test_a_loose_destructible_breaks_itself_on_a_wall():
	var stone = add_stone({mass = 3.0})
	var own = add_destructible(stone, {health = 30.0})
	var path = NodePath(stone.name)
	configure(_destructible, {damage_per_impulse = 0.0})
	await fling(stone, 5.0 / 3.0)
	expect_health(own, 30.0)
	for hit in 2:
		put_back(stone)
		await fling(stone, 5.0)
	expect_gone(path)


func test_a_loose_destructible_feels_the_reduced_mass():
	server(_board).free()
	var crate = add_board({size = Vector3.ONE * 0.4, mass = 3.0}, build_plain_body)
	var own = add_destructible(crate)
	await fling(add_stone({mass = 6.0}, 0.5, build_plain_body), 5.0)
	expect_health(own, 40.0, 0.2)


func test_colliders_below_the_target_count():
	server(_board).free()
	var fence = add_destructible(base)
	stage.place(WALL, base, {size = BOARD, position = BULL - AHEAD + Vector3.FORWARD * 0.2})
	await fling(add_stone({mass = 3.0}), 4.0)
	expect_health(fence, 38.0, 0.2)


func test_the_minimum_applies_to_the_damage_not_the_impulse():
	configure(_destructible, {damage_per_impulse = 4.0, minimum_impact_damage = 10.0})
	var stone = add_stone()
	await fling(stone, 2.4)
	expect_health(_destructible, 30.0)
	put_back(stone)
	await fling(stone, 3.0)
	expect_health(_destructible, 18.0, 0.2)


func test_a_spear_damages_it_once():
	await lodge({mass = 0.5})
	expect_health(_destructible, 20.0, 0.2)


func test_a_player_who_walks_into_it_does_no_harm():
	await during(0.8, func(_time): _walk())
	await settle()
	expect_near(server(pawn).position.z, BULL.z + 0.3, 0.02, "z against the board")
	expect_health(_destructible, 30.0)


func test_applied_damage_has_no_minimum():
	await settle()
	var changes = copies(_destructible).map(func(copy): return watch(copy.health_changed))
	for amount in [1.0, 0.0, 2.5]:
		server(_destructible).apply_impact_damage(amount, BULL)
		await settle()
	expect_health(_destructible, 26.5)
	for heard in changes:
		expect_eq(heard.all("health"), [29.0, 26.5])


func test_a_target_that_no_scene_has_stays_at_no_health_once_destroyed():
	var machines = [stage.server] + stage.get_audience().filter(func(it): return it != stage.server)
	var stones = machines.map(_add_unowned)
	await settle()
	var changes = stones.map(func(stone): return watch(stone.health_changed))
	stones[0].apply_impact_damage(10.0, BULL)
	await settle()
	stones[0].apply_impact_damage(100.0, BULL)
	await settle()
	for heard in changes:
		expect_eq(heard.all("health"), [20.0, 0.0])


func test_setting_the_health_never_destroys():
	var endings = watch(_destructible.destroyed)
	for health in [80.0, 0.0]:
		server(_destructible).health = health
		await settle()
		expect_health(_destructible, health)
	expect_eq(endings.count, 0, "destructions")


func test_a_late_joiner_sees_the_health_that_is_left():
	await settle()
	for hit in 2:
		server(_destructible).apply_impact_damage(10.0, BULL)
	var late = start_joining()
	var changes = watch(stage.copy(_destructible, late).health_changed)
	await catch_up(late)
	expect_health(_destructible, 10.0)
	expect_eq(changes.all("health"), [10.0])


func _add_unowned(machine):
	var body = build_plain_body()
	var destructible = DestructibleNode.new()
	destructible.health = 30.0
	body.name = "Unowned"
	body.freeze = true
	body.position = Vector3(5, 5, 5)
	body.add_child(destructible)
	machine.level.add_child(body)
	return destructible


func _walk():
	pawn.velocity = Vector3.FORWARD * 8.0
	pawn.move_and_slide()


func _expect_the_promised_figures(stone, mass):
	var path = NodePath(_board.name)
	await fling(stone, 5.0 / mass)
	expect_health(_destructible, 30.0)
	put_back(stone)
	await fling(stone, 15.0 / mass)
	expect_health(_destructible, 15.0, 0.1)
	put_back(stone)
	await fling(stone, 15.0 / mass)
	expect_gone(path)
