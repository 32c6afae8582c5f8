extends "wording.gd"
# What a prompt says beside an InteractionXRInput, whose grip takes and whose trigger uses the first
# option. Not part of the public API.

const XRTool := preload("../../input/internal/xr_tool.gd")

# What is printed on the left controller and on the right.
const _LETTERS: Dictionary[StringName, String] = {&"ax_button": "XA", &"by_button": "YB"}

var xr_input: InteractionXRInput


func _describe_entries(entries: Array[Entry]) -> void:
	_content.target = entries[0].target
	var takes := entries[0].action == InteractionSystem.ACTION_GRAB
	if takes and entries.size() == 1:
		_add_row(_line_for_taking(entries[0].target), xr_input.grip_action)
		return
	_add_row(_line_for(entries[1 if takes else 0].option), xr_input.trigger_action)
	if takes:
		_hint(_name_taking(entries[0].target), [xr_input.grip_action])
		_remark(_name_weight(entries[0].target))


func _describe_item(item: Node3D, _drops: bool) -> void:
	_hint(_name_putting_down(false, xr_input.hold_to_carry), [xr_input.grip_action])
	if _content.rows.is_empty() and _has_use(item):
		_hint(tr(str(item.get_meta(Content.USE_TEXT, "Use"))), [xr_input.trigger_action])


func _button_of(option: InteractionOption) -> StringName:
	return XRTool.button_of(option, xr_input)


func _is_taken(button: StringName) -> bool:
	return button == xr_input.trigger_action and _content.target != null


func _use_action() -> StringName:
	return xr_input.trigger_action


# OpenXR does not say which button an action is on, but the default actions are named after theirs.
func _find_glyphs(actions: Array[StringName]) -> Array[Content.Glyph]:
	var glyphs: Array[Content.Glyph] = []
	for action in actions:
		if action:
			var glyph := Content.Glyph.new()
			glyph.text = tr(action.capitalize())
			glyph.icon_name = action
			if action in _LETTERS:
				glyph.text = _LETTERS[action][0 if _hand.hand == InteractionSystem.HAND_LEFT else 1]
				glyph.is_round = true
			glyphs.append(glyph)
	return glyphs


func _add_row(line: Content.Line, action: StringName) -> void:
	line.glyphs = _find_glyphs([action])
	_content.rows.append(line)
