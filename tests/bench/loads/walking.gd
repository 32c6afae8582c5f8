extends BenchLoad
## A player who paces to and fro on a floor, facing a crate or nothing. By itself this is the
## baseline, and the loads of the ready-made players extend it. A control has no player.

enum Activity { IDLE, FOCUSING, HOLDING }

const WALKER := preload("../props/walker.tscn")
const EYES := Vector3(0.0, 1.6, 0.0)
const TICKS_EACH_WAY := 6
## By then the hand has found the crate.
const TICK_TO_GRAB := 24

var activity: Activity
var player: CharacterBody3D
var crate: RigidBody3D

var _ticks := 0
var _direction := 0
## The player's, from [method begin] on.
var _distance := 0.0
var _last_position := Vector3.ZERO


func _init(its_activity: Activity) -> void:
	activity = its_activity


func _ready() -> void:
	add_child(Stage.LEVEL.instantiate())
	var place := Vector3.BACK * 10.0 + EYES if activity == Activity.IDLE else _get_crate_position()
	crate = add_crate(not is_control and _get_scene() != WALKER, place)
	if not is_control:
		player = _get_scene().instantiate()
		add_child(player)


func _exit_tree() -> void:
	_walk(0)


func _physics_process(_delta: float) -> void:
	if _ticks % TICKS_EACH_WAY == 0:
		_direction = -1 if _direction > 0 else 1
		if player:
			_distance += player.position.distance_to(_last_position)
			_last_position = player.position
		_walk(_direction)
	_ticks += 1
	if _ticks == TICK_TO_GRAB and activity == Activity.HOLDING and player:
		_grab()


func begin() -> void:
	_distance = 0.0


func is_done() -> bool:
	return _distance > 1.0 and player.is_on_floor() and _is_active()


## Whether [param hand] is doing with the crate what [member activity] says.
func is_hand_active(hand: InteractorNode) -> bool:
	if activity == Activity.HOLDING:
		return hand.get_held_target() == crate
	var focus := crate if activity == Activity.FOCUSING else null
	return hand.can_focus_new_target() and hand.get_focused_target() == focus


## Holds one of two actions down, or neither if [param direction] is 0.
func press(direction: int, forward: StringName, back: StringName) -> void:
	Input.action_release(forward)
	Input.action_release(back)
	if direction != 0:
		Input.action_press(forward if direction > 0 else back)


func _get_scene() -> PackedScene:
	return WALKER


func _get_crate_position() -> Vector3:
	return EYES + Vector3.FORWARD * 1.5


## 1 is forward, -1 back, and 0 stops.
func _walk(direction: int) -> void:
	press(direction, &"ui_up", &"ui_down")


func _grab() -> void:
	pass


func _is_active() -> bool:
	return player.seen == (null if activity == Activity.IDLE else crate)
