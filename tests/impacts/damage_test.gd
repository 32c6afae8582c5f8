extends ImpactCase
## The damage that an impact deals, who is to blame, and who hears of it.

var _board: Prop
var _stone: Prop
var _impact: ImpactNode
var _damage: Recorder


func before_each():
	await super()
	_board = add_board()
	_stone = add_stone()
	_impact = add_impact(_stone, {apply_impact_damage = true, damage_type = &"blunt"})
	_damage = watch(server(_impact).damage_dealt)
	await settle()


func test_a_thrown_item_blames_its_thrower():
	await grab(_stone)
	await throw(Vector3.FORWARD * 6.0)
	expect_eq(_damage.all("body"), [server(_board)])
	expect_near(_damage.last("amount"), 3.0, 0.05)
	expect_eq(_damage.last("damage_type"), &"blunt")
	expect_eq(_damage.last("instigator"), server(pawn))
	expect_eq(server(_impact).get_instigator(), server(pawn))


func test_an_item_that_was_never_held_blames_nobody():
	await fling(_stone, 4.0)
	expect_eq(_damage.all("instigator"), [null])


func test_the_last_holder_is_the_instigator_until_it_is_freed():
	await grab(_stone)
	await drop()
	var rival = await add_rival()
	rival.owner.aim_at(_stone.position)
	expect_answer(await grab(_stone, rival), ACCEPTED)
	await drop(rival)
	expect_eq(server(_impact).get_instigator(), server(rival.owner))
	for copy in copies(rival.owner):
		copy.free()
	await fling(_stone, 4.0)
	expect_eq(_damage.all("instigator"), [null])


func test_damage_is_off_unless_asked_for():
	configure(_impact, {apply_impact_damage = false})
	var impacts = watch(server(_impact).impacted)
	await fling(_stone, 4.0)
	expect_eq([impacts.count, _damage.count], [1, 0], "impacts and damage")


func test_the_minimum_and_the_coefficient_can_be_set():
	configure(_impact, {minimum_damage_impulse = 3.0, damage_per_impulse = 2.0})
	await fling(_stone, 2.8)
	expect_eq(_damage.count, 0, "damage under the minimum")
	put_back(_stone)
	await fling(_stone, 3.2)
	expect_near(_damage.last("amount"), 6.4, 0.1)


func test_it_does_not_add_to_what_a_destructible_measures():
	var destructible = add_destructible(_board)
	await fling(_stone, 8.0)
	expect_eq(_damage.count, 1, "damage events")
	expect_health(destructible, 42.0, 0.2)


func test_only_the_server_hears_unless_events_are_broadcast():
	var watcher = await join_late()
	var seen = stage.copy(_impact, watcher)
	var impacts = watch(seen.impacted)
	var damage = watch(seen.damage_dealt)
	await grab(_stone)
	await throw(Vector3.FORWARD * 6.0)
	expect_eq([impacts.count, damage.count], [0, 0], "events heard")
	configure(_impact, {broadcast_events = true})
	put_back(_stone)
	await fling(_stone, 4.0)
	expect_one_impact(impacts, 4.0)
	expect_eq(impacts.all("body"), [stage.copy(_board, watcher)])
	expect_eq(damage.all("instigator"), [stage.copy(pawn, watcher)])
	expect_eq(damage.all("damage_type"), [&"blunt"])

	var late = start_joining()
	var replayed = watch(stage.copy(_impact, late).impacted)
	await catch_up(late)
	expect_eq(replayed.count, 0, "impacts replayed")
