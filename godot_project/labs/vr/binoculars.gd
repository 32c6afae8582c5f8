class_name Binoculars
extends RigidBody3D
## Shows a magnified view in its eyepieces. It costs a second rendering, so only its holder gets it.

@onready var view: SubViewport = $View
@onready var _camera: Camera3D = $View/Camera
@onready var _front: Marker3D = $Front
@onready var _picture: Node3D = $Picture


func _ready() -> void:
	set_process(false)
	for eyepiece: GeometryInstance3D in _picture.get_children():
		(eyepiece.material_override as ShaderMaterial).set_shader_parameter(
			&"view", view.get_texture()
		)


func _process(_delta: float) -> void:
	_camera.global_transform = _front.global_transform


func _on_hands_changed(hands: Array) -> void:
	var is_ours := hands.any(
		func(hand: InteractorNode) -> bool: return hand and hand.is_locally_controlled()
	)
	view.render_target_update_mode = (
		SubViewport.UPDATE_ALWAYS if is_ours else SubViewport.UPDATE_DISABLED
	)
	_picture.visible = is_ours
	set_process(is_ours)
