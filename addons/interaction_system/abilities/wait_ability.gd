@icon("../icons/interaction_wait_ability.svg")
class_name InteractionWaitAbility
extends InteractionAbility
## Keeps a use running for a time, or until it is interrupted.
##
## The target is claimed meanwhile, and [member InteractionOption.next_state] is set at the end.
## The time stands still while the target is paused. It runs on the server.

## How long the use acts. Negative: until it is interrupted, as for a seat or a crank.
@export_range(-1.0, 60.0, 0.01, "or_greater", "suffix:s") var duration := 1.0:
	set(value):
		if is_nan(value):
			push_error("InteractionWaitAbility.duration must be a number, but got NAN.")
		else:
			duration = value


func _start(use: InteractionUse) -> void:
	if duration < 0.0:
		return
	var timer := use.interactable.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	timer.tween_callback(use.finish).set_delay(duration)
	use.data = timer


func _interrupt(use: InteractionUse) -> void:
	if use.data is Tween:
		(use.data as Tween).kill()
