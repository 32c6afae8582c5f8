class_name HandleCase
extends MountCase
## A [MountCase] with wheels and drawers, and a near hand, [member palm], to work them.

## Where a hand holds a wheel and a drawer that are at rest, from the base.
const RIM := Vector3(0.2, 0, 0.08)
const KNOB := Vector3(0, 0, 0.12)
const WHEEL_AXIS := Vector3.FORWARD
const TURN_STEP := deg_to_rad(12.0)
const ANGLE_TOLERANCE := deg_to_rad(0.1)
const DISTANCE_TOLERANCE := 0.001

var palm: InteractorNode


func before_each() -> void:
	await super()
	var near := {position = on_base(KNOB), search_mode = InteractorNode.SEARCH_NEAR}
	palm = stage.place(func(): return InteractorNode.new(), pawn, near)


## Settings that make a prop a wheel, which faces the player and turns clockwise.
func as_wheel(profile := {}) -> Dictionary:
	var rotary := {constraint = ManipulationProfile.CONSTRAINT_ROTARY, maximum_hands = 1}
	return with_profile(profile.merged(rotary)).merged({size = Vector3(0.6, 0.6, 0.04)})


## Settings that make a prop a drawer, which opens towards the player.
func as_drawer(profile := {}) -> Dictionary:
	var linear := {
		constraint = ManipulationProfile.CONSTRAINT_LINEAR,
		constraint_axis = Vector3.BACK,
		maximum_hands = 1,
	}
	return with_profile(profile.merged(linear)).merged({size = Vector3(0.3, 0.1, 0.1)})


## Mounts a rigid body with weight, which only being a handle keeps from falling.
func add_handle(settings: Dictionary, parent: Node = base) -> Prop:
	var handle := stage.place(CRATE, parent, settings.merged({gravity_scale = 1.0}))
	await settle()
	return handle


func hold_wheel(profile := {}) -> Prop:
	palm.position = on_base(RIM)
	var wheel := await add_handle(as_wheel(profile))
	expect_answer(await grab(wheel, palm), ACCEPTED)
	return wheel


func hold_drawer(profile := {}) -> Prop:
	var drawer := await add_handle(as_drawer(profile))
	expect_answer(await grab(drawer, palm), ACCEPTED)
	return drawer


## Carries the palm round the wheel's axis, and returns in the frame of its last step.
func swing(degrees: float) -> void:
	var steps := ceili(absf(deg_to_rad(degrees)) / TURN_STEP)
	var start := base.transform.orthonormalized().inverse() * palm.position
	for step in steps:
		await frames()
		var angle := deg_to_rad(degrees) * (step + 1) / steps
		palm.position = on_base(start.rotated(WHEEL_AXIS, angle))


func turn(degrees: float) -> void:
	await swing(degrees)
	await settle()


## Moves the palm this far in the direction in which a drawer opens.
func pull(distance: float) -> void:
	await move_hand(palm.position + base.basis.z.normalized() * distance, palm)


## The largest error of a wheel on any machine, in its value or its pose, in radians.
func angle_error(wheel: Prop, degrees: float) -> float:
	var angle := deg_to_rad(degrees)
	var worst := 0.0
	for copy: Prop in copies(wheel):
		var pose := Transform3D(copy.basis)
		worst = maxf(worst, gap(copy.manipulation.get_handle_value(), angle))
		worst = maxf(worst, gap(pose, Transform3D(Basis(WHEEL_AXIS, angle))))
	return worst


## The largest error of a drawer on any machine, in its value or its pose, in metres.
func distance_error(drawer: Prop, distance: float, rest := Vector3.ZERO) -> float:
	var worst := 0.0
	for copy: Prop in copies(drawer):
		var parent_scale: float = copy.get_parent().global_basis.get_scale().x
		var pose := Transform3D(copy.basis, (copy.position - rest) * parent_scale)
		worst = maxf(worst, gap(copy.manipulation.get_handle_value(), distance))
		worst = maxf(worst, gap(pose, Transform3D(Basis(), Vector3.BACK * distance)))
	return worst


func expect_turned(wheel: Prop, degrees: float) -> void:
	var what := "the error at %s degrees (%s)" % [degrees, _describe(wheel)]
	expect_less(angle_error(wheel, degrees), ANGLE_TOLERANCE, what)


func expect_open(drawer: Prop, distance: float, rest := Vector3.ZERO) -> void:
	var what := "the error at %s m (%s)" % [distance, _describe(drawer)]
	expect_less(distance_error(drawer, distance, rest), DISTANCE_TOLERANCE, what)


func _describe(handle: Prop) -> String:
	var values := copies(handle.manipulation).map(func(copy): return copy.get_handle_value())
	return "values %s" % [values]
