class_name Ferry
extends AnimatableBody3D
## Crosses to the berth that its button's state names.
##
## The server moves it, and its MultiplayerSynchronizer shows that to the others. Nothing here
## knows of the passengers or the cargo.

const HOME := &"home"

## From the berth where it starts to the other, in its parent's axes.
@export var crossing := Vector3(5.4, 0.0, 0.0)
@export_range(0.1, 5.0, 0.1, "suffix:m/s") var top_speed := 2.0
## Gentle enough that stacked cargo stays up.
@export_range(0.1, 5.0, 0.1, "suffix:m/s²") var acceleration := 1.5

var _velocity := Vector3.ZERO

@onready var _button: InteractableNode = $InteractableNode
@onready var _home := position
# With sync_to_physics on, a new position reads back only after the next physics step.
@onready var _place := position


func _physics_process(delta: float) -> void:
	if not multiplayer.is_server():
		_place = position
		return
	var way := (_home if _button.state == HOME else _home + crossing) - _place
	# No faster than it can still stop from, with some braking to spare.
	var speed := minf(top_speed, sqrt(1.5 * acceleration * way.length()))
	_velocity = _velocity.move_toward((way / delta).limit_length(speed), acceleration * delta)
	if not _velocity.is_zero_approx():
		_place += _velocity * delta
		position = _place


## The reset button calls this, on the server.
func put_back() -> void:
	_button.state = HOME
	_jump_to(_home)


## The save desk calls this and the next, on the server. A save has the pose of no target but an
## item, yet it has every target's shared values.
func before_saving() -> void:
	_button.set_shared_value(&"position", _place)


func after_loading() -> void:
	_jump_to(_button.get_shared_value(&"position", _home))


func _jump_to(place: Vector3) -> void:
	_velocity = Vector3.ZERO
	_place = place
	var frame := get_parent_node_3d().global_transform
	InteractionSystem.teleport_ground(self, frame * Transform3D(basis, place))
