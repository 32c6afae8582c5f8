class_name Strongbox
extends StaticBody3D
## Open while its key is turned. Every peer knows the barrel's travel, so the lid needs no state.

const OPEN_ANGLE := deg_to_rad(-100.0)
const SWING_TIME := 0.5

var is_open := false

var _swing: Tween

@onready var lid: AnimatableBody3D = $Lid
@onready var keyhole: Dock = $Barrel/Keyhole
@onready var barrel: ManipulationNode = $Barrel/ManipulationNode


# Locked in, the key is a grip for the barrel, which does not turn without one.
func _on_occupant_changed(key: Node3D) -> void:
	if multiplayer.is_server():
		keyhole.locked = key != null
		barrel.grab_enabled = key != null


# A key that is let go upright can be drawn out.
func _on_grip_ended(
	_hand: InteractorNode, _last: bool, _reason: int, _linear: Vector3, _angular: Vector3
) -> void:
	if barrel.get_handle_value() < barrel.profile.maximum_angle / 2.0:
		keyhole.locked = false


func _on_handle_changed(_angle: float, fraction: float) -> void:
	if is_open == (fraction > 0.9):
		return
	is_open = not is_open
	if _swing:
		_swing.kill()
	_swing = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_swing.set_trans(Tween.TRANS_SINE)
	_swing.tween_property(lid, ^"rotation:x", OPEN_ANGLE if is_open else 0.0, SWING_TIME)
