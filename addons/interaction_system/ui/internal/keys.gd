extends MarginContainer
# A row's key caps, and the hold ring around them. Not part of the public API.

const Content := preload("content.gd")

const _CAP := preload("cap.tscn")
const _ARC_STEPS := 24

var progress := -1.0:
	set(value):
		if value != progress:
			progress = value
			queue_redraw()

var _margin := Vector2i.ZERO

@onready var _caps: Control = $Caps


func _draw() -> void:
	if progress < 0.0:
		return
	var width := get_theme_constant(&"width")
	var path := _trace_ring(width)
	draw_polyline(path, get_theme_color(&"track_color"), width, true)
	var done := _cut(path, progress)
	if done.size() > 1:
		draw_polyline(done, get_theme_color(&"progress_color"), width, true)


func show_glyphs(glyphs: Array[Content.Glyph], has_ring: bool, its_progress: float) -> void:
	visible = has_ring or not glyphs.is_empty()
	while _caps.get_child_count() < glyphs.size():
		_caps.add_child(_CAP.instantiate(), true)
	for index in _caps.get_child_count():
		var cap := _caps.get_child(index) as Control
		cap.visible = index < glyphs.size()
		if cap.visible:
			_show_glyph(cap, glyphs[index])
	var side := get_theme_constant(&"size", &"InteractionKey")
	_caps.custom_minimum_size = Vector2.ONE * side
	var ring := get_theme_constant(&"gap") + get_theme_constant(&"width")
	_set_margin(Vector2i(ring if has_ring else 0, ring if its_progress >= 0.0 else 0))
	progress = its_progress


func _show_glyph(cap: Control, glyph: Content.Glyph) -> void:
	var label := cap.get_node("Name") as Label
	var icon := cap.get_node("Icon") as TextureRect
	var has_icon := has_theme_icon(glyph.icon_name, &"InteractionKey")
	var variation := &"InteractionButton" if glyph.is_round else &"InteractionKey"
	if label.theme_type_variation != variation:
		label.theme_type_variation = variation
	label.text = glyph.text
	label.visible = not has_icon
	icon.texture = get_theme_icon(glyph.icon_name, &"InteractionKey") if has_icon else null
	icon.visible = has_icon
	cap.custom_minimum_size = Vector2.ONE * get_theme_constant(&"size", &"InteractionKey")


func _set_margin(margin: Vector2i) -> void:
	if margin != _margin:
		_margin = margin
		add_theme_constant_override(&"margin_left", margin.x)
		add_theme_constant_override(&"margin_right", margin.x)
		add_theme_constant_override(&"margin_top", margin.y)
		add_theme_constant_override(&"margin_bottom", margin.y)


# Clockwise from the top: a circle, drawn out sideways around a wide key.
func _trace_ring(width: float) -> PackedVector2Array:
	var radius := (minf(size.x, size.y) - width) / 2.0
	var stretch := Vector2(maxf(size.x - size.y, 0.0) / 2.0, 0.0)
	var top := size / 2.0 + Vector2.UP * radius
	var path := PackedVector2Array([top])
	for half in 2:
		var centre := size / 2.0 + (stretch if half == 0 else -stretch)
		for step in _ARC_STEPS + 1:
			var point := (
				centre + Vector2.UP.rotated(PI * (half + float(step) / _ARC_STEPS)) * radius
			)
			if point.distance_to(path[-1]) > 0.01:
				path.append(point)
	if top.distance_to(path[-1]) > 0.01:
		path.append(top)
	return path


func _cut(path: PackedVector2Array, fraction: float) -> PackedVector2Array:
	var left := 0.0
	for index in range(1, path.size()):
		left += path[index - 1].distance_to(path[index]) * fraction
	var part := path.slice(0, 1)
	for index in range(1, path.size()):
		if left < 0.01:
			break
		part.append(path[index - 1].move_toward(path[index], left))
		left -= path[index - 1].distance_to(path[index])
	return part
