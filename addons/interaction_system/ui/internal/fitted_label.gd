extends Label
# As wide as its text up to a limit, where it wraps. Not part of the public API.

# More than a few lines can show. It bounds the cost of shaping whatever a game passes.
const _MAX_LENGTH := 400

# Negative while the text has yet to be measured in the current theme.
var _limit := -1.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_limit = -1.0


func fit(value: String, limit: float) -> void:
	value = value.left(_MAX_LENGTH)
	if value == text and limit == _limit:
		return
	_limit = limit
	text = value
	visible = not value.is_empty()
	var font := get_theme_font(&"font")
	var font_size := get_theme_font_size(&"font_size")
	var width := font.get_multiline_string_size(value, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	width += get_theme_stylebox(&"normal").get_minimum_size().x
	custom_minimum_size.x = minf(ceilf(width) + 1.0, limit)
	# The height follows from the width, and would otherwise be a frame late.
	size.x = custom_minimum_size.x
