extends "surface.gd"
# Words and places a hotbar's slots. Not part of the public API.

const Bindings := preload("bindings.gd")
const Content := preload("content.gd")
const Parts := preload("parts.gd")
const SlotBar := preload("slot_bar.gd")
const SlotChoice := preload("../../input/internal/slot_choice.gd")

const _SCENE := preload("slot_bar.tscn")
# From a VR hand to the top of the slots. Its hint is above it.
const _BELOW_HAND := Vector3(0.0, -0.05, 0.0)

var _hotbar: InteractionHotbar
var _choice: SlotChoice
var _bindings: Bindings
var _bar: SlotBar
var _first := 0
var _lines := PackedStringArray()


func _init(hotbar: InteractionHotbar, choice: SlotChoice, bindings: Bindings) -> void:
	super(hotbar, _SCENE)
	_hotbar = hotbar
	_choice = choice
	_bindings = bindings


func show(inventory: InteractionInventory, in_world: bool) -> void:
	_open(in_world)
	var total := inventory.slot_count
	var count := mini(total, _bar.count_fitting())
	var selected := _choice.selected
	# The row moves only when the selection nears its end, so that the slots mostly stay put.
	if selected != SlotChoice.NONE:
		var lead := 1 if count > 2 else 0
		_first = clampi(_first, selected + lead + 1 - count, selected - lead)
	_first = clampi(_first, 0, total - count)
	var content := Content.new()
	content.selected = selected - _first
	_lines.clear()
	for slot in range(_first, _first + count):
		var line := _describe(_choice.get_item(inventory, slot))
		line.note = "" if in_world or _bindings.is_on_gamepad() else _name_key(slot)
		content.rows.append(line)
		var words := [
			">" if slot == selected else "", "[%s]" % line.note if line.note else "", line.text
		]
		_lines.append(" ".join(words.filter(func(word: String) -> bool: return word != "")))
	for action: StringName in [_hotbar.previous_action, _hotbar.next_action]:
		content.hints.append(Content.Line.new())
		if _bindings.is_on_gamepad() and not in_world:
			content.hints[-1].glyphs = _bindings.find_glyphs([action])
	var is_equipped := (_hotbar.get_parent() as InteractorNode).get_equipped_slot() == selected
	var counter := "%s / %d" % [str(selected + 1) if selected >= 0 else "–", total]
	_bar.place = Vector2(0.5, 0.0) if in_world else _hotbar.screen_position
	_bar.show_slots(content, is_equipped, counter if count < total else "")
	if in_world:
		follow_hand()


func follow_hand() -> void:
	var camera := viewport.get_camera_3d() if is_instance_valid(viewport) else null
	_billboard.visible = camera != null
	if camera:
		var hand := (_hotbar.get_parent() as InteractorNode).get_global_transform_interpolated()
		var eyes := camera.get_global_transform_interpolated()
		_billboard.place_card(
			hand.origin + _BELOW_HAND * XRServer.world_scale,
			eyes,
			_hotbar.pixel_size,
			_hotbar.render_layers
		)


func get_text() -> String:
	return "\n".join(_lines) if is_shown else ""


func _take_controls(instance: CanvasLayer) -> Control:
	_bar = instance.get_node("Bar")
	return _bar


func _describe(item: Node3D) -> Content.Line:
	var line := Content.Line.new()
	var manipulation := Parts.find_manipulation(item) if item else null
	if manipulation:
		var text := manipulation.inventory_text
		line.text = _hotbar.tr(text if text else _name_of(item))
		line.icon = manipulation.inventory_icon
	return line


func _name_key(slot: int) -> String:
	if slot >= _hotbar.slot_actions.size():
		return ""
	var glyphs := _bindings.find_glyphs([_hotbar.slot_actions[slot]])
	return glyphs[0].text if glyphs else ""


# Without what only makes the name unique: a loaded "Pistol_3", or a spawned "@RigidBody3D@7".
static func _name_of(item: Node3D) -> String:
	var name := String(item.name)
	if name.begins_with("@"):
		var scene := item.scene_file_path.get_file().get_basename()
		return scene.capitalize() if scene else item.get_class()
	var cut := name.rfind("_")
	return name.left(cut) if cut > 0 and name.substr(cut + 1).is_valid_int() else name
