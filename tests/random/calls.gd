extends RefCounted
## Random calls of the public API, each one that a game may make without an error.
##
## A method that has no arguments and changes nothing is found by itself. Any other needs a line in
## one of the tables, or [method list_missing] names it.

const Arena := preload("arena.gd")
const GETTERS: Array[String] = ["get_", "is_", "has_", "can_", "find_", "validate_", "resolve_"]

## For the id of each hand, how many of its requests have no answer yet.
var unanswered: Dictionary[int, int] = {}

var _arena: Arena
var _stage: Stage
var _random: RandomNumberGenerator
var _getters: Dictionary[String, Array] = {}
## The key of the target that the call is about, and the machine that makes it.
var _key: String
var _machine: Machine


func _init(arena: Arena, stage: Stage, random: RandomNumberGenerator) -> void:
	_arena = arena
	_stage = stage
	_random = random
	for line in _list_methods():
		var method: String = line[1]
		if line[2].begins_with(")") and GETTERS.any(func(start): return method.begins_with(start)):
			_getters.get_or_add(line[0], []).append(method)


func list_missing() -> Array:
	var known: Dictionary = _for_hands(null).merged(_for_server(null)).merged(_for_system())
	# The arena has no ground that moves.
	known["teleport_ground"] = null
	var is_missing := func(line: Array):
		return line[1] not in known and line[1] not in _getters.get(line[0], [])
	return _list_methods().filter(is_missing).map(func(line): return line[0] + "." + line[1])


func pick(from: Array) -> Variant:
	return from[_random.randi() % from.size()]


func vector(size: float) -> Vector3:
	var between := func(): return _random.randf_range(-size, size)
	return Vector3(between.call(), between.call(), between.call())


func ask(hand: InteractorNode, method: String, arguments := []) -> void:
	unanswered[hand.get_instance_id()] = unanswered.get(hand.get_instance_id(), 0) + 1
	hand.callv(method, arguments)


## Points a hand at a target, or puts it there.
func reach(hand: InteractorNode, target: Node3D) -> void:
	var goal := target.global_position + vector(0.05)
	var pawn := hand.find_pawn()
	if pawn.position.distance_to(goal) > 2.5:
		pawn.position = Vector3(goal.x, 0, maxf(goal.z, -1.0) + 1.2)
		hand.notify_teleported()
	if hand.search_mode == InteractorNode.SEARCH_NEAR:
		hand.global_position = goal
	elif (goal - hand.global_position).slide(Vector3.UP).length() > 0.01:
		hand.look_at(goal)


## Returns the node and the method and its arguments, or nothing if the choice does not apply now.
func choose_for_player() -> Array:
	var player := _random.randi() % _stage.machines.size()
	var hand: InteractorNode = pick(_arena.hands(player, _choose_target(_stage.machines[player])))
	if not hand.is_inside_tree() or not hand.is_locally_controlled():
		return []
	if _target() and _target().is_inside_tree() and _random.randf() < 0.6:
		reach(hand, _target())
	var table := _for_hands(hand)
	var method: String = pick(table.keys() + ["request_grab_target", "request_interaction_with"])
	if method.begins_with("request_"):
		return [self, "ask", [hand, method, table[method]]]
	return [hand, method, table[method]]


func choose_for_server() -> Array:
	_choose_target(_stage.server)
	if not _target() or not _target().is_inside_tree():
		return []
	if _random.randf() < 0.15:
		var method: String = pick(_for_system().keys())
		var arguments = _for_system()[method]
		return [InteractionSystem, method, arguments] if arguments != null else []
	var pawn := _arena.node("pawn%d" % (_random.randi() % _stage.machines.size()), _machine)
	var part: Node = pick(Arena.components(_target() if _random.randf() < 0.7 else pawn))
	# The table is about the target itself, and not about a pump on it.
	if part is ManipulationNode and part.get_parent().get_parent() == _target():
		return [part, "set_handle_value", [_random.randf()]]
	var table := _for_server(part)
	var applies := func(method: String): return part.has_method(method) and table[method] != null
	var methods := table.keys().filter(applies)
	var chosen: String = pick(methods) if methods else ""
	return [part, chosen, table[chosen]] if chosen else []


func choose_getter() -> Array:
	_choose_target(pick(_stage.machines))
	var parts := _arena.hands(_random.randi() % _stage.machines.size(), _machine)
	var part: Node = pick(parts + (Arena.components(_target()) if _target() else parts))
	var is_refused := (
		part is ImpactNode and (_machine != _stage.server or not part.is_inside_tree())
	)
	var methods: Array = [] if is_refused else _getters.get(part.get_class(), [])
	return [part, pick(methods), []] if methods else []


