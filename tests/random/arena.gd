extends RefCounted
## The level of the random test: one of everything, and a player for each machine.
##
## A thing is known by its key, as it may be moved, renamed or out of the tree.

const SCENES := "res://addons/interaction_system/scenes/"
const PROFILES := "res://addons/interaction_system/profiles/%s.tres"
const RAGDOLL := preload("../ui/ragdoll.tscn")
const COMPONENTS: Array[String] = [
	"Bow",
	"DestructibleNode",
	"Dock",
	"GrabTargetNode",
	"GripPoint",
	"ImpactNode",
	"InteractableNode",
	"InteractionClimbable",
	"InteractionInventory",
	"InteractionPushButton",
	"InteractorNode",
	"ManipulationNode",
	"SpearNode",
	"StrikeNode",
]
## The targets that take items, and that no hand can take or use.
const PLACES: Array[String] = ["dock", "chest"]
const SEATS: Array[Vector3] = [Vector3(0, 0, 2), Vector3(-2, 0, 2), Vector3(2, 0, 2)]
const SPRING := {movement = ManipulationProfile.MOVEMENT_SPRING}
const HANDLES: Array[String] = ["drawer", "hatch", "knob", "joystick"]
const CALM := {gravity_scale = 1.0, linear_damp = 3.0, angular_damp = 3.0}

## The keys of the targets, and of those among them that were added as copies.
var keys: Array[String] = []
var spawned: Array[String] = []

var _test: FurnishedCase
var _paths: Dictionary[String, NodePath] = {}
var _nodes := {}


func _init(test: FurnishedCase) -> void:
	_test = test
	var stage := test.stage
	var level := stage.local.level
	for index in stage.machines.size():
		var pawn := test.pawn if index == 0 else stage.place(test.PAWN, level)
		test.configure(pawn, {position = SEATS[index]})
		var near := {search_mode = InteractorNode.SEARCH_NEAR, distance_grab = true}
		test.place_node(InteractorNode, pawn, near.merged({position = Vector3(0.3, 1, -0.3)}))
		var cone := {search_mode = InteractorNode.SEARCH_CONE, nearby_radius = 2.0}
		test.place_node(InteractorNode, pawn, cone.merged({position = Vector3(-0.3, 1, -0.3)}))
		test.place_node(InteractionHighlight, pawn.hand)
		var pockets := {slot_count = 3, position = Vector3(0.3, 1, -0.3), capture_radius = 0.15}
		test.place_node(InteractionInventory, pawn, pockets)
		_name("pawn%d" % index, pawn)
	_name("wall", test.place_box(StaticBody3D, Vector3(0, 1.5, -2), Vector3(8, 3, 0.3)))
	test.place_box(StaticBody3D, Vector3(2, 0.8, 0), Vector3(1, 0.05, 1))
	_name("shelf", test.place_node(Node3D, level, {position = Vector3(1, 0, -1)}))
	_name("chunk", test.place_node(Node3D))
	_add_targets(stage, level, level.get_child(-1))


## Call after each machine has loaded the level.
func find_nodes() -> void:
	keys = keys.filter(func(key: String): return key not in spawned)
	spawned.clear()
	for machine in _test.stage.machines:
		_nodes[machine] = {}
		for key in _paths:
			_nodes[machine][key] = machine.level.get_node(_paths[key])


## Null if it has been freed, or is about to be.
func node(key: String, machine: Machine) -> Node:
	var found = _nodes[machine].get(key)
	return found if is_instance_valid(found) and not found.is_queued_for_deletion() else null


func key_of(wanted: Variant, machine: Machine) -> Variant:
	return _nodes[machine].find_key(wanted) if is_instance_valid(wanted) else null


## Takes over the copies that a save has made anew. Their scene file is all that they have.
func find_copies(paths: Dictionary) -> void:
	for key: String in paths:
		for machine in _test.stage.machines:
			add_copy(key, machine, machine.level.get_node_or_null(paths[key]))


