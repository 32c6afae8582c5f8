extends Node3D
# A prompt's card and markers as things in the world, which a headset can show. They face the
# camera and grow with their distance from it. Not part of the public API.

# Nearer than this, there is no telling which way the camera is.
const _NEAREST := 0.01

var _sprites: Array[Sprite3D] = []

@onready var viewport: SubViewport = $Viewport
@onready var _card: MeshInstance3D = $Card


func _ready() -> void:
	(_card.material_override as BaseMaterial3D).albedo_texture = viewport.get_texture()


# The middle of the viewport's top edge goes to the point. An infinite point hides it.
func place_card(point: Vector3, eyes: Transform3D, pixel_size: float, layers: int) -> void:
	_place(_card, point, eyes, pixel_size, layers)


func place_markers(
	points: PackedVector3Array, style: Control, eyes: Transform3D, pixel_size: float, layers: int
) -> void:
	while _sprites.size() < points.size():
		_sprites.append(_add_sprite())
	for index in _sprites.size():
		var sprite := _sprites[index]
		var point := points[index] if index < points.size() else Vector3.INF
		_place(sprite, point, eyes, pixel_size, layers)
		if sprite.visible:
			sprite.texture = style.get_theme_icon(&"marker")
			sprite.modulate = style.get_theme_color(&"color")


func _place(
	part: VisualInstance3D, point: Vector3, eyes: Transform3D, pixel_size: float, layers: int
) -> void:
	var sight := point - eyes.origin
	part.visible = sight.is_finite() and sight.length() > _NEAREST
	if not part.visible:
		return
	# Upright, so that it does not roll with the head, except straight above or below.
	var up := Vector3.UP if absf(sight.normalized().y) < 0.95 else eyes.basis.y
	if up.cross(sight).is_zero_approx():
		up = eyes.basis.z
	var facing := Basis.looking_at(sight, up)
	part.global_transform = Transform3D(facing * (pixel_size * sight.length()), point)
	part.layers = layers


func _add_sprite() -> Sprite3D:
	var sprite := Sprite3D.new()
	sprite.name = &"Marker"
	sprite.pixel_size = 1.0
	sprite.no_depth_test = true
	sprite.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(sprite, true)
	return sprite
