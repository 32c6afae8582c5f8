extends RefCounted
# Decides what a prompt says. Not part of the public API.
#
# It is asked only after a change, so watch.gd must know of whatever is read here.

const Bindings := preload("bindings.gd")
const Content := preload("content.gd")
const DesktopTool := preload("../../input/internal/desktop_tool.gd")
const Entry := preload("../../input/entry.gd")
const HeldItem := preload("held_item.gd")
const Parts := preload("parts.gd")
const Selection := preload("../../input/internal/selection.gd")
const Weight := preload("weight.gd")

const _SKIP_HOLDS := "interaction_system/accessibility/skip_holds"
const _USE_HELD := &"interaction_use_held"

var held: HeldItem
var placement: InteractionPlacement

var _prompt: InteractionPrompt
var _hand: InteractorNode
var _bindings: Bindings
var _input: InteractionDesktopInput
var _content := Content.new()
# The first of the held item's options on offer on each button.
var _held_options: Dictionary[StringName, InteractionOption] = {}
var _skips_holds: bool = ProjectSettings.get_setting_with_override(_SKIP_HOLDS)


func _init(
	prompt: InteractionPrompt,
	hand: InteractorNode,
	bindings: Bindings,
	input: InteractionDesktopInput
) -> void:
	_prompt = prompt
	_hand = hand
	_bindings = bindings
	_input = input
	set_translation_domain(prompt.get_translation_domain())


func get_device() -> int:
	return _input.device if _input else _prompt.device


func describe(before: Content) -> Content:
	if Selection.is_engaged(_hand):
		_describe_use(_hand.get_used_option(), before)
		return _content
	if held.is_tool:
		_find_held_options()
	var entries := _input.get_entries() if _input else Selection.list_entries(_hand)
	var first_action := -1 if entries.is_empty() else entries[0].action
	var drops := first_action == InteractionSystem.ACTION_RELEASE
	_content.offers_take = first_action == InteractionSystem.ACTION_GRAB
	var used := _hand.get_used_option() if held.is_tool else null
	if used and used.for_holder and _deserves_row(used):
		_describe_held_use(used)
	elif not drops and not entries.is_empty() and not _is_shadowed(_use_action()):
		_describe_entries(entries)
	if is_instance_valid(held.node) and _prompt.show_held_hints:
		_describe_held_options(used)
		_describe_item(held.node, drops)
		_remark(_name_weight(held.node))
		var is_on_screen := _prompt.placement != InteractionPrompt.Placement.PLACEMENT_WORLD
		_content.are_hints_aside = is_on_screen and (held.is_tool or held.is_equipped)
	return _content


func _find_held_options() -> void:
	for option in held.options:
		_held_options.get_or_add(_button_of(option), option)
	# A running use may have taken its own option off offer, and its button still stops it.
	var used := _hand.get_used_option()
	if used and used.for_holder and _name_stopping(used):
		_held_options[_button_of(used)] = used


# A hold has its ring, and a reload is named while it lasts. What repeats would flicker.
func _deserves_row(option: InteractionOption) -> bool:
	if _hand.get_use_phase() == InteractionSystem.PHASE_HOLDING:
		return true
	var is_acting := _hand.get_use_phase() == InteractionSystem.PHASE_ACTING
	var lasts := option.ability != null and not option.repeat_while_down
	return is_acting and lasts and option.interruption == InteractionOption.INTERRUPT_NONE


func _describe_held_use(option: InteractionOption) -> void:
	var line := _line_for(option)
	_content.rows.append(line)
	_content.is_filling = _hand.get_use_phase() == InteractionSystem.PHASE_HOLDING
	if _content.is_filling:
		line.glyphs = _find_glyphs([_button_of(option)])
		line.progress = _hand.get_hold_progress()
	else:
		line.progress = -1.0
		line.note = ""


func _describe_held_options(used: InteractionOption) -> void:
	for button in _held_options:
		var option := _held_options[button]
		var line := _line_for(option)
		var text := "%s (%s)" % [line.text, line.note] if line.note else line.text
		if option == used and _name_stopping(used):
			text = _name_stopping(used)
		if not _is_taken(button):
			_hint(text, [button])


