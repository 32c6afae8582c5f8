extends "held_options.gd"
# The keys and buttons of a held item's options, and how far its trigger is pulled.
# Not part of the public API.

const Press := preload("press.gd")

const _UNKNOWN := (
	'%s: the option "%s" has the holder_action "%s", which is not in the Input Map. Add it there.'
	+ " For VR, give it a button in InteractionXRInput.holder_buttons."
)

# The press that sets the hand's use amount, and its action.
var _pull: Press
var _pulled_action: StringName
var _unknown_actions: Array[StringName] = []


static func action_of(option: InteractionOption, use_held_action: StringName) -> StringName:
	return option.holder_action if option.holder_action else use_held_action


# The held item's options that the event is a press of.
func find_options(event: InputEvent, use_held_action: StringName) -> Array[InteractionOption]:
	var found: Array[InteractionOption] = []
	if not event.is_pressed() and event is not InputEventJoypadMotion:
		return found
	for option: InteractionOption in _hand.get_held_options(true):
		var action := action_of(option, use_held_action)
		if InputMap.has_action(action):
			if event.is_action_pressed(action):
				found.append(option)
		elif option.holder_action and action not in _unknown_actions and _has_local_hand():
			_unknown_actions.append(action)
			push_error(_UNKNOWN % [_hand.get_path(), id_of(option), action])
	return found


func begin_pull(pull: Press, event: InputEvent, action: StringName) -> void:
	_pull = pull
	_pulled_action = action
	follow_pull(event)


func follow_pull(event: InputEvent) -> void:
	if _pull and _pull.is_same_control(event) and _has_local_hand():
		_hand.set_use_amount(clampf(event.get_action_strength(_pulled_action), 0.0, 1.0))


func release(button: Variant) -> void:
	if is_same(button, _pull):
		_end_pull()
	super(button)


func release_all() -> void:
	_end_pull()
	super()


func _end_pull() -> void:
	if _pull and is_instance_valid(_hand):
		_hand.set_use_amount(0.0)
	_pull = null
