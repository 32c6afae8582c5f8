extends FurnishedCase
## Seeded random play, offline and with a server and two clients, that must leave nothing wrong.
##
## [code]RANDOM_OPERATIONS[/code] in the environment sets how long it goes on. A failure names its
## game's seed, and [code]RANDOM_SEED[/code] starts there.

const Arena := preload("arena.gd")
const Calls := preload("calls.gd")
const Upheavals := preload("upheavals.gd")
const ROUNDS_A_GAME := 3
const FRAMES_A_ROUND := 80
const OPERATIONS_A_FRAME := 6
const SETTINGS: Array[String] = [
	"can_sleep",
	"top_level",
	"freeze_mode",
	"linear_damp",
	"angular_damp_mode",
	"physics_material_override",
	"physics_interpolation_mode",
	"process_mode",
	"visible",
]

var _random := RandomNumberGenerator.new()
var _arena: Arena
var _calls: Calls
var _upheavals: Upheavals
var _authored := {}
var _is_wild := false
var _where := ""
var _counts := {operations = 0, accepted = 0, explained_yes = 0, explained_no = 0, stowed = 0}


func _init():
	time_limit = INF
	process_mode = PROCESS_MODE_ALWAYS


func variants():
	return combine({mode = ["offline", "host"]})


func test_nothing_is_lost_stuck_or_logged():
	for client in 2 if mode == "host" else 0:
		await add_client(Wire.new(0.03, 0.02, 0.05))
	_arena = Arena.new(self)
	_calls = Calls.new(_arena, stage, _random)
	_upheavals = Upheavals.new(_arena, stage, _calls, _listen)
	expect_eq(_calls.list_missing(), [], "methods that are never called")
	var game = int(OS.get_environment("RANDOM_SEED"))
	# The runner plays a test again to look for leaks, and that need not take as long.
	var played = "random_play_" + mode
	var wanted = 0 if Engine.has_meta(played) else int(OS.get_environment("RANDOM_OPERATIONS"))
	var operations = maxi(wanted, 3000)
	Engine.set_meta(played, true)
	while _counts.operations < operations and not verdict.has_failed():
		await _play_game(game)
		game += 1
	for kind in _counts:
		expect_more(_counts[kind], 0, kind)
	if "--verbose" in OS.get_cmdline_user_args():
		print("      ", _counts)


func _play_game(game):
	_random.seed = game
	stage.link.random.seed = game
	stage.reload()
	_arena.find_nodes()
	_upheavals.seat_players()
	for machine in stage.machines:
		_listen(machine.level)
	for key in _arena.keys:
		_authored[key] = SETTINGS.map(_arena.node(key, stage.server).get)
	await settle()
	for round_number in ROUNDS_A_GAME:
		_where = "seed %d, round %d" % [game, round_number]
		await _play_round()
		await _expect_agreement()
		_expect_each_item_in_one_place()
		if round_number == ROUNDS_A_GAME - 1:
			await _expect_saved_whole()
			return
		for attempt in 6:
			await _expect_explained()
		await _let_go_of_everything()
		await _expect_agreement()
		_expect_as_authored()


func _play_round():
	_is_wild = true
	for frame in FRAMES_A_ROUND:
		await _calls.pick([get_tree().process_frame, get_tree().physics_frame])
		for operation in OPERATIONS_A_FRAME:
			_operate()
	_is_wild = false
	await frames()
	get_tree().paused = false
	_upheavals.put_back()
	for machine in stage.machines.slice(1):
		await until(machine.is_online)
		machine.wire.up.history.clear()
		machine.wire.down.history.clear()
	for own in _own_hands():
		own.set_tracking_valid(true)
		own.release_interaction()
	await seconds(1.5 if mode == "host" else 0.3)
	_expect_answered()


func _operate():
	_counts.operations += 1
	if _random.randf() < 0.05:
		_upheavals.cause_one()
		return
	var chooser = _calls.pick(["player", "player", "player", "server", "getter"])
	var chosen = _calls.call("choose_getter" if chooser == "getter" else "choose_for_" + chooser)
	if chosen:
		_upheavals.running.append(chosen[0])
		chosen[0].callv(chosen[1], chosen[2])
		_upheavals.running.pop_back()


