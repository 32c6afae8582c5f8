extends ImpactCase
## The hit sound plays on every peer.

const CountedSound := preload("res://impacts/counted_sound.gd")

var _stone: Prop
var _impact: ImpactNode
var _sounds := []


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	add_board()
	_stone = add_stone()
	_impact = add_impact(_stone)
	for copy in copies(_impact):
		copy.hit_sound = CountedSound.new()
		_sounds.append(copy.hit_sound)


func test_it_plays_from_the_minimum_impulse_with_no_broadcast():
	await fling(_stone, 1.3)
	_expect_plays(0)
	put_back(_stone)
	await fling(_stone, 1.7)
	_expect_plays(1)
	for copy in copies(_impact):
		var players = copy.find_children("*", "AudioStreamPlayer3D", true, false)
		if expect_eq(players.size(), 1, "players"):
			expect_near(players[0].global_position, BULL, 2.0 * STONE, "where it plays")
	await _fall_silent()


func test_the_cooldown_swallows_a_second_hit():
	configure(_impact, {hit_sound_cooldown = 1.0})
	var impacts = watch(server(_impact).impacted)
	for plays in [1, 1, 2]:
		put_back(_stone)
		await fling(_stone, 4.0)
		_expect_plays(plays)
		await seconds(0.15)
	expect_eq(impacts.count, 3, "impacts")
	await _fall_silent()


func _expect_plays(count):
	expect_eq(_sounds.map(func(sound): return sound.plays), [count, count], "plays on each peer")


## A playback that outlives its test would count as a leak.
func _fall_silent():
	for copy in copies(_stone):
		copy.free()
	while _sounds.any(func(sound): return sound.is_in_use()):
		OS.delay_msec(5)
		await frames()