# Empty unless the button would stop the held item's running use.
func _name_stopping(option: InteractionOption) -> String:
	var is_acting := _hand.get_use_phase() == InteractionSystem.PHASE_ACTING
	if not is_acting or option.repeat_while_down or not option.ability:
		return ""
	if option.interruption == InteractionOption.INTERRUPT_ON_RELEASE and not _skips_holds:
		return tr("Release to stop")
	return "" if option.interruption == InteractionOption.INTERRUPT_NONE else tr("Stop")


func _button_of(option: InteractionOption) -> StringName:
	return DesktopTool.action_of(option, _input.use_held_action if _input else _USE_HELD)


# Whether the button does something else than run the held item's option.
func _is_taken(button: StringName) -> bool:
	return _input != null and _bindings.overlaps(button, _input.throw_action)


func _describe_entries(entries: Array[Entry]) -> void:
	_content.target = entries[0].target
	for entry in entries:
		if entry.option:
			_content.rows.append(_line_for(entry.option))
		else:
			_content.rows.append(_line_for_taking(entry.target))
	if entries.size() > 1:
		var index := _input.get_selected_index() if _input else _prompt.selected_index
		_content.selected = clampi(index, 0, entries.size() - 1)
		if _input:
			_hint(tr("Choose"), [_input.previous_action, _input.next_action])
	_content.rows[_content.selected].glyphs = _find_glyphs([_use_action()])


func _describe_use(option: InteractionOption, before: Content) -> void:
	var line := _line_for(option)
	_content.target = _hand.get_used_target()
	_content.rows.append(line)
	var phase := _hand.get_use_phase()
	if phase == InteractionSystem.PHASE_HOLDING or phase == InteractionSystem.PHASE_PENDING:
		line.glyphs = _find_glyphs([_use_action()])
		_content.is_filling = line.progress >= 0.0 or phase == InteractionSystem.PHASE_HOLDING
		if _content.is_filling:
			line.progress = _hand.get_hold_progress()
		_keep_menu(before, line)
		if _skips_holds and phase == InteractionSystem.PHASE_HOLDING:
			_hint(tr("Cancel"), [_use_action()])
		return
	line.progress = -1.0
	line.note = ""
	if option.interruption == InteractionOption.INTERRUPT_ON_RELEASE and not _skips_holds:
		_hint(tr("Release to stop"), [_use_action()])
	elif option.interruption != InteractionOption.INTERRUPT_NONE:
		_hint(tr("Stop"), [_use_action()])


# Until the server answers, the row that was pressed stays where it was.
func _keep_menu(before: Content, line: Content.Line) -> void:
	if before.rows.size() < 2 or before.target != _content.target:
		return
	var is_pressed := func(row: Content.Line) -> bool: return row.option_id == line.option_id
	var index := before.rows.rfind_custom(is_pressed)
	if index >= 0:
		before.rows[before.selected].glyphs = []
		_content.rows = before.rows
		_content.selected = index
		_content.rows[index] = line


func _describe_item(item: Node3D, drops: bool) -> void:
	var manipulation := Parts.find_manipulation(item)
	var profile := manipulation.profile if manipulation else null
	var constraint := profile.constraint if profile else ManipulationProfile.CONSTRAINT_NONE
	var is_loose := manipulation != null and constraint == ManipulationProfile.CONSTRAINT_NONE
	var is_carried := is_loose and _is_carried_alone(manipulation)
	var on_release := _input != null and _input._drops_on_release()
	if drops and (on_release or not _is_shadowed(_use_action())):
		_hint(_name_putting_down(is_carried, on_release), [_use_action()])
	if is_carried and _can_fly(manipulation):
		_hint(tr("Throw"), [_input.throw_action if _input else _prompt.throw_action])
	if not _input:
		return
	if _has_use(item) and not _is_shadowed(_input.use_held_action):
		_hint(tr(str(item.get_meta(Content.USE_TEXT, "Use"))), [_input.use_held_action])
	if constraint != ManipulationProfile.CONSTRAINT_NONE and _content.rows.size() < 2:
		var slides := constraint == ManipulationProfile.CONSTRAINT_LINEAR
		if constraint == ManipulationProfile.CONSTRAINT_JOYSTICK:
			_hint(tr("Tilt"), [_input.turn_action])
		else:
			_hint(tr("Slide") if slides else tr("Turn"), [_input.push_action, _input.pull_action])
	elif placement and placement.has_ghost():
		# A menu and a hotbar both take the wheel.
		var has_wheel := _content.rows.size() < 2 and not held.is_equipped
		if has_wheel:
			_hint(tr("Rotate"), [_input.push_action, _input.pull_action])
		else:
			_hint(tr("Rotate"), [_input.turn_action])


