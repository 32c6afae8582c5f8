extends Container
# Fills the viewport, and stacks the menu, the hints and the refusal at one point of it. A tool's
# hints are at a point of their own. Not part of the public API.

const Content := preload("content.gd")
const FittedLabel := preload("fitted_label.gd")
const Row := preload("row.gd")

const _ROW := preload("row.tscn")
const _HINT := preload("hint.tscn")
# About what a row needs besides its text, and a row's height with a second line.
const _ROW_TRIMMINGS := 170.0
const _ROW_HEIGHT := 56.0
const _MIN_TEXT_WIDTH := 60.0

var _point := Vector2.ZERO
var _side_point := Vector2.ZERO
var _content: Content
# What the controls are laid out for, or empty if they have to be laid out again.
var _looks := []
var _selected_row: Row

@onready var _stack: Control = %Stack
@onready var _menu: Control = %Menu
@onready var _rows: Control = %Rows
@onready var _counter: Label = %Counter
@onready var _hint_bar: Control = %HintBar
@onready var _hints: Container = %Hints
@onready var _side_bar: Control = %SideBar
@onready var _side_hints: Control = %SideHints
@onready var _refusal: Control = %Refusal
@onready var _refusal_text: FittedLabel = %RefusalText


func _notification(what: int) -> void:
	if what == NOTIFICATION_RESIZED or what == NOTIFICATION_THEME_CHANGED:
		_content = null
		_looks = []
	elif what == NOTIFICATION_SORT_CHILDREN:
		_hang(_stack, _point)
		if _side_bar.visible:
			_hang(_side_bar, _side_point)


func place_at(point: Vector2) -> void:
	if point != _point:
		_point = point
		queue_sort()


func place_side_at(point: Vector2) -> void:
	if point != _side_point:
		_side_point = point
		queue_sort()


func place_under(point: Vector2) -> void:
	place_at(point + Vector2.DOWN * get_theme_constant(&"target_gap"))


# Of the content that it was given last, only the progress of the ring may have changed.
func show_content(content: Content) -> void:
	if content != _content:
		_content = content
		var looks := content.list_looks()
		if looks != _looks:
			_looks = looks
			_lay_out(content)
	if content.is_filling:
		_selected_row.show_progress(content.rows[content.selected].progress)
		# The ring is no longer as it was laid out.
		_looks.clear()


func _hang(part: Control, point: Vector2) -> void:
	var extent := part.get_combined_minimum_size()
	var margin := Vector2.ONE * get_theme_constant(&"margin")
	var corner := (point - Vector2(extent.x / 2.0, 0.0)).min(size - extent - margin)
	fit_child_in_rect(part, Rect2(corner.max(margin).round(), extent))


func _lay_out(content: Content) -> void:
	_stack.visible = not content.is_empty()
	var room := size.x - 2.0 * get_theme_constant(&"margin")
	var width := minf(get_theme_constant(&"max_text_width"), room - _ROW_TRIMMINGS)
	width = maxf(width, _MIN_TEXT_WIDTH)
	_show_menu(content, width)
	_side_bar.visible = content.are_hints_aside and not content.hints.is_empty()
	if _side_bar.visible:
		_hint_bar.visible = false
		var hints := _provide(_side_hints, _HINT, content.hints.size())
		for index in content.hints.size():
			hints[index].show_line(content.hints[index], width)
	else:
		_show_hints(content.hints, width, room)
	_refusal.visible = not content.refusal.is_empty()
	_refusal_text.fit(content.refusal, width + _ROW_TRIMMINGS / 2.0)


# A long menu shows the rows around the selected one.
func _show_menu(content: Content, width: float) -> void:
	var total := content.rows.size()
	var most := mini(get_theme_constant(&"max_rows"), int(size.y / 2.0 / _ROW_HEIGHT))
	var count := mini(total, maxi(most, 2))
	var first := clampi(content.selected - (count >> 1), 0, total - count)
	var lines := content.rows.slice(first, first + count)
	var rows := _provide(_rows, _ROW, count)
	_menu.visible = total > 0
	_counter.visible = count < total
	_counter.text = "%d / %d" % [content.selected + 1, total] if count < total else ""
	# Every row leaves room for the key, so that the text stays put as the selection moves.
	var has_ring := content.rows.any(func(line: Content.Line) -> bool: return line.progress >= 0.0)
	for index in count:
		var is_selected := first + index == content.selected
		rows[index].show_line(lines[index], width)
		rows[index].show_choice(is_selected, total > 1)
		rows[index].reserve(content.rows[content.selected].glyphs, has_ring)
		if is_selected:
			_selected_row = rows[index]


func _show_hints(lines: Array[Content.Line], width: float, room: float) -> void:
	var hints := _provide(_hints, _HINT, lines.size())
	var needed := 0.0
	_hint_bar.visible = not lines.is_empty()
	for index in lines.size():
		hints[index].show_line(lines[index], width)
		needed += hints[index].get_combined_minimum_size().x
		needed += _hints.get_theme_constant(&"separation")
	(_hints as BoxContainer).vertical = needed > room


func _provide(parent: Control, scene: PackedScene, count: int) -> Array[Row]:
	while parent.get_child_count() < count:
		parent.add_child(scene.instantiate(), true)
	var rows: Array[Row] = []
	rows.assign(parent.get_children())
	for index in rows.size():
		rows[index].visible = index < count
	return rows
