extends Node3D
# The names that one hand's drawing shows. Not part of the public API.

const _MOST := 16
# How much of the view's height a line takes, about.
const _HEIGHT := 0.02
const _FONT_SIZE := 32
# The width of a letter, as a share of a line's height.
const _LETTER_WIDTH := 0.6

var _labels: Array[Label3D] = []
# The part of the screen that each name of this frame takes.
var _taken: Array[Rect2] = []


func clear() -> void:
	_taken.clear()


# A name that would cover an earlier one is left out.
func add(text: String, at: Vector3, color: Color) -> void:
	var area := _find_area(text, at)
	if _taken.size() == _MOST or _taken.any(area.intersects):
		return
	if _taken.size() == _labels.size():
		_labels.append(_make_label())
		add_child(_labels[-1])
	var label := _labels[_taken.size()]
	_taken.append(area)
	label.text = text
	label.position = at
	label.modulate = color


func present(layers: int) -> void:
	for index in _labels.size():
		_labels[index].visible = index < _taken.size()
		_labels[index].layers = layers


func _find_area(text: String, at: Vector3) -> Rect2:
	var camera := get_viewport().get_camera_3d()
	if not camera or camera.is_position_behind(at):
		return Rect2()
	var line := _HEIGHT * get_viewport().get_visible_rect().size.y
	var size := line * Vector2(_LETTER_WIDTH * text.length(), 1.0)
	return Rect2(camera.unproject_position(at) - size / 2.0, size)


func _make_label() -> Label3D:
	var label := Label3D.new()
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.fixed_size = true
	label.no_depth_test = true
	label.font_size = _FONT_SIZE
	label.pixel_size = 1.5 * _HEIGHT / _FONT_SIZE
	label.offset.y = 1.5 * _FONT_SIZE
	label.render_priority = 2
	label.outline_render_priority = 1
	return label