func _for_hands(hand: InteractorNode) -> Dictionary:
	var option: StringName = pick([&"", &"use", &"hold", &"work", &"fire", &"reload", &"unknown"])
	var target := _target() if hand else null
	var spot := Transform3D(Basis(), (hand.global_position if hand else Vector3.UP) + vector(0.6))
	return {
		request_grab = [],
		request_grab_target = [target],
		request_interaction = [option],
		request_interaction_with = [target, option],
		request_release = [vector(4.0), vector(4.0)],
		request_throw = [],
		request_place = [spot],
		can_place = [spot],
		request_stow = [_random.randi_range(-1, 2)],
		request_equip = [_random.randi_range(0, 2)],
		request_assign_slot = [_random.randi_range(0, 2)],
		set_use_amount = [_random.randf()],
		set_pinch_point = [pick([null, null, vector(0.1)])],
		set_fingertip = [pick([null, vector(0.1)])],
		set_finger_pose = [pick([null, InteractionHandPose.new()])],
		get_held_options = [true],
		release_interaction = [],
		cancel_grip = [],
		cancel_use = [],
		clear_focus = [],
		refresh_focus = [],
		notify_teleported = [],
		set_tracking_valid = [_random.randf() < 0.85],
		push_held = [_random.randf_range(-0.3, 0.3)],
		move_held = [vector(0.2)],
		turn_held = [Vector3.UP, _random.randf()],
		scale_held = [_random.randf_range(0.7, 1.4)],
		can_grab = [target],
		can_use = [target],
		explain = [pick([target, null])],
		get_view = [target],
	}


## Null stands for a call that would be refused with an error.
func _for_server(part: Node) -> Dictionary:
	var item := Arena.part(_target(), "ManipulationNode") if part else null
	var is_handle := _key in Arena.HANDLES
	var is_stowed: bool = item != null and item.is_stowed()
	var is_portable: bool = item != null and not is_handle and _key != "ragdoll"
	var is_loose: bool = is_portable and not item.is_held() and not is_stowed
	# The tray rides on nothing, so that no loop can form.
	var surface := _present(pick(["wall", "pawn0", "tray"])) if part and _key != "tray" else null
	var other := _present(pick(_arena.keys)) if part else null
	var place := Transform3D(Basis(), Vector3(0, 1.2, 0) + vector(0.9))
	var is_on := _random.randf() < 0.8
	return {
		attach_to_surface = [surface] if is_loose and surface and _can_carry(surface) else null,
		set_free_simulation = [is_on, vector(3.0), vector(3.0)] if is_loose else null,
		launch = [vector(4.0) + Vector3.FORWARD * 10.0] if is_loose else null,
		set_handle_value = [_random.randf()] if is_handle else null,
		set_stick_value = [Vector2(place.origin.x, place.origin.z)] if _key == "joystick" else null,
		set_down = [is_on] if part is InteractionPushButton and part.toggle else null,
		set_external_driver =
		[pick([null, null, _present("shelf")])] if item and not is_stowed else null,
		set_external_pose = [place] if item and item.is_externally_driven() else null,
		set_home_transform = [place],
		reset_manipulation = [],
		cancel_all_grips = [],
		sync_transform = [],
		set_grab_enabled = [is_on],
		set_enabled = [is_on],
		set_locked = [not is_on],
		set_state = [pick([&"", &"open"])],
		get_use_count = [&"hold"],
		reset_uses = [],
		try_dock = [other],
		undock = [],
		try_nock = [other],
		cancel_nock = [],
		apply_impact_damage = [_random.randf() * 40.0, place.origin],
		set_shared_value =
		[pick([&"ammo", &"größe"]), pick([null, _random.randi(), _random.randf()])],
		get_shared_value = [&"ammo"],
		apply_recoil = [vector(0.05), vector(0.2)],
		give_item = [other],
		store = [other, _random.randi_range(-1, 2)],
		can_store = [other],
		eject = [_random.randi_range(0, 2)],
		find_slot = [other],
		get_item = [_random.randi_range(-1, 3)],
	}


func _for_system() -> Dictionary:
	var target := _target() if _machine else null
	var other := (
		_present(pick(_arena.keys.filter(func(key): return key not in Arena.PLACES)))
		if target
		else null
	)
	var pair = [target, other] if other and _key not in Arena.PLACES else null
	return {
		describe_rejection = [_random.randi_range(0, 13)],
		find_claimant = [target],
		find_hands = [target],
		find_linked_parent = [target],
		find_owning_pawn = [target],
		get_claimed_targets = [target],
		has_tag = [target, "Item"],
		is_claimed = [target],
		release_linked = pair,
		reserve_linked = pair,
		request_debug_command = [target, &"claims", func(_allowed, _text): pass],
		reset_all = [target] if _random.randf() < 0.3 else null,
		save_state =
		[pick([_stage.server.level, target])] if target and _arena.spawned.is_empty() else null,
		load_state = null,
	}


## Whether a surface is not put away, and is not in the target's own inventory.
func _can_carry(surface: Node3D) -> bool:
	return (
		surface.is_visible_in_tree() and not Arena.part(surface, "ManipulationNode")
		or _is_free(surface)
	)


func _is_free(item: Node3D) -> bool:
	var part := Arena.part(item, "ManipulationNode")
	return part != null and not InteractionSystem.is_claimed(item) and not part.is_attached()


func _choose_target(machine: Machine) -> Machine:
	_key = pick(_arena.keys)
	_machine = machine
	return machine


func _target() -> Node3D:
	return _arena.node(_key, _machine)


func _present(key: String) -> Node:
	var found := _arena.node(key, _machine)
	return found if found and found.is_inside_tree() else null


## The class, the name and the rest of each public method that is no virtual.
static func _list_methods() -> Array:
	var pattern := RegEx.create_from_string("(?m)^(\\w+): func ([a-z]\\w*)\\((.*)$")
	var lines := pattern.search_all(FileAccess.get_file_as_string("res://api/snapshot.txt"))
	var all := lines.map(func(line: RegExMatch): return Array(line.strings.slice(1)))
	return all.filter(func(line): return line[0] in Arena.COMPONENTS + ["InteractionSystem"])