func _listen(branch):
	for part in Arena.components(branch):
		for description in ClassDB.class_get_signal_list(part.get_class(), true):
			part.connect(description.name, func(..._arguments): _meddle(part))
		if part is InteractorNode:
			part.action_completed.connect(_on_answer.bind(part.get_instance_id()))


func _meddle(emitter):
	if _is_wild and _upheavals.running.size() < 4 and _random.randf() < 0.15:
		_upheavals.running.append(emitter)
		_operate()
		_upheavals.running.pop_back()


func _on_answer(_target, _action, accepted, _reason, id):
	_calls.unanswered[id] = _calls.unanswered.get(id, 0) - 1
	_counts.accepted += int(accepted)
	expect(_calls.unanswered[id] >= 0, "no second answer (%s)" % _where)


func _own_hands():
	var all = []
	for player in stage.machines.size():
		all += _arena.hands(player, stage.machines[player])
	return all


func _expect_answered():
	var open = _calls.unanswered.values().filter(func(count): return count != 0)
	expect_eq(open, [], "unanswered requests (%s)" % _where)
	_calls.unanswered.clear()


## The server's own hand asks as an offline one does, and with nothing in between.
func _expect_explained():
	var own = _calls.pick(_arena.hands(0, stage.server))
	var target = _arena.node(_calls.pick(_arena.keys), stage.server)
	if (
		not target
		or target is Dock
		or target is InteractionInventory
		or own.get_use_phase() != InteractionSystem.PHASE_NONE
	):
		return
	_calls.reach(own, target)
	own.position += _calls.vector(_calls.pick([0.0, 0.15]))
	await frames(_calls.pick([1, 6]))
	await get_tree().physics_frame
	if not is_instance_valid(target) or own.get_held_target() == target:
		return
	var option = _calls.pick(["", "", "use", "work"])
	var text = own.explain(target)
	var says_yes = (
		('can be used with the option "%s"' % option if option else "can be taken") in text
	)
	if option:
		_calls.ask(own, "request_interaction_with", [target, option])
	else:
		_calls.ask(own, "request_grab_target", [target])
	var answer = await own.action_completed
	own.release_interaction()
	_counts["explained_yes" if says_yes else "explained_no"] += 1
	expect_eq(answer[2], says_yes, "%s %s, reason %d (%s)" % [text, option, answer[3], _where])


func _let_go_of_everything():
	for own in _own_hands():
		own.cancel_grip()
		own.cancel_use()
	await seconds(0.6 if mode == "host" else 0.1)
	var level = stage.server.level
	var claimed = InteractionSystem.get_claimed_targets(level)
	expect(claimed.all(_is_stowed), "only stowed items to be claimed: %s (%s)" % [claimed, _where])
	InteractionSystem.reset_all(level)
	await seconds(1.5 if mode == "host" else 0.1)
	_expect_answered()


func _is_stowed(target):
	var part = Arena.part(target, "ManipulationNode")
	return part != null and part.is_stowed()


func _expect_each_item_in_one_place():
	for machine in stage.machines:
		var inventories = machine.level.find_children("*", "InteractionInventory", true, false)
		for key in _arena.keys:
			var item = _arena.node(key, machine)
			var part = Arena.part(item, "ManipulationNode")
			if part and item.is_inside_tree():
				var slots = inventories.filter(func(one): return one.find_slot(item) >= 0).size()
				var expected = [1] if part.is_stowed() else [0, 1] if part.is_held() else [0]
				expect(
					slots in expected,
					"%s to have %s slots, not %d (%s)" % [key, expected, slots, _where]
				)
				_counts.stowed += int(part.is_stowed())


