extends "held_options.gd"
# The controller buttons of a held item's options. Not part of the public API.
#
# The controller's signals say when one goes down, and it is read in every frame only from then on.

const XRActions := preload("xr_actions.gd")
const XRButton := preload("xr_button.gd")

const _UNKNOWN := (
	'%s: the option "%s" has the holder_action "%s", but the controller has no action "%s".'
	+ " Give it a button in InteractionXRInput.holder_buttons, or add it to the OpenXR action map."
)

# Whether update() has anything to do.
var is_busy := false

var _input: InteractionXRInput
var _controller: XRController3D
var _buttons: Dictionary[StringName, XRButton] = {}
# Every input that is down, so that one which trembles as an item arrives is no press.
var _squeezed: Dictionary[StringName, bool] = {}
var _unknown_actions: Array[StringName] = []


static func button_of(option: InteractionOption, input: InteractionXRInput) -> StringName:
	if option.holder_action.is_empty():
		return input.trigger_action
	return input.holder_buttons.get(option.holder_action, option.holder_action)


func _init(input: InteractionXRInput) -> void:
	_input = input


func listen(hand: InteractorNode, controller: XRController3D) -> void:
	if is_instance_valid(_hand):
		_hand.held_target_changed.disconnect(_on_held_target_changed)
	if is_instance_valid(_controller):
		_controller.button_pressed.disconnect(_on_input_changed.bind(1.0))
		_controller.button_released.disconnect(_on_input_changed.bind(0.0))
		_controller.input_float_changed.disconnect(_on_input_changed)
	_buttons.clear()
	_squeezed.clear()
	_controller = controller
	follow(hand)
	if hand:
		hand.held_target_changed.connect(_on_held_target_changed)
	if controller:
		controller.button_pressed.connect(_on_input_changed.bind(1.0))
		controller.button_released.connect(_on_input_changed.bind(0.0))
		controller.input_float_changed.connect(_on_input_changed)


# Returns whether the held item has an option on that button.
func try_press(action: StringName) -> bool:
	var options := _find_options(action)
	if not options.is_empty():
		press(action, options)
	return not options.is_empty()


func resume() -> void:
	super()
	is_busy = is_busy or is_resuming


func interrupt() -> void:
	release_all()
	for action in _buttons:
		_buttons[action].interrupt()


func update(delta: float) -> void:
	for action: StringName in _buttons.keys():
		# A handler of the last request may have removed the player.
		if action in _buttons:
			_read(action, _buttons[action], delta)
	if is_resuming:
		advance()
	is_busy = is_resuming or not _buttons.is_empty()


func _read(action: StringName, button: XRButton, delta: float) -> void:
	var value := _controller.get_float(action)
	var change := button.read(value, _input.press_threshold, _input.release_threshold, delta)
	if button.is_at_rest:
		_buttons.erase(action)
	if change == XRButton.Change.PRESSED:
		try_press(action)
	elif change != XRButton.Change.NONE:
		release(action)


func _find_options(action: StringName) -> Array[InteractionOption]:
	var found: Array[InteractionOption] = []
	for option: InteractionOption in _hand.get_held_options(true):
		if button_of(option, _input) == action:
			found.append(option)
	return found


func _on_input_changed(action: StringName, value: float) -> void:
	if value < _input.release_threshold or value == 0.0:
		_squeezed.erase(action)
	elif value >= _input.press_threshold and action not in _squeezed:
		_squeezed[action] = true
		if action != _input.trigger_action and action not in _buttons and _input._can_press():
			_watch(action)


func _watch(action: StringName) -> void:
	if not _find_options(action).is_empty():
		is_busy = true
		_buttons[action] = XRButton.new()
		# A button's first reading is never a press.
		_buttons[action].read(0.0, 1.0, 1.0, 0.0)


func _on_held_target_changed(target: Node3D) -> void:
	if not target or not _controller or not _has_local_hand():
		return
	for option: InteractionOption in _hand.get_held_options(true):
		var action := button_of(option, _input)
		if option.holder_action and not _is_known(action) and _has_local_hand():
			_unknown_actions.append(action)
			push_error(_UNKNOWN % [_hand.get_path(), id_of(option), option.holder_action, action])


func _is_known(action: StringName) -> bool:
	if action.is_empty() or XRActions.is_default(action) or action in _unknown_actions:
		return true
	# With no controller switched on, there is nothing to ask.
	return not _controller.get_is_active() or _controller.get_input(action) != null
