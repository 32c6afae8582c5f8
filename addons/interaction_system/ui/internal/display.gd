extends RefCounted
# Keeps a prompt's controls in the right viewport and theme. Not part of the public API.

# The theme or the size of the controls is no longer what they were laid out for.
signal changed

const Billboard := preload("billboard.gd")
const Card := preload("card.gd")
const Content := preload("content.gd")
const Markers := preload("markers.gd")
const Parts := preload("parts.gd")

const PROMPTS := &"_interaction_prompts"

const _DEFAULT_THEME := preload("../default_theme.tres")
const _SCENE := preload("display.tscn")
const _BILLBOARD := preload("billboard.tscn")
# How far ahead of the hand a refusal that has no target is shown in the world.
const _ARMS_LENGTH := 0.5

# Where the player looks, as of choose_viewport(). It may have been freed since.
var viewport: Viewport
# Whether what is shown follows something in the world, and so needs show() in every frame.
var is_moving := false
var is_shown := false

var _prompt: InteractionPrompt
# Made when first needed, so that other peers' hands have none. Another viewport may free it.
var _canvas: CanvasLayer
var _billboard: Billboard
var _card: Card
var _markers: Markers
var _theme: Theme
var _is_styled := false


func _init(prompt: InteractionPrompt) -> void:
	_prompt = prompt


func choose_viewport() -> void:
	var eyes := (_prompt.get_parent() as InteractorNode).eyes
	if is_instance_valid(_prompt.viewport):
		viewport = _prompt.viewport
	else:
		viewport = eyes.get_viewport() if eyes and eyes.is_inside_tree() else _prompt.get_viewport()


# False if the viewport shows another player's view, as it does for a bot made from a player scene.
func is_watched() -> bool:
	if not viewport.is_inside_tree():
		return false
	var camera := viewport.get_camera_3d()
	if not camera or viewport == _prompt.viewport or _has_camera(_prompt, camera):
		return true
	return not _prompt.get_tree().get_nodes_in_group(PROMPTS).any(_has_camera.bind(camera))


func show(content: Content) -> void:
	if not is_instance_valid(viewport):
		return
	var in_world := _prompt.placement == InteractionPrompt.Placement.PLACEMENT_WORLD
	if in_world:
		_move_into(_provide_billboard().viewport)
	else:
		_discard_billboard()
		_move_into((_prompt as Node) if viewport == _prompt.get_viewport() else viewport)
	_restyle()
	is_shown = true
	_canvas.visible = true
	if _canvas.layer != _prompt.layer:
		_canvas.layer = _prompt.layer
	_card.show_content(content)
	var nearby := (_prompt.get_parent() as InteractorNode).get_nearby_targets()
	var marked := _choose_marked(nearby, content)
	var is_fixed := _prompt.placement == InteractionPrompt.Placement.PLACEMENT_SCREEN
	is_moving = not is_fixed or (_prompt.show_markers and not nearby.is_empty())
	if in_world:
		_place_in_world(content, marked, viewport.get_camera_3d())
	else:
		_place_on_screen(content, marked, viewport.get_camera_3d())


func hide() -> void:
	is_shown = false
	is_moving = false
	if is_instance_valid(_canvas):
		_canvas.visible = false
	if is_instance_valid(_billboard):
		_billboard.visible = false


func discard() -> void:
	_discard_canvas()
	_discard_billboard()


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
		return Parts.locate(target)
	return hand.get_global_transform_interpolated() * (Vector3.FORWARD * _ARMS_LENGTH)


func _provide_billboard() -> Billboard:
	if not is_instance_valid(_billboard):
		_billboard = _BILLBOARD.instantiate()
		_prompt.add_child(_billboard, true, Node.INTERNAL_MODE_BACK)
	return _billboard


func _discard_billboard() -> void:
	if is_instance_valid(_billboard):
		_billboard.queue_free()
	_billboard = null


func _discard_canvas() -> void:
	if is_instance_valid(_canvas):
		_canvas.queue_free()
	_canvas = null


func _has_camera(prompt: Node, camera: Camera3D) -> bool:
	var hand := prompt.get_parent() as InteractorNode
	var pawn := hand.find_pawn() if hand else null
	return pawn != null and (pawn == camera or pawn.is_ancestor_of(camera))


# Not CanvasLayer.custom_viewport, whose controls would still be laid out for the prompt's own.
func _move_into(parent: Node) -> void:
	if is_instance_valid(_canvas) and _canvas.get_parent() == parent:
		return
	_discard_canvas()
	_canvas = _SCENE.instantiate()
	_card = _canvas.get_node("Card")
	_card.resized.connect(_on_controls_changed)
	_card.theme_changed.connect(_on_controls_changed)
	_markers = _canvas.get_node("Markers")
	_is_styled = false
	parent.add_child(_canvas, true, Node.INTERNAL_MODE_BACK)


# The defaults cannot simply be set on the controls: there they would beat the project's theme.
func _restyle() -> void:
	if _theme != _prompt.theme:
		if _theme:
			_theme.changed.disconnect(_on_theme_changed)
		_theme = _prompt.theme
		if _theme:
			_theme.changed.connect(_on_theme_changed)
	elif _is_styled:
		return
	_is_styled = true
	var merged := Theme.new()
	for source: Theme in [_DEFAULT_THEME, ThemeDB.get_project_theme(), _theme]:
		if source:
			merged.merge_with(source)
	_card.theme = merged
	_markers.theme = merged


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
	var place := Parts.locate(target)
	return Vector2.INF if camera.is_position_behind(place) else camera.unproject_position(place)


func _on_theme_changed() -> void:
	_is_styled = false
	changed.emit()


func _on_controls_changed() -> void:
	changed.emit()
