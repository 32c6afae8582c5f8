extends ImpactCase
## What happens when the health runs out.

const BURST := preload("res://impacts/burst.tscn")

var _crate: Prop
var _destructible: DestructibleNode
var _path: NodePath


func before_each():
	await super()
	_crate = add_board({size = Vector3.ONE * 0.4, mass = 1000.0}, CRATE)
	_destructible = add_destructible(_crate)
	_path = NodePath(_crate.name)
	await settle()


func test_every_peer_hears_once_before_the_target_is_freed():
	var heard = []
	for copy in copies(_destructible):
		copy.destroyed.connect(func(at): heard.append([at, copy.is_inside_tree(), copy.health]))
	server(_destructible).apply_impact_damage(80.0, BULL)
	await _destroy()
	expect_eq(heard, stage.machines.map(func(_machine): return [BULL, true, 0.0]))


func test_the_effect_plays_on_every_peer_and_frees_itself():
	configure(_destructible, {destroy_effect = BURST})
	await _destroy()
	var bursts = get_tree().get_nodes_in_group(&"burst")
	expect_eq(bursts.size(), stage.machines.size(), "effects")
	for burst in bursts:
		expect_eq(burst.get_parent(), stage.machine_of(burst).level)
		expect_near(burst.global_position, BULL)
	for burst in bursts:
		burst.finished.emit()
	await frames(2)
	expect_eq(get_tree().get_nodes_in_group(&"burst"), [], "effects that are left")


func test_an_effect_that_can_emit_is_started():
	var lasting = BURST.instantiate()
	lasting.one_shot = false
	var scene = PackedScene.new()
	scene.pack(lasting)
	lasting.free()
	configure(_destructible, {destroy_effect = scene})
	await _destroy()
	var bursts = get_tree().get_nodes_in_group(&"burst")
	expect_eq(bursts.filter(func(burst): return burst.emitting).size(), stage.machines.size())


func test_a_held_target_leaves_the_hand_empty():
	expect_answer(await grab(_crate), ACCEPTED)
	var endings = watch(server(_crate).manipulation.grip_ended)
	await _destroy()
	expect_eq(endings.count, 1, "endings")
	expect_empty()
	await hold_crate()


func test_a_docked_target_leaves_the_dock_vacant():
	var dock = _add_dock(stage.local.level, _crate.position)
	await seconds(0.5)
	expect_everywhere(dock, &"get_occupant", _crate)
	await _destroy()
	expect_everywhere(dock, &"get_occupant", null)


func test_what_is_docked_on_it_falls():
	var dock = _add_dock(_crate, Vector3.RIGHT * 0.5)
	var part = add_stone({position = dock.global_position})
	await seconds(0.5)
	expect_everywhere(dock, &"get_occupant", part)
	await _expect_to_fall([part])


func test_the_arrows_in_it_fall():
	var arrows = [await lodge(), await add_spear(heading(40.0))]
	server(arrows[1]).position.y += 0.1
	await fly(arrows[1], heading(40.0) * 20.0)
	expect_embedded(arrows[1])
	await _expect_to_fall(arrows)
	for arrow in arrows:
		expect_embedded(arrow, false)


func test_the_arrow_that_destroys_it_does_not_hang_in_the_air():
	server(_destructible).health = 6.0
	var arrow = await add_spear(Vector3.FORWARD, {mass = 0.5})
	server(arrow).gravity_scale = 1.0
	await fly(arrow, Vector3.FORWARD * 20.0)
	await seconds(0.8)
	expect_gone(_path)
	expect_less(arrow.position.y, 0.4, "the height")


func test_what_sleeps_on_it_falls():
	configure(_crate, {freeze = true})
	var stone = add_stone({position = _crate.position + Vector3.UP * 0.3, gravity_scale = 1.0})
	await until(func(): return server(stone).sleeping)
	await _destroy()
	await seconds(0.8)
	expect_less(stone.position.y, 0.2, "the height")


func test_a_late_joiner_sees_neither_it_nor_its_end():
	var wall = stage.place(WALL, stage.local.level, {position = ASIDE})
	var wall_path = NodePath(wall.name)
	var fixed = add_destructible(wall, {destroy_effect = BURST})
	var fixed_path = stage.local.level.get_path_to(fixed)
	await settle()
	server(fixed).apply_impact_damage(50.0, ASIDE)
	await _destroy()
	var late = start_joining()
	var endings = watch(late.level.get_node(fixed_path).destroyed)
	await catch_up(late)
	expect_gone(_path)
	expect_gone(wall_path)
	expect_eq(endings.count, 0, "destructions replayed")
	expect_eq(late.level.find_children("*", "CPUParticles3D", true, false), [], "effects")


func test_a_reloaded_level_has_it_back():
	await _destroy()
	stage.reload()
	await seconds(0.5)
	for machine in stage.machines:
		expect(machine.level.has_node(_path), "the crate on peer %d" % machine.id)


func test_a_spawned_target_is_heard_to_break_and_is_freed_by_its_spawner():
	var settings = {spawn_path = ^"..", spawn_function = _spawn}
	var spawner = stage.place(func(): return MultiplayerSpawner.new(), base, settings)
	await join_late()
	var spawned = server(spawner).spawn("Spawned")
	var path = stage.server.level.get_path_to(spawned)
	await settle()
	var destructible = spawned.get_node("Destructible")
	var endings = copies(destructible).map(func(copy): return watch(copy.destroyed))
	destructible.apply_impact_damage(50.0, AHEAD)
	await settle()
	expect_gone(path)
	for heard in endings:
		expect_eq(heard.all("position"), [AHEAD])


func _spawn(title):
	var crate = CRATE.instantiate()
	var destructible = DestructibleNode.new()
	crate.name = title
	destructible.name = "Destructible"
	crate.add_child(destructible)
	return crate


func _add_dock(parent, at):
	return stage.place(func(): return Dock.new(), parent, {position = at, required_group = &""})


func _destroy():
	server(_destructible).apply_impact_damage(50.0, BULL)
	await settle()
	expect_gone(_path)
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [], "claims")


func _expect_to_fall(items):
	for item in items:
		server(item).gravity_scale = 1.0
	await _destroy()
	await seconds(0.9)
	for item in items:
		expect_free(item)
		for copy in copies(item):
			expect_less(copy.position.y, 0.4, "the height of %s" % copy.get_path())
