class_name ThrowCase
extends GripCase
## A [GripCase] in which a tracked hand swings a ball and throws it.
##
## A motion is a function from seconds to the hand's transform in its pawn.

const SHOULDER := Vector3(0.6, 1.4, -0.4)
const ARM := 0.6
const ARC := deg_to_rad(120.0)
const ARC_TIME := 0.4
## A minimum-jerk motion peaks halfway, at 15/8 of its mean speed.
const PEAK_VELOCITY := Vector3.FORWARD * ARM * ARC / ARC_TIME * 15.0 / 8.0
## With fewer, the median tells more of the noise than of the estimate.
const TRIALS := 21

## Physics ticks a second.
var rate := 60
## Whether the hand moves on every "tick", or on every drawn "frame" as a headset's does.
var clock := "tick"
var ball: Prop
var endings: Recorder


func before_each() -> void:
	Engine.physics_ticks_per_second = rate
	await super()
	right = await add_near_hand(SHOULDER)


func after_each() -> void:
	super()
	Engine.physics_ticks_per_second = 60


func add_ball(profile := {}, settings := {}) -> void:
	ball = await add_item(SHOULDER, profile, settings.merged({size = Vector3.ONE * 0.1}))
	endings = watch(server(ball).manipulation.grip_ended)


## An overarm swing.
func arc(time: float) -> Transform3D:
	var s := clampf(time / ARC_TIME, 0.0, 1.0)
	var progress := s * s * s * (10.0 - 15.0 * s + 6.0 * s * s)
	var turn := Basis(Vector3.RIGHT, ARC * (0.5 - progress))
	return Transform3D(turn, SHOULDER + turn * Vector3.UP * ARM)


func shaky_arc(time: float) -> Transform3D:
	return arc(time).translated(noise())


## From rest to 8 m/s in 0.2 s, and still gaining.
func punch(time: float) -> Transform3D:
	return Transform3D(Basis(), SHOULDER + Vector3.FORWARD * 20.0 * time * time)


## Takes the ball, makes [param motion] for [param duration], and returns the thrown velocity.
func pitch(motion: Callable, duration: float) -> Vector3:
	await take_ball(motion.call(0.0))
	await swing(motion, duration)
	return await let_fly()


## Puts the hand at [param pose], with the ball in it at [param offset].
func take_ball(pose: Transform3D, offset := Vector3.ZERO) -> void:
	right.transform = pose
	server(ball).global_transform = right.global_transform.translated_local(offset)
	server(ball).linear_velocity = Vector3.ZERO
	server(ball).angular_velocity = Vector3.ZERO
	await frames(2)
	expect_answer(await grab(ball, right), ACCEPTED)


## Samples [param motion] on the [member clock], so that the last sample is at [param duration].
func swing(motion: Callable, duration: float) -> void:
	var ticks := clock == "tick"
	var step := 1.0 / Engine.physics_ticks_per_second if ticks else get_process_delta_time()
	for remaining in range(ceili(duration / step), -1, -1):
		await (get_tree().physics_frame if ticks else get_tree().process_frame)
		right.transform = motion.call(maxf(duration - remaining * step, 0.0))


func let_fly() -> Vector3:
	var before := endings.count
	right.request_throw()
	await until(func(): return endings.count > before and not right.get_held_target())
	expect_eq(endings.last("reason"), InteractionSystem.RELEASE_RELEASED, "ending")
	return endings.last("linear")


## Checks the median error of noisy swings that are let go [param lateness] after their peak.
func expect_true_throws(lateness: float) -> void:
	var speed_errors := []
	var angle_errors := []
	for trial in TRIALS:
		var velocity := await pitch(shaky_arc, ARC_TIME / 2.0 + lateness)
		speed_errors.append(100.0 * absf(velocity.length() / PEAK_VELOCITY.length() - 1.0))
		angle_errors.append(rad_to_deg(velocity.angle_to(PEAK_VELOCITY)))
	expect_figure("throw, median speed error, %", _median(speed_errors), 3.0)
	expect_figure("throw, median direction error, degrees", _median(angle_errors), 3.0)


## Checks that a noisy hand which ended its swing [param pause] ago only puts the ball down.
func expect_put_down(pause: float) -> void:
	var fastest := 0.0
	for trial in 3:
		fastest = maxf(fastest, (await pitch(shaky_arc, ARC_TIME + pause)).length())
	expect_figure("put down, m/s", fastest, 0.1)


func _median(values: Array) -> float:
	values.sort()
	return values[values.size() >> 1]
