class_name TourHeadset
extends Node
## Plays as a person in a headset would: everything it does is a pose or an input of a tracker.
##
## Poses are given in the world, and are those of the palms.

enum Hand { LEFT, RIGHT }

const EYES := Vector3(0.0, 1.6, 0.0)
## Where the hands wait, in the play area: close to the chest, and pointing at nothing.
const RESTING: Array[Vector3] = [Vector3(-0.25, 1.25, -0.25), Vector3(0.25, 1.25, -0.25)]
const RESTING_PITCH := deg_to_rad(70.0)
## Seconds after a press: longer than the server's minimum action interval.
const REACTION_TIME := 0.12
const MOVE_TIME := 0.25

var player: InteractionVRPlayer:
	set(value):
		player = value
		if _is_second:
			_take_over_controllers()
		rest()

var _is_second: bool
var _head := XRPositionalTracker.new()
var _controllers: Array[XRControllerTracker] = [
	XRControllerTracker.new(), XRControllerTracker.new()
]
# In the play area.
var _palms: Array[Transform3D] = [Transform3D(), Transform3D()]


## A second headset has controllers of its own. Every [XRCamera3D] follows the first one's head.
func _init(is_second := false) -> void:
	_is_second = is_second


func _enter_tree() -> void:
	_head.type = XRServer.TRACKER_HEAD
	_head.name = &"head"
	_controllers[Hand.LEFT].name = &"second_left_hand" if _is_second else &"left_hand"
	_controllers[Hand.LEFT].hand = XRPositionalTracker.TRACKER_HAND_LEFT
	_controllers[Hand.RIGHT].name = &"second_right_hand" if _is_second else &"right_hand"
	_controllers[Hand.RIGHT].hand = XRPositionalTracker.TRACKER_HAND_RIGHT
	for tracker: XRTracker in _list_trackers():
		XRServer.add_tracker(tracker)
	_set_pose(_head, Transform3D(Basis(), EYES))


func _exit_tree() -> void:
	for tracker: XRTracker in _list_trackers():
		XRServer.remove_tracker(tracker)


func wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


func get_palm(side: Hand) -> Transform3D:
	return player.origin.global_transform * _palms[side]


## Looks ahead, with both hands at the chest.
func rest() -> void:
	_set_pose(_head, Transform3D(Basis(), EYES))
	for side: Hand in Hand.values():
		_place(Transform3D(Basis(Vector3.RIGHT, RESTING_PITCH), RESTING[side]), side)


func look_at(point: Vector3) -> void:
	var line := player.origin.to_local(point) - EYES
	_set_pose(_head, Transform3D(Basis.looking_at(line), EYES))


func move(side: Hand, goal: Transform3D, seconds := MOVE_TIME) -> void:
	await _tween(side, goal, seconds).finished


func move_both(left: Transform3D, right: Transform3D, seconds := MOVE_TIME) -> void:
	_tween(Hand.LEFT, left, seconds)
	await _tween(Hand.RIGHT, right, seconds).finished


## Moves a hand along [param path], which gives a pose for each fraction from 0 to 1.
func follow(side: Hand, path: Callable, seconds: float) -> void:
	var to_play_area := player.origin.global_transform.affine_inverse()
	var step := func(fraction: float) -> void: _place(to_play_area * path.call(fraction), side)
	await create_tween().tween_method(step, 0.0, 1.0, seconds).finished


## Aims a hand at [param point] from where it is.
func point_at(side: Hand, point: Vector3) -> void:
	await move(side, get_palm(side).looking_at(point), REACTION_TIME)
	await wait(REACTION_TIME)


## Aims at a control that [param panel] shows, and pulls the trigger.
func click(side: Hand, panel: InteractionPanel, control: Control) -> void:
	await point_at(side, panel.pixel_to_world(control.get_global_rect().get_center()))
	await pull_trigger(side)


func set_grip(side: Hand, is_closed: bool) -> void:
	_controllers[side].set_input(&"grip", 1.0 if is_closed else 0.0)
	await wait(REACTION_TIME)


func pull_trigger(side: Hand, seconds := REACTION_TIME) -> void:
	_controllers[side].set_input(&"trigger", 1.0)
	await wait(seconds)
	_controllers[side].set_input(&"trigger", 0.0)
	await wait(REACTION_TIME)


func tap(side: Hand, button: StringName) -> void:
	for is_pressed: bool in [true, false]:
		_controllers[side].set_input(button, is_pressed)
		await wait(REACTION_TIME)


func _list_trackers() -> Array:
	return _controllers if _is_second else [_head] + _controllers


func _take_over_controllers() -> void:
	(player.left_hand.get_parent() as XRController3D).tracker = _controllers[Hand.LEFT].name
	(player.right_hand.get_parent() as XRController3D).tracker = _controllers[Hand.RIGHT].name


func _tween(side: Hand, goal: Transform3D, seconds: float) -> Tween:
	var tween := create_tween().set_trans(Tween.TRANS_SINE)
	var local_goal := player.origin.global_transform.affine_inverse() * goal
	tween.tween_method(_place.bind(side), _palms[side], local_goal, seconds)
	return tween


func _place(palm: Transform3D, side: Hand) -> void:
	_palms[side] = palm
	_set_pose(_controllers[side], palm)


func _set_pose(tracker: XRPositionalTracker, pose: Transform3D) -> void:
	var confidence := XRPose.XR_TRACKING_CONFIDENCE_HIGH
	tracker.set_pose(&"default", pose, Vector3.ZERO, Vector3.ZERO, confidence)
