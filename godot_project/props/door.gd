class_name Door
extends AnimatableBody3D
## A door that works alone and online, late joiners included, with no networking code.
##
## The server decides in [code]interacted[/code] by setting the state, and every peer shows the
## result in [code]state_changed[/code].

const OPEN := &"open"
const CLOSED := &"closed"

@export_range(-180.0, 180.0, 1.0, "radians_as_degrees") var open_angle := deg_to_rad(100.0)
@export_range(0.0, 3.0, 0.05, "suffix:s") var swing_time := 0.6

var _swing: Tween

@onready var interactable: InteractableNode = $InteractableNode


func _on_interacted(_interactor: InteractorNode, _option: Resource) -> void:
	interactable.state = CLOSED if interactable.state == OPEN else OPEN


func _on_state_changed(state: StringName) -> void:
	set_meta(Hud.USE_TEXT, "Close the door" if state == OPEN else "Open the door")
	if _swing:
		_swing.kill()
	_swing = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_swing.set_trans(Tween.TRANS_SINE)
	_swing.tween_property(self, ^"rotation:y", open_angle if state == OPEN else 0.0, swing_time)