func add_copy(key: String, machine: Machine, copy: Node) -> void:
	_nodes[machine][key] = copy
	if key not in keys:
		keys.append(key)
		spawned.append(key)


func hands(player: int, machine: Machine) -> Array[Node]:
	return node("pawn%d" % player, machine).find_children("*", "InteractorNode", true, false)


static func components(target: Node) -> Array[Node]:
	var all: Array[Node] = target.find_children("*", "", true, false)
	all.append(target)
	return all.filter(func(part: Node): return part.get_class() in COMPONENTS)


static func part(target: Node, type: String) -> Node:
	return target.find_children("*", type, false, false).pop_front() if target else null


func _add_targets(stage: Stage, level: Node, chunk: Node) -> void:
	var profiles := {
		crate = {allow_scaling = true, sharing = ManipulationProfile.SHARING_HAND_OVER},
		weight = _test.PHYSICS.merged({sharing = ManipulationProfile.SHARING_SHARED}),
		tray = {alignment = ManipulationProfile.ALIGNMENT_ALIGN, simulate_on_release = false},
		stone = {post_throw_behavior = 1, physics_disable_delay = 0.3},
		couch = SPRING.merged({sharing = ManipulationProfile.SHARING_SHARED, maximum_carriers = 2}),
		cart = SPRING.merged({rotation_mode = ManipulationProfile.ROTATION_UPRIGHT}),
	}
	for key: String in profiles:
		var settings := _test.with_profile(profiles[key]).merged(CALM)
		_target(key, stage.place(_test.GADGET, chunk if key == "stone" else level, settings), 0.15)
		stage.configure(_at(key), {"interactable.options": _make_options()})
	_test.place_node(StrikeNode, _at("crate"), {broadcast_events = true})
	_test.place_node(GripPoint, _at("crate"))
	var wide := {
		capture_radius = 0.4, alignment_tolerance = PI, required_group = &"interaction_arrow"
	}
	_target("dock", _test.place_node(Dock, chunk, wide.merged({return_on_drop = true})), 1.0)
	_test.configure(_at("dock"), {capture_by_aim = true})
	var roomy := {slot_count = 3, maximum_mass = 2.5, capture_radius = 0.4}
	_target("chest", _test.place_node(InteractionInventory, chunk, roomy), 1.0)
	_test.place_node(InteractionInventory, _at("tray"), {slot_count = 3})
	var drawer := _test.place_box(AnimatableBody3D, Vector3.ZERO, Vector3.ONE * 0.2, _test.SLIDES)
	_target("drawer", drawer, 1.0)
	_target("door", stage.place(_test.DOOR, chunk, {"interactable.options": _make_options()}), 1.5)
	var rope := _test.place_box(StaticBody3D, Vector3.ZERO, Vector3(0.05, 1, 0.05))
	_test.place_node(GrabTargetNode, rope)
	_target("rope", rope, 1.0)
	for key: String in ["bow", "arrow", "spear", "breakable_crate"]:
		var scene: PackedScene = load(SCENES + key + ".tscn")
		_target(key, stage.place(_make_quiet.bind(scene), level, CALM), 0.6)
	var swings := {constraint = ManipulationProfile.CONSTRAINT_ROTARY, maximum_hands = 1}
	swings.merge(_test.PHYSICS.merged({handle_break_distance = 1.0, handle_friction = 1.0}))
	_target("hatch", _test.place_box(RigidBody3D, Vector3.ZERO, Vector3.ONE * 0.3, swings), 0.4)
	var ragdoll := stage.place(RAGDOLL, level, {position = Vector3(3, 0.3, 1)})
	keys.append("ragdoll")
	_name("ragdoll", ragdoll.get_node("Skeleton/Simulator"))
	_add_targets_for_hands()


