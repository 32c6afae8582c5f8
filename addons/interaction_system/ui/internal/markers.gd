extends Control
# Draws a marker on each nearby target. Not part of the public API.

var points := PackedVector2Array()


func _draw() -> void:
	var icon := get_theme_icon(&"marker")
	var color := get_theme_color(&"color")
	for point in points:
		draw_texture(icon, point - icon.get_size() / 2.0, color)


func show_points(value: PackedVector2Array) -> void:
	if value != points:
		points = value
		queue_redraw()
