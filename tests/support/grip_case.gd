class_name GripCase
extends PlayCase
## A [PlayCase] for tests that measure how an item moves in the hands, wherever it is mounted.
##
## Places and poses are in the level's frame, so that one test body serves every [member mount].

const DIRECT := ManipulationProfile.MOVEMENT_DIRECT
const PHYSICS := ManipulationProfile.MOVEMENT_PHYSICS

## Midway between the palms of [method add_hands].
const MIDDLE := Vector3(0, 1.2, -0.8)
const HALF_SPAN := Vector3(0.2, 0, 0)
const BAR := Vector3(0.6, 0.1, 0.1)
const TRACKING_NOISE := 0.001

## What items hang under: "level"; "tilted", a turned and scaled parent; "swaying", a parent that
## moves while its item is held; "far", a level 1 km out; or "riding", a level that travels.
var mount := "level"
var left: InteractorNode
var right: InteractorNode

var _shelf: Node3D
var _sway := 0.0
var _random := RandomNumberGenerator.new()


## Variants that try some mounts [param offline] and others as a [param client].
static func on_mounts(offline: Array, client: Array) -> Array:
	return (
		combine({mode = ["offline"], mount = offline})
		+ combine({mode = ["client"], mount = client})
	)


func before_each() -> void:
	_random.seed = 1
	await super()
	_shelf = stage.place(func(): return Node3D.new(), stage.local.level)
	if mount == "tilted":
		var tilt := Basis.from_euler(Vector3(0.4, 2.0, -0.7)).scaled(Vector3.ONE * 2.0)
		configure(_shelf, {transform = Transform3D(tilt, Vector3(3, 1, -2))})
	elif mount == "far":
		configure(stage.local.level, {position = Vector3(1000, 0, -1000)})


func _physics_process(delta: float) -> void:
	if mount == "riding" and _shelf:
		for machine in stage.machines:
			machine.level.position += Vector3(3, 0, -4) * delta
	elif mount == "swaying" and _shelf and _is_anything_held():
		_sway += delta
		for copy: Node3D in copies(_shelf):
			copy.transform = Transform3D(Basis(Vector3.UP, _sway), Vector3.RIGHT * sin(2.0 * _sway))


## Mounts a crate whose [code]size[/code] is in metres, without waiting for it to settle.
## Only a frozen one inherits its parent's scale, because Godot cannot simulate a scaled body.
func place_item(at: Vector3, profile := {}, settings := {}) -> Prop:
	var local := _shelf.transform.affine_inverse() * Transform3D(Basis(), at)
	var size: Vector3 = settings.get("size", Vector3.ONE * 0.2)
	if settings.get("freeze", false):
		local = local.orthonormalized()
		size /= _shelf.scale.x
	var placement := {transform = local, size = size}
	return stage.place(CRATE, _shelf, with_profile(profile).merged(placement).merged(settings))


func add_item(at: Vector3, profile := {}, settings := {}) -> Prop:
	var item := place_item(at, profile, settings)
	await settle()
	return item


## Mounts a crate and has a hand take it.
func hold_item(at: Vector3, profile := {}, settings := {}, by := hand) -> Prop:
	var item := await add_item(at, profile, settings)
	expect_answer(await grab(item, by), ACCEPTED)
	return item


## Gives the player the near hands [member left] and [member right].
func add_hands(middle := MIDDLE, half_span := HALF_SPAN) -> void:
	left = _place_hand(middle - half_span, InteractionSystem.HAND_LEFT)
	right = _place_hand(middle + half_span, InteractionSystem.HAND_RIGHT)
	await settle()


## Mounts a bar at [constant MIDDLE], and takes it with [member left] and then [member right].
func hold_bar(profile := {}, settings := {}) -> Prop:
	var bar := await hold_item(MIDDLE, profile, settings.merged({size = BAR}), left)
	expect_answer(await grab(bar, right), ACCEPTED)
	return bar


## Moves each node of [param goals] smoothly to its position there, and lets everyone see that.
func glide(goals: Dictionary, duration := 0.25) -> void:
	var tween := create_tween().set_parallel().set_trans(Tween.TRANS_SINE)
	for node: Node3D in goals:
		tween.tween_property(node, "position", goals[node], duration)
	await tween.finished
	await settle()


## Connects one more machine, and gives it the half second in which it must catch up.
func join_late() -> Machine:
	if not stage.local.is_online():
		stage.host()
	var late := await add_client()
	await seconds(0.5)
	return late


## Where [param node] is in its machine's level, without scale.
func pose_of(node: Node3D) -> Transform3D:
	var level := stage.machine_of(node).level
	return node.global_transform.translated(-level.position).orthonormalized()


## Checks that every machine shows [param node] at a [Vector3] or [Transform3D] of its level.
func expect_posed(node: Node3D, place: Variant, tolerance := 0.002) -> void:
	for copy: Node3D in copies(node):
		var pose := pose_of(copy)
		expect_near(pose.origin if place is Vector3 else pose, place, tolerance, copy.get_path())


## Checks that every machine has [param item] in exactly these [param hands], primary first.
func expect_hands(item: Prop, hands: Array) -> void:
	for machine in stage.get_audience():
		var its_hands := hands.map(stage.copy.bind(machine))
		var manipulation: ManipulationNode = stage.copy(item, machine).manipulation
		var roles := [manipulation.get_primary_hand(), manipulation.get_secondary_hand()]
		expect_eq(manipulation.get_hands(), its_hands, "hands on peer %d" % machine.id)
		expect_eq(roles, (its_hands + [null, null]).slice(0, 2), "roles on peer %d" % machine.id)


## Checks a figure that the addon promises, and prints it under [code]--verbose[/code].
func expect_figure(what: String, actual: float, limit: float) -> void:
	if "--verbose" in OS.get_cmdline_user_args():
		print("      %s: %.3f (limit %s)" % [what, actual, limit])
	expect_less(actual, limit, what)


## A tracker's error in one sample.
func noise() -> Vector3:
	return Vector3(_random.randfn(), _random.randfn(), _random.randfn()) * TRACKING_NOISE


func millimetres_between(a: Transform3D, b: Transform3D) -> float:
	return 1000.0 * gap(a.origin, b.origin)


func degrees_between(a: Transform3D, b: Transform3D) -> float:
	# Quaternion.angle_to() cannot resolve a tenth of a degree.
	var turn := (a.basis.inverse() * b.basis).get_rotation_quaternion()
	return rad_to_deg(2.0 * atan2(Vector3(turn.x, turn.y, turn.z).length(), absf(turn.w)))


func _place_hand(at: Vector3, side: int) -> InteractorNode:
	var settings := {position = at, hand = side, search_mode = InteractorNode.SEARCH_NEAR}
	return stage.place(func(): return InteractorNode.new(), pawn, settings)


func _is_anything_held() -> bool:
	return not InteractionSystem.get_claimed_targets(stage.server.level).is_empty()
