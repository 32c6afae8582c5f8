extends RefCounted
# Keeps the controls of a prompt or a hotbar in the right viewport and theme, on the screen or in
# the world. Not part of the public API.

# The theme or the size of the controls is no longer what they were laid out for.
signal changed

const Billboard := preload("billboard.gd")

# Every prompt and hotbar. A camera under the pawn of one of them is a player's own.
const VIEWERS := &"_interaction_prompts"

const _DEFAULT_THEME := preload("../default_theme.tres")
const _BILLBOARD := preload("billboard.tscn")

# Where the player looks, as of choose_viewport(). It may have been freed since.
var viewport: Viewport
var is_shown := false

# The child of a hand, with the properties viewport, layer and theme.
var _viewer: Node
var _scene: PackedScene
# Made when first needed, so that other peers' hands have none. Another viewport may free it.
var _canvas: CanvasLayer
var _billboard: Billboard
var _theme: Theme
var _is_styled := false


# The scene is a CanvasLayer of controls that fill the viewport.
func _init(viewer: Node, scene: PackedScene) -> void:
	_viewer = viewer
	_scene = scene


func choose_viewport() -> void:
	var eyes := (_viewer.get_parent() as InteractorNode).eyes
	var chosen: Variant = _viewer.get(&"viewport")
	if is_instance_valid(chosen):
		viewport = chosen
	else:
		viewport = eyes.get_viewport() if eyes and eyes.is_inside_tree() else _viewer.get_viewport()


# False if the viewport shows another player's view, as it does for a bot made from a player scene.
func is_watched() -> bool:
	if not viewport.is_inside_tree():
		return false
	var camera := viewport.get_camera_3d()
	if not camera or viewport == _viewer.get(&"viewport") or _has_camera(_viewer, camera):
		return true
	return not _viewer.get_tree().get_nodes_in_group(VIEWERS).any(_has_camera.bind(camera))


func hide() -> void:
	is_shown = false
	if is_instance_valid(_canvas):
		_canvas.visible = false
	if is_instance_valid(_billboard):
		_billboard.visible = false


func discard() -> void:
	_discard_canvas()
	_discard_billboard()


# Puts the controls where they belong, themed and visible.
func _open(in_world: bool) -> void:
	if in_world:
		_move_into(_provide_billboard().viewport)
	else:
		_discard_billboard()
		_move_into(_viewer if viewport == _viewer.get_viewport() else viewport)
	_restyle()
	is_shown = true
	_canvas.visible = true
	var layer: int = _viewer.get(&"layer")
	if _canvas.layer != layer:
		_canvas.layer = layer


# Called with each new instance of the scene. Returns the control whose size and theme matter.
func _take_controls(_instance: CanvasLayer) -> Control:
	return null


func _provide_billboard() -> Billboard:
	if not is_instance_valid(_billboard):
		_billboard = _BILLBOARD.instantiate()
		_viewer.add_child(_billboard, true, Node.INTERNAL_MODE_BACK)
	return _billboard


func _discard_billboard() -> void:
	if is_instance_valid(_billboard):
		_billboard.queue_free()
	_billboard = null


func _discard_canvas() -> void:
	if is_instance_valid(_canvas):
		_canvas.queue_free()
	_canvas = null


func _has_camera(viewer: Node, camera: Camera3D) -> bool:
	var hand := viewer.get_parent() as InteractorNode
	var pawn := hand.find_pawn() if hand else null
	return pawn != null and (pawn == camera or pawn.is_ancestor_of(camera))


# Not CanvasLayer.custom_viewport, whose controls would still be laid out for the viewer's own.
func _move_into(parent: Node) -> void:
	if is_instance_valid(_canvas) and _canvas.get_parent() == parent:
		return
	_discard_canvas()
	_canvas = _scene.instantiate()
	var main := _take_controls(_canvas)
	main.resized.connect(_on_controls_changed)
	main.theme_changed.connect(_on_controls_changed)
	_is_styled = false
	parent.add_child(_canvas, true, Node.INTERNAL_MODE_BACK)


# The defaults cannot simply be set on the controls: there they would beat the project's theme.
func _restyle() -> void:
	var wanted: Theme = _viewer.get(&"theme")
	if _theme != wanted:
		if _theme:
			_theme.changed.disconnect(_on_theme_changed)
		_theme = wanted
		if _theme:
			_theme.changed.connect(_on_theme_changed)
	elif _is_styled:
		return
	_is_styled = true
	var merged := Theme.new()
	for source: Theme in [_DEFAULT_THEME, ThemeDB.get_project_theme(), _theme]:
		if source:
			merged.merge_with(source)
	for control: Control in _canvas.get_children():
		control.theme = merged


func _on_theme_changed() -> void:
	_is_styled = false
	changed.emit()


func _on_controls_changed() -> void:
	changed.emit()