func _add_targets_for_hands() -> void:
	var stock := func(called: String): return {"manipulation.profile": load(PROFILES % called)}
	var gun := _test.place_box(RigidBody3D, Vector3.ZERO, Vector3(0.05, 0.1, 0.5), {})
	_test.configure(gun, stock.call("hand_tool").merged(CALM))
	var shaft := {shaft_length = 0.3, slide_along_shaft = true, symmetry = GripPoint.SYMMETRY_AXIS}
	_test.place_node(GripPoint, gun, shaft.merged({mirror_for_left_hand = true}))
	var pump := _test.place_box(
		AnimatableBody3D, Vector3(0, -0.1, -0.2), Vector3.ONE * 0.08, _test.SLIDES, gun
	)
	var point := _test.place_node(GripPoint, pump)
	_test.stage.call_on(point, func(copy): copy.drives_handle = copy.get_parent().manipulation)
	_test.place_node(SpearNode, gun, {position = Vector3.FORWARD * 0.25, embed_while_held = true})
	_place("gun", gun, Vector3(-1, 0.1, 1))
	for key: String in ["knob", "joystick"]:
		var control := _test.place_box(AnimatableBody3D, Vector3.ZERO, Vector3.ONE * 0.1, {})
		_test.configure(control, stock.call(key))
		_place(key, control, Vector3(keys.size() - 18, 1.2, 1))
	var keyhole := {capture_while_held = true, required_group = &"", alignment_tolerance = PI}
	_test.place_node(
		Dock, _at("knob"), keyhole.merged({position = Vector3.UP * 0.3, capture_radius = 0.3})
	)
	for key: String in ["button", "switch"]:
		var cap := _test.place_box(StaticBody3D, Vector3.ZERO, Vector3(0.4, 0.4, 0.05))
		_test.place_node(
			InteractionPushButton, cap, {toggle = key == "switch", broadcast_events = true}
		)
		_place(key, cap, Vector3(keys.size() - 20.5, 1.2, -1.7))
	var ladder := _test.place_box(StaticBody3D, Vector3.ZERO, Vector3(0.4, 2, 0.05))
	_test.place_node(InteractionClimbable, ladder)
	_place("ladder", ladder, Vector3(3, 1, -1.7))


func _target(key: String, target: Node3D, height: float) -> void:
	var place := Vector3(
		0.9 * (keys.size() % 6) - 3.0, height, 0.3 - 1.3 * floorf(keys.size() / 6.0)
	)
	_place(key, target, place)


func _place(key: String, target: Node3D, place: Vector3) -> void:
	_test.configure(target, {position = place})
	keys.append(key)
	_name(key, target)


func _name(key: String, named: Node) -> void:
	_paths[key] = _test.stage.local.level.get_path_to(named)


func _at(key: String) -> Node:
	return _test.stage.local.level.get_node(_paths[key])


## A sound or an effect would outlast the test. Only the server's calls may break a crate.
static func _make_quiet(scene: PackedScene) -> Node:
	var made := scene.instantiate()
	for impact: ImpactNode in made.find_children("*", "ImpactNode"):
		impact.hit_sound = null
	for health: DestructibleNode in made.find_children("*", "DestructibleNode"):
		health.destroy_effect = null
		health.process_mode = Node.PROCESS_MODE_DISABLED
	return made


static func _make_options() -> Array:
	var wait := InteractionWaitAbility.new()
	var shown := {predict_use = true, value_changes = {ammo = -1}, next_state = &"hot"}
	var all := [
		{id = &"use", cooldown = 0.2, allow_while_holding = true, event_tag = &"used"},
		{id = &"hold", use_time = 0.15, max_uses = 2, next_state = &"open"},
		{id = &"work", ability = wait, interruption = InteractionOption.INTERRUPT_ON_RELEASE},
		{id = &"fire", for_holder = true, repeat_while_down = true, cooldown = 0.1}.merged(shown),
		{id = &"reload", for_holder = true, ability = wait, next_values = {ammo = 3}},
	]
	return all.map(
		func(settings: Dictionary):
			var option := InteractionOption.new()
			Stage.apply(option, settings)
			return option
	)
