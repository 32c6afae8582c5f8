extends PlayCase
## A held item is exactly in its owner's hand on every drawn frame, also on those between ticks.

const FRAMES := 90
const TOLERANCE := 0.0001

## "plain" or "interpolated".
var physics: String
var crate: Prop
var grip: Transform3D


## Calls a function on every frame or tick, as a game's player script would.
class Mover:
	extends Node

	var each_frame := func(_delta): pass
	var each_tick := func(_delta): pass

	func _process(delta):
		each_frame.call(delta)

	func _physics_process(delta):
		each_tick.call(delta)


func variants():
	return combine({mode = ["offline", "client"], physics = ["plain", "interpolated"]})


func before_each():
	get_tree().physics_interpolation = physics == "interpolated"
	await super()
	crate = await hold_crate(AHEAD, {rotation = Vector3(0.2, 0.4, 0.6)})
	grip = in_palm(crate)


func after_each():
	super()
	get_tree().physics_interpolation = false


func test_while_the_pawn_walks_in_physics_ticks():
	_add_mover({each_tick = _walk})
	await _expect_in_hand()


func test_while_the_camera_turns_on_every_frame():
	_free_the_camera()
	_add_mover({each_frame = _look})
	await _expect_in_hand()


func test_while_walking_and_looking_at_once():
	_free_the_camera()
	_add_mover({each_tick = _walk, each_frame = _look})
	await _expect_in_hand()


func test_when_the_camera_moves_late_in_the_frame():
	_free_the_camera()
	_add_mover({each_frame = _look, process_priority = 500})
	await _expect_in_hand()


func test_while_a_tween_turns_the_camera():
	_free_the_camera()
	pawn.create_tween().tween_property(pawn.camera, "rotation:y", 3.0, 2.0)
	await _expect_in_hand()


func test_while_the_items_parent_moves():
	var level = stage.local.level
	_add_mover({each_tick = func(delta): level.position.x += 5.0 * delta})
	await _expect_in_hand()


func test_across_a_teleport():
	var teleport = func(_delta):
		if Engine.get_physics_frames() % 20 == 0:
			pawn.position.x += 10.0
			pawn.reset_physics_interpolation()
	_add_mover({each_tick = teleport})
	await _expect_in_hand()


func test_a_released_item_is_never_drawn_anywhere_else():
	pawn.position.x = 10.0
	await settle()
	var held_at = crate.global_transform
	hand.request_release()
	for frame in 45:
		await end_of_frame()
		expect_near(crate.get_global_transform_interpolated(), held_at, 0.002)
		await frames()


func _expect_in_hand():
	var first_tick = Engine.get_physics_frames()
	var start = hand.global_transform
	var worst = 0.0
	for frame in FRAMES:
		await end_of_frame()
		var drawn_hand = hand.get_global_transform_interpolated()
		worst = maxf(worst, gap(crate.get_global_transform_interpolated(), drawn_hand * grip))
		await frames()
	expect_less(worst, TOLERANCE, "largest gap")
	expect_more(gap(hand.global_transform, start), 0.5, "the hand's travel")
	expect_near(Engine.get_physics_frames() - first_tick, 60, 1, "ticks at --fixed-fps 90")
	expect_held(crate)


func _add_mover(settings):
	var mover = Mover.new()
	Stage.apply(mover, settings)
	pawn.add_child(mover)


## Godot's advice for a camera that is turned outside the physics tick.
func _free_the_camera():
	pawn.camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _walk(delta):
	pawn.position.x += 5.0 * delta
	pawn.rotation.y += delta


func _look(delta):
	pawn.camera.rotation.y += 3.0 * delta