## Saves, loads into a fresh level, and has one client join that late.
func _expect_saved_whole():
	_where += ", saved"
	for own in _own_hands():
		# Its item is held at the last place where it could be, which a fresh level cannot know.
		var arm = own.global_position.distance_to(own.find_pawn().global_position)
		if not own.is_hand_in_sight() or arm > 5.0:
			stage.copy(own, stage.server).cancel_grip()

	var copied = {}
	for key in _arena.spawned:
		var copy = _arena.node(key, stage.server)
		if copy and copy.scene_file_path:
			copied[key] = stage.server.level.get_path_to(copy)
			# It comes back with the profile and the grip points of its scene file.
			Arena.part(copy, "ManipulationNode").cancel_all_grips()
		elif copy:
			stage.machines.map(func(machine): _arena.node(key, machine).free())
	var data = InteractionSystem.save_state(stage.server.level)
	var poses = _list_player_nodes().map(func(node): return node.global_transform)
	for form in SaveCase.stored_forms(data):
		stage.reload()
		_arena.find_nodes()
		_upheavals.seat_players()
		var nodes = _list_player_nodes()
		for index in nodes.size():
			nodes[index].global_transform = poses[index]
		expect_eq(InteractionSystem.load_state(stage.server.level, form), OK, _where)
		var again = InteractionSystem.save_state(stage.server.level)
		expect_eq(SaveCase.difference(again, data), "", "the second save (%s)" % _where)
	if mode == "host":
		await _upheavals.join_afresh(stage.machines[-1])
	await seconds(1.5 if mode == "host" else 0.1)
	_arena.find_copies(copied)
	await _expect_agreement()
	_expect_each_item_in_one_place()


func _list_player_nodes():
	var all = []
	for machine in stage.machines:
		for player in stage.machines.size():
			all += [_arena.node("pawn%d" % player, machine)] + _arena.hands(player, machine)
	return all


func _expect_as_authored():
	for key in _arena.keys:
		var body = _arena.node(key, stage.server)
		var is_loose = body is RigidBody3D and key not in Arena.HANDLES
		if is_loose and not Arena.part(body, "ManipulationNode").is_attached():
			var what = "%s (%s)" % [key, _where]
			expect_eq(SETTINGS.map(body.get), _authored[key.get_slice(" ", 0)], what)
			expect(
				key in _arena.spawned or body.freeze == (key == "bow"), "its own freeze: " + what
			)


func _expect_agreement():
	# Physics goes on, and the news of a spear that has just landed may be under way.
	var agrees = func(key, machine):
		var pair = [machine, stage.server].map(func(one): return _arena.node(key, one))
		var is_late = key == "ragdoll" and pair.all(func(one): return one and one.is_inside_tree())
		is_late = is_late and _locate(pair[0]).distance_to(_locate(pair[1])) > 0.02
		return not is_late and _describe(key, machine) == _describe(key, stage.server)
	for frame in 30:
		if stage.machines.all(func(machine): return _arena.keys.all(agrees.bind(machine))):
			break
		await frames()
	for machine in stage.machines.slice(1):
		for key in _arena.keys:
			var what = "%s on a client (%s)" % [key, _where]
			var truth = _arena.node(key, stage.server)
			expect_eq(_describe(key, machine), _describe(key, stage.server), what)
			if truth and _arena.node(key, machine) and _is_still(truth):
				expect_near(_locate(_arena.node(key, machine)), _locate(truth), 0.02, what)


func _locate(target):
	return (target.get_child(0) if target is PhysicalBoneSimulator3D else target).global_position


func _is_still(target):
	var item = Arena.part(target, "ManipulationNode")
	if target is PhysicalBoneSimulator3D:
		var hips = target.get_child(0).get_rid()
		var sleeps = PhysicsServer3D.body_get_state(hips, PhysicsServer3D.BODY_STATE_SLEEPING)
		return target.is_simulating_physics() and sleeps
	if not item or target is not RigidBody3D:
		return true
	var is_loose = not item.is_attached() and not item.is_held() and not item.is_stowed()
	return is_loose and (target.sleeping or target.freeze)


func _describe(key, machine):
	var target = _arena.node(key, machine)
	if not target or not target.is_inside_tree():
		return []
	var facts = [target.visible]
	var path_to = func(node): return machine.level.get_path_to(node) if node else null
	for part in Arena.components(target):
		for getter in ["get_occupant", "get_nocked_arrow", "get_primary_hand", "get_user"]:
			if part.has_method(getter):
				facts += [getter, path_to.call(part.call(getter))]
		for getter in [
			"is_attached",
			"is_externally_driven",
			"is_embedded",
			"is_stowed",
			"get_hand_count",
			"is_down"
		]:
			if part.has_method(getter):
				facts += [getter, part.call(getter)]
		if part is ManipulationNode:
			facts += [
				snappedf(part.get_handle_value(), 0.01), snappedf(part.get_scale_factor(), 0.01)
			]
		if part is InteractionInventory:
			facts += range(3).map(part.get_item).map(path_to)
		facts += ["state", "shared_values", "enabled", "grab_enabled", "locked", "health"].map(
			part.get
		)
	return facts
