extends Label3D
# Says over a hand what its trigger would do, and why a request was refused. The child of an
# InteractorNode. Not part of the public API.

const _REFUSAL_TIME := 2.5
const _REFUSAL_COLOR := Color(1.0, 0.6, 0.55)

var _refusal_left := 0.0

@onready var _hand: InteractorNode = get_parent()
@onready var _height := position.y


func _ready() -> void:
	_hand.action_completed.connect(_on_action_completed)


func _process(delta: float) -> void:
	_refusal_left -= delta
	text = _describe() if _hand.is_locally_controlled() else ""
	if text:
		modulate = _REFUSAL_COLOR if _refusal_left > 0.0 else Color.WHITE
		global_position = _hand.global_position + Vector3.UP * _height


func _describe() -> String:
	if _refusal_left > 0.0:
		return _hand.get_refusal_text()
	if _hand.get_use_phase() == InteractionSystem.PHASE_HOLDING:
		return "%s  %d%%" % [_name_of(_hand.get_used_option()), 100.0 * _hand.get_hold_progress()]
	var options := _hand.get_options()
	return "" if options.is_empty() else _name_of(options[0])


func _name_of(option: InteractionOption) -> String:
	return tr(option.text) if option and option.text else tr("Use")


func _on_action_completed(target: Node3D, _action: int, accepted: bool, reason: int) -> void:
	var is_quiet := accepted or not target or reason == InteractionSystem.REJECT_CANCELLED
	_refusal_left = 0.0 if is_quiet else _REFUSAL_TIME
