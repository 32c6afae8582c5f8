extends "surface.gd"
# Places a prompt's card and markers. Not part of the public API.

const Card := preload("card.gd")
const Content := preload("content.gd")
const Markers := preload("markers.gd")
const Parts := preload("parts.gd")

const _SCENE := preload("display.tscn")
# How far ahead of the hand a refusal that has no target is shown in the world.
const _ARMS_LENGTH := 0.5

# Whether what is shown follows something in the world, and so needs show() in every frame.
var is_moving := false

var _prompt: InteractionPrompt
var _card: Card
var _markers: Markers
# Of the ragdoll that had the focus last, the bone that was aimed at. It may have been freed since.
var _bone: PhysicalBone3D


func _init(prompt: InteractionPrompt) -> void:
	super(prompt, _SCENE)
	_prompt = prompt


func show(content: Content) -> void:
	if not is_instance_valid(viewport):
		return
	var in_world := _prompt.placement == InteractionPrompt.Placement.PLACEMENT_WORLD
	_open(in_world)
	_card.show_content(content)
	if content.target is PhysicalBoneSimulator3D:
		_choose_bone(content.target)
	var nearby := (_prompt.get_parent() as InteractorNode).get_nearby_targets()
	var marked := _choose_marked(nearby, content)
	var is_fixed := _prompt.placement == InteractionPrompt.Placement.PLACEMENT_SCREEN
	is_moving = not is_fixed or (_prompt.show_markers and not nearby.is_empty())
	if in_world:
		_place_in_world(content, marked, viewport.get_camera_3d())
	else:
		_place_on_screen(content, marked, viewport.get_camera_3d())


func hide() -> void:
	super()
	is_moving = false


func _take_controls(instance: CanvasLayer) -> Control:
	_card = instance.get_node("Card")
	_markers = instance.get_node("Markers")
	return _card


func _place_on_screen(content: Content, marked: Array[Node3D], camera: Camera3D) -> void:
	var follows := _prompt.placement == InteractionPrompt.Placement.PLACEMENT_TARGET
	var point := _project(content.target, camera) if follows and content.target else Vector2.INF
	if point.is_finite():
		_card.place_under(point)
	else:
		_card.place_at(_prompt.screen_position * _card.size)
	if content.are_hints_aside:
		_card.place_side_at(_prompt.tool_hints_position * _card.size)
	var points := PackedVector2Array()
	for target in marked:
		point = _project(target, camera)
		if point.is_finite():
			points.append(point)
	_markers.show_points(points)


func _place_in_world(content: Content, marked: Array[Node3D], camera: Camera3D) -> void:
	_billboard.visible = camera != null
	if not camera:
		return
	var eyes := camera.get_global_transform_interpolated()
	var point := Vector3.INF if content.is_empty() else _find_anchor(content)
	_card.place_under(Vector2(_card.size.x / 2.0, 0.0))
	_billboard.place_card(point, eyes, _prompt.pixel_size, _prompt.render_layers)
	var points := PackedVector3Array(marked.map(Parts.locate))
	_billboard.place_markers(points, _markers, eyes, _prompt.pixel_size, _prompt.render_layers)


func _find_anchor(content: Content) -> Vector3:
	var hand := _prompt.get_parent() as InteractorNode
	var target := content.target if content.target else hand.get_requested_target()
	if not target:
		target = hand.get_held_target()
	if target and target.is_inside_tree():
		return _locate(target)
	return hand.get_global_transform_interpolated() * (Vector3.FORWARD * _ARMS_LENGTH)


func _choose_bone(ragdoll: Node3D) -> void:
	var hand := _prompt.get_parent() as InteractorNode
	var point: Variant = hand.get_focus_point()
	if point is Vector3 and hand.get_focused_target() == ragdoll:
		_bone = Parts.find_bone(ragdoll, point)


func _locate(target: Node3D) -> Vector3:
	return Parts.locate(
		_bone if is_instance_valid(_bone) and target.is_ancestor_of(_bone) else target
	)


func _choose_marked(nearby: Array[Node3D], content: Content) -> Array[Node3D]:
	var marked: Array[Node3D] = []
	if not _prompt.show_markers:
		return marked
	var hand := _prompt.get_parent() as InteractorNode
	for target in nearby:
		if target != content.target and target.is_inside_tree() and not hand.get_view(target):
			marked.append(target)
	return marked


# Infinite for a target that is behind the camera.
func _project(target: Node3D, camera: Camera3D) -> Vector2:
	if not camera or not target.is_inside_tree():
		return Vector2.INF
	var place := _locate(target)
	return Vector2.INF if camera.is_position_behind(place) else camera.unproject_position(place)