# False while the floor or another player bears some of the weight.
func _is_carried_alone(item: ManipulationNode) -> bool:
	if Parts.is_held_by_others(item, _hand):
		return false
	return not Weight.is_too_heavy(item, maxi(item.get_hand_count(), 1))


func _can_fly(item: ManipulationNode) -> bool:
	var body := item.get_parent()
	if not (body is RigidBody3D or body is PhysicalBone3D or body is PhysicalBoneSimulator3D):
		return false
	return not item.profile or (item.profile.allow_throw and item.profile.simulate_on_release)


func _name_putting_down(is_carried: bool, on_release: bool) -> String:
	if placement and placement.is_ghost_valid():
		return tr("Release to place") if on_release else tr("Place")
	if is_carried:
		return tr("Release to drop") if on_release else tr("Drop")
	return tr("Release to let go") if on_release else tr("Let go")


func _line_for_taking(target: Node3D) -> Content.Line:
	var line := _line(_name_taking(target))
	line.sub_text = _name_weight(target)
	return line


func _name_taking(target: Node3D) -> String:
	var item := Parts.find_manipulation(target)
	var profile := item.profile if item else null
	var joins := (
		profile != null
		and profile.movement == ManipulationProfile.MOVEMENT_SPRING
		and profile.sharing == ManipulationProfile.SHARING_SHARED
		and Parts.is_held_by_others(item, _hand)
	)
	var text := "Climb" if Parts.is_climbable(target) else "Take"
	return tr(str(target.get_meta(Content.TAKE_TEXT, "Help carry" if joins else text)))


func _name_weight(target: Node3D) -> String:
	var text := Weight.describe(Parts.find_manipulation(target), _hand)
	return tr(text) if text else ""


func _has_use(item: Node3D) -> bool:
	if held.is_tool:
		return false
	var manipulation := Parts.find_manipulation(item)
	return item.has_meta(Content.USE_TEXT) or (manipulation and manipulation.used.has_connections())


# With an item in hand, a key that several actions share goes to throwing, then to using the item.
func _is_shadowed(action: StringName) -> bool:
	if not _input or not _hand.has_requested_grip():
		return false
	if _bindings.overlaps(action, _input.throw_action):
		return true
	if action != _input.use_action:
		return false
	for button in _held_options:
		if _bindings.overlaps(action, button):
			return true
	return _bindings.overlaps(action, _input.use_held_action)


func _use_action() -> StringName:
	return _input.use_action if _input else _prompt.use_action


func _find_glyphs(actions: Array[StringName]) -> Array[Content.Glyph]:
	return _bindings.find_glyphs(actions)


# A hint is about a key, so there is none for an action that has no key.
func _hint(text: String, actions: Array[StringName]) -> void:
	var line := _line(text)
	line.glyphs = _find_glyphs(actions)
	if not line.glyphs.is_empty():
		_content.hints.append(line)


# A hint with no key.
func _remark(text: String) -> void:
	if text:
		_content.hints.append(_line(text))


func _line_for(option: InteractionOption) -> Content.Line:
	var line := _line(tr(option.text) if option.text else tr("Use"))
	line.sub_text = tr(option.sub_text) if option.sub_text else ""
	line.icon = option.icon
	line.option_id = option.id
	var is_timed := (option.use_time if option.use_time >= 0.0 else _hand.use_time) > 0.0
	var is_kept_down := option.interruption == InteractionOption.INTERRUPT_ON_RELEASE
	if is_timed:
		line.progress = 0.0
	if (is_timed or is_kept_down) and not _skips_holds:
		line.note = tr("Hold")
	return line


func _line(text: String) -> Content.Line:
	var line := Content.Line.new()
	line.text = text
	return line
