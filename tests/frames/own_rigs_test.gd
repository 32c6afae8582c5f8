extends "res://xr/xr_case.gd"
## A still hand does not throw, however a game's own rig moves the body and the play area.

const NECK := Vector3(0, -0.1, 0.1)

var _head := Transform3D(Basis(), Vector3(0, 1.6, 0))
var _is_character_centric := false


# As Godot's character-centric demo: in each tick the body turns and walks after the head, and the
# play area is turned and moved back by as much.
func _physics_process(_delta):
	if not _is_character_centric:
		return
	var facing = (origin.transform * _head).basis.z
	var angle = atan2(facing.x, facing.z)
	pawn.rotate_y(angle)
	origin.transform = Transform3D().rotated(Vector3.UP, -angle) * origin.transform
	var before = pawn.global_position
	pawn.global_position += (origin.global_transform * _head * NECK - before).slide(Vector3.UP)
	origin.global_position -= pawn.global_position - before


func test_while_a_character_centric_body_follows_the_head():
	_is_character_centric = true
	# Each lets go at another point between two ticks.
	for duration in [0.3, 0.311, 0.322] if mode == "offline" else [0.3]:
		var ball = await hold_ball()
		var turn = func(time): _head.basis = Basis(Vector3.UP, 3.0 * time - 0.5)
		await during(duration, turn)
		controller.grip(0.0)
		await during(0.05, func(time): turn.call(duration + time))
		await _expect_no_throw(ball)


func test_after_a_snap_turn_or_a_teleport_that_is_not_announced():
	var jumps = [
		func(): pawn.rotate_y(PI / 4.0),
		func(): origin.rotate_y(PI / 12.0),
		func(): pawn.position.x += 3.0,
	]
	for jump in jumps:
		for wait in [0, 1, 3] if mode == "offline" else [1]:
			var ball = await hold_ball()
			jump.call()
			for frame in wait:
				await frames()
			controller.grip(0.0)
			await _expect_no_throw(ball)


func _expect_no_throw(ball):
	await settle()
	expect_eq(endings.all("reason"), [InteractionSystem.RELEASE_RELEASED], "endings")
	expect_less(endings.last("linear").length(), 0.1, "speed")
	server(ball).queue_free()
	await settle()
