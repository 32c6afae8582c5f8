class_name Door
extends AnimatableBody3D
## A door that locks, and opens away from whoever uses it, with no networking code.
##
## The options of its InteractableNode hold every rule: which state, side and key each needs, and
## which state follows. This script only shows the state, on every peer and for late joiners.

const LOCKED := &"locked"
const CLOSED := &"closed"
const OPEN_INWARD := &"open_inward"
const OPEN_OUTWARD := &"open_outward"

@export_range(0.0, 180.0, 1.0, "radians_as_degrees") var open_angle := deg_to_rad(100.0)
@export_range(0.0, 3.0, 0.05, "suffix:s") var swing_time := 0.6

var _swing: Tween

@onready var interactable: InteractableNode = $InteractableNode
@onready var padlock: Node3D = $Padlock


## The reset button calls this, on the server.
func put_back() -> void:
	interactable.state = LOCKED


func _on_state_changed(state: StringName) -> void:
	padlock.visible = state == LOCKED
	var angle: float = {OPEN_INWARD: open_angle, OPEN_OUTWARD: -open_angle}.get(state, 0.0)
	if _swing:
		_swing.kill()
	_swing = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_swing.set_trans(Tween.TRANS_SINE)
	_swing.tween_property(self, ^"rotation:y", angle, swing_time)
