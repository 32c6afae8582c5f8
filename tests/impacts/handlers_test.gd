extends ImpactCase
## A handler of an impact's or a destructible's signal may call any method or free any node.

var cue: String
var deed: String

var _meddled := false


func variants():
	var cues = ["impacted", "damage_dealt", "health_changed", "destroyed"]
	var deeds = ["call_everything", "free_stone", "free_board", "free_emitter"]
	return combine({mode = ["client"], cue = cues, deed = deeds})


func test_nothing_panics_and_nothing_is_destroyed_twice():
	tolerate_error("while a signal is being emitted", 2)
	var board = add_board()
	var stone = add_stone()
	var impact = add_impact(stone, {apply_impact_damage = true, broadcast_events = true})
	var destructible = add_destructible(board, {health = 6.0})
	var emitter = impact if impact.has_signal(cue) else destructible
	var endings = copies(destructible).map(func(copy): return watch(copy.destroyed))
	await settle()
	for machine in stage.machines:
		var nodes = {
			board = board, stone = stone, impact = impact, health = destructible, emitter = emitter
		}
		for role in nodes:
			nodes[role] = stage.copy(nodes[role], machine)
		var react = func(..._arguments): _meddle(nodes, machine == stage.server)
		nodes.emitter.connect(cue, react, CONNECT_ONE_SHOT)
	await fling(stone, 8.0)

	expect(_meddled, "the handler to have run")
	for heard in endings:
		expect_less(heard.count, 2, "destructions")
	await hold_crate(AHEAD + Vector3.BACK * 0.5)


func _meddle(nodes, on_server):
	_meddled = true
	if deed == "free_emitter":
		# Godot refuses to free() the emitter itself.
		nodes.emitter.queue_free()
	elif deed != "call_everything":
		var victim = nodes[deed.trim_prefix("free_")]
		if is_instance_valid(victim):
			victim.free()
	elif on_server:
		nodes.impact.get_instigator()
		nodes.impact.damage_per_impulse = 2.0
		nodes.health.health += 1.0
		nodes.health.apply_impact_damage(100.0, BULL)
		InteractionSystem.reset_all(nodes.stone)
