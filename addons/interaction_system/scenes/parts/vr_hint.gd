extends Label3D
# Says over a hand what its trigger would do, why a request was refused, and that an item is too
# heavy. The child of an InteractorNode. Not part of the public API.

const HeldOptions := preload("../../input/internal/held_options.gd")
const Parts := preload("../../ui/internal/parts.gd")
const Weight := preload("../../ui/internal/weight.gd")

const _REFUSAL_TIME := 2.5
const _REFUSAL_COLOR := Color(1.0, 0.6, 0.55)

var _refusal_left := 0.0
var _is_in_hold := false
var _held: ManipulationNode
var _first_option: InteractionOption

@onready var _hand: InteractorNode = get_parent()
@onready var _height := position.y


func _ready() -> void:
	_hand.action_completed.connect(_on_action_completed)
	_hand.use_started.connect(_on_use_started)
	_hand.held_target_changed.connect(_on_held_target_changed)
	_hand.options_changed.connect(_on_options_changed)
	_hand.hold_started.connect(_on_hold_changed.bind(true).unbind(2))
	_hand.hold_cleared.connect(_on_hold_changed.bind(false).unbind(2))
	_on_options_changed(_hand.get_options())


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_reword()


# It runs only while there is a text.
func _process(delta: float) -> void:
	if _refusal_left > 0.0 or _is_in_hold:
		_refusal_left -= delta
		_reword()
	else:
		_stay_above_hand()


func _reword() -> void:
	text = _describe()
	modulate = _REFUSAL_COLOR if _refusal_left > 0.0 else Color.WHITE
	set_process(not text.is_empty() or _refusal_left > 0.0)
	_stay_above_hand()


func _stay_above_hand() -> void:
	if get_text() and is_inside_tree():
		var place := _hand.get_global_position() + Vector3.UP * _height * XRServer.get_world_scale()
		if not place.is_equal_approx(get_global_position()):
			set_global_position(place)


func _describe() -> String:
	if _refusal_left > 0.0:
		return _hand.get_refusal_text() if _hand.is_locally_controlled() else ""
	if _is_in_hold and _hand.get_use_phase() == InteractionSystem.PHASE_HOLDING:
		return "%s  %d%%" % [_name_of(_hand.get_used_option()), 100.0 * _hand.get_hold_progress()]
	if _first_option:
		return _name_of(_first_option)
	return tr(Weight.describe(_held, _hand)) if is_instance_valid(_held) else ""


func _name_of(option: InteractionOption) -> String:
	return tr(option.text) if option and option.text else tr("Use")


func _on_action_completed(target: Node3D, _action: int, accepted: bool, reason: int) -> void:
	var is_quiet := accepted or not target or reason == InteractionSystem.REJECT_CANCELLED
	is_quiet = is_quiet or HeldOptions.is_early_repeat(_hand, target, reason)
	_refusal_left = 0.0 if is_quiet else _REFUSAL_TIME
	_reword()


# A press that was refused during a reload has gone on to fire.
func _on_use_started(_target: Node3D, option: InteractionOption) -> void:
	if _refusal_left > 0.0 and option and option.repeat_while_down:
		_refusal_left = 0.0
		_reword()


func _on_held_target_changed(target: Node3D) -> void:
	if is_instance_valid(_held):
		_held.hands_changed.disconnect(_on_hands_changed)
	_held = Parts.find_manipulation(target) if target and _hand.is_locally_controlled() else null
	if _held:
		_held.hands_changed.connect(_on_hands_changed)
	_reword()


func _on_hands_changed(_hands: Array[InteractorNode]) -> void:
	_reword()


func _on_options_changed(options: Array[InteractionOption]) -> void:
	_first_option = null if options.is_empty() else options[0]
	_reword()


func _on_hold_changed(has_started: bool) -> void:
	_is_in_hold = has_started
	_reword()
