extends Container
# Fills the viewport, and has a hotbar's row of slots at one point of it.
# Not part of the public API.

const Content := preload("content.gd")
const Keys := preload("keys.gd")

const _SLOT := preload("slot.tscn")
# About what the panel and the buttons at its ends need.
const _TRIMMINGS := 110.0
# More than a slot can show. It bounds the cost of shaping whatever a game passes.
const _MAX_LENGTH := 80

# A fraction of the room that is left round the row.
var place := Vector2.ZERO:
	set(value):
		if value != place:
			place = value
			queue_sort()

# What the controls are laid out for, or empty if they have to be laid out again.
var _looks := []

@onready var _row: Control = %Row
@onready var _slots: Control = %Slots
@onready var _counter: Label = %Counter
@onready var _previous: Keys = %Previous
@onready var _next: Keys = %Next


func _notification(what: int) -> void:
	if what == NOTIFICATION_RESIZED or what == NOTIFICATION_THEME_CHANGED:
		_looks = []
	elif what == NOTIFICATION_SORT_CHILDREN:
		var extent := _row.get_combined_minimum_size()
		var margin := Vector2.ONE * get_theme_constant(&"margin")
		var corner := margin + (size - extent - 2.0 * margin) * place
		fit_child_in_rect(_row, Rect2(corner.round(), extent))


func count_fitting() -> int:
	var room := size.x - 2.0 * get_theme_constant(&"margin") - _TRIMMINGS
	var pitch := get_theme_constant(&"slot_width") + _slots.get_theme_constant(&"separation")
	return maxi(mini(int(room / maxi(pitch, 1)), get_theme_constant(&"max_slots")), 1)


# The rows are the slots in view, each with its key as its note. The hints are the buttons for the
# previous and the next slot.
func show_slots(content: Content, is_equipped: bool, counter: String) -> void:
	var looks := [content.list_looks(), is_equipped, counter]
	if looks == _looks:
		return
	_looks = looks
	while _slots.get_child_count() < content.rows.size():
		_slots.add_child(_SLOT.instantiate(), true)
	var chosen := &"InteractionEquippedSlot" if is_equipped else &"InteractionSelectedSlot"
	for index in _slots.get_child_count():
		var slot := _slots.get_child(index) as Control
		slot.visible = index < content.rows.size()
		if slot.visible:
			var variation := chosen if index == content.selected else &"InteractionSlot"
			_show_slot(slot, content.rows[index], variation)
	_counter.text = counter
	_counter.visible = not counter.is_empty()
	_previous.show_glyphs(content.hints[0].glyphs, false, -1.0)
	_next.show_glyphs(content.hints[1].glyphs, false, -1.0)


func _show_slot(slot: Control, line: Content.Line, variation: StringName) -> void:
	if slot.theme_type_variation != variation:
		slot.theme_type_variation = variation
	slot.custom_minimum_size.x = get_theme_constant(&"slot_width")
	slot.custom_minimum_size.y = get_theme_constant(&"slot_height")
	(slot.get_node("%Key") as Label).text = line.note
	var icon := slot.get_node("%Icon") as TextureRect
	icon.texture = line.icon
	icon.visible = line.icon != null
	var label := slot.get_node("%Text") as Label
	label.text = line.text.left(_MAX_LENGTH)
	label.max_lines_visible = 1 if line.icon else 2
	# A label that trims its text asks for no height of its own.
	label.custom_minimum_size.y = (label.get_line_height() + 1) * label.max_lines_visible
