extends "res://scenes/scene_case.gd"
## The ready-made physics item, spear and crate, as they ship.

const ITEM := preload("res://addons/interaction_system/scenes/physics_item.tscn")
const SPEAR := preload("res://addons/interaction_system/scenes/spear.tscn")
const BREAKABLE := preload("res://addons/interaction_system/scenes/breakable_crate.tscn")

const FLOATING := {gravity_scale = 0.0}


func test_a_thrown_item_knocks_on_every_peer() -> void:
	var item := await add(ITEM, AHEAD, FLOATING)
	var wall := await add_wall(Vector3(0, 1.5, -2.5))
	var impacts := watch(server(item).get_node("ImpactNode").impacted)
	expect_answer(await grab(item), ACCEPTED)
	await throw(Vector3(0, 0, -8))
	await settle()
	expect_eq(impacts.all("body"), [server(wall)], "what it hit")
	for copy: Node in copies(item):
		var players := copy.find_children("*", "AudioStreamPlayer3D", true, false)
		if expect_eq(players.size(), 1, "sound players"):
			expect_more(players[0].stream.get_length(), 0.05, "the sound's length")
	await fall_silent()


func test_a_spear_points_forward_sticks_and_comes_out() -> void:
	var spear := await add(SPEAR, AHEAD, FLOATING.merged({rotation = Vector3(0, PI / 2.0, 0)}))
	var tip: SpearNode = spear.get_node("SpearNode")
	await add_wall(Vector3(0, 1.5, -3))
	configure(hand, {grab_offset = Vector3(0, 0, -1)})
	expect_answer(await grab(spear), ACCEPTED)
	expect_near(tip.get_tip_position(), Vector3(0, 1.5, -1.9), 0.01, "the tip in the hand")
	await throw(Vector3(0, 0, -12))
	await settle()
	for copy: SpearNode in copies(tip):
		expect(copy.is_embedded(), "the spear to stick")
		expect_near(copy.get_tip_position(), Vector3(0, 1.5, -3.14), 0.01, "the tip in the wall")
	expect_answer(await grab(spear), ACCEPTED)
	expect(not tip.is_embedded(), "the spear to come out")
	await fall_silent()


func test_a_crate_survives_a_drop() -> void:
	var crate := await add(BREAKABLE)
	await seconds(0.8)
	expect_near(server(crate).position.y, 0.25, 0.03, "its height on the floor")
	var health: float = crate.get_node("DestructibleNode").health
	expect(health > 0.0 and health < 25.0, "some damage, but %s is left" % health)
	await fall_silent()


func test_a_thrown_crate_breaks_into_debris_that_goes_away() -> void:
	var crate := await add(BREAKABLE, AHEAD, FLOATING)
	await add_wall(Vector3(0, 1.5, -2.5))
	var crates := copies(crate)
	expect_answer(await grab(crate), ACCEPTED)
	await throw(Vector3(0, 0, -8))
	await settle()
	expect(not crates.any(func(copy): return is_instance_valid(copy)), "no crate on any peer")
	var debris := _find_debris()
	expect_eq(debris.size(), crates.size(), "effects")
	expect(debris.all(func(effect): return effect.position.z < -2.0), "debris at the wall")
	await until(func(): return _find_debris().is_empty())
	await fall_silent()


func _find_debris() -> Array:
	var found := []
	for machine in stage.get_audience():
		found += Array(machine.level.find_children("*", "CPUParticles3D", true, false))
	return found
