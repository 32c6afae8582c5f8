extends PanelContainer
# One line of the menu, or one hint. Not part of the public API.

const Content := preload("content.gd")
const FittedLabel := preload("fitted_label.gd")
const Keys := preload("keys.gd")

var _line: Content.Line

@onready var _keys: Keys = %Keys
@onready var _text: FittedLabel = %Text
# A hint has none of these.
@onready var _icon: TextureRect = get_node_or_null("%Icon")
@onready var _sub_text: FittedLabel = get_node_or_null("%SubText")
@onready var _note: Label = get_node_or_null("%Note")


func show_line(line: Content.Line, width: float) -> void:
	_line = line
	_text.fit(line.text, width)
	if not _icon:
		_keys.show_glyphs(line.glyphs, false, -1.0)
		return
	_sub_text.fit(line.sub_text, width)
	_icon.texture = line.icon
	_icon.visible = line.icon != null
	_icon.custom_minimum_size = Vector2.ONE * get_theme_constant(&"icon_size", &"InteractionPrompt")
	_note.text = line.note
	_note.visible = not line.note.is_empty()


func show_progress(progress: float) -> void:
	_keys.progress = progress


func show_choice(is_selected: bool, is_menu: bool) -> void:
	var variation := &"InteractionSelectedRow" if is_selected and is_menu else &"InteractionRow"
	if theme_type_variation != variation:
		theme_type_variation = variation
	_keys.modulate.a = 1.0 if is_selected else 0.0


func reserve(glyphs: Array[Content.Glyph], has_ring: bool) -> void:
	_keys.show_glyphs(glyphs, has_ring, _line.progress)
