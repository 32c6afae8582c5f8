@tool
@icon("../icons/interaction_panel.svg")
class_name InteractionPanel
extends Node3D
## Shows ordinary [Control]s in the world, for an [InteractionPointer] to click and poke.
##
## Give it a [Control] as a child, usually with its anchors set to Full Rect. That is drawn on a
## quad in this node's XY plane, which faces +Z and is clear wherever nothing is drawn. The panel
## may be moved and scaled, also by a [ManipulationNode]. It has no collider of its own.
## [br][br]
## At the end of its first frame, the [Control] is moved into an internal [SubViewport]. Signal
## connections, unique names and [code]@onready[/code] variables go on working, but later paths
## through the panel do not. To keep the paths, put the [Control] in a [SubViewport] of your own
## under the panel, which then sets that viewport's size.
## [br][br]
## The controls get mouse events, on the machine of the player who points. There is one mouse: while
## one pointer presses, others wait. A panel that is hidden, paused or not [member enabled] gives up
## its press without a click. Nothing about it is replicated: each peer has its own controls.
## [br][br]
## A script that extends this class may override any callback.

# gdlint: disable=load-constant-name
const _Surface := preload("internal/panel_surface.gd")
# gdlint: enable=load-constant-name
const _NO_CONTENT := "InteractionPanel shows nothing. Add a Control or a SubViewport as its child."
const _TOO_SHARP := "The picture is limited to %d pixels a side. Lower pixels_per_metre or size."
const _MOST_PIXELS := 4096

## The width and height, before this node's scale.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector2(0.6, 0.4):
	set(value):
		if value.is_finite() and value.x > 0.0 and value.y > 0.0:
			size = value
			_resize()
		else:
			push_error("InteractionPanel.size must be finite and above 0, but got %s." % value)
## How many of the controls' pixels make a metre. A lower number makes them larger.
@export_range(100.0, 4000.0, 1.0, "or_greater", "or_less") var pixels_per_metre := 1000.0:
	set(value):
		if is_finite(value) and value > 0.0:
			pixels_per_metre = value
			_resize()
		else:
			var problem := "InteractionPanel.pixels_per_metre must be finite and above 0, but got %s."
			push_error(problem % value)
## If [code]false[/code], it is still shown and still hides panels behind it, but takes no input.
@export var enabled := true:
	set(value):
		enabled = value
		_surface.enabled = value

var _surface := _make_surface()


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_CHILD_ORDER_CHANGED, NOTIFICATION_EDITOR_POST_SAVE:
			# Deferred, so that the scene's own _ready() finds its controls where it has put them.
			if is_inside_tree():
				_take_content.call_deferred()


## The viewport that the controls are in. Push key events into it to type in a [LineEdit]. Works on
## every peer.
func get_content_viewport() -> SubViewport:
	return _surface.viewport


## The hand whose pointer has the mouse, or null. In a control's signal, it is the one that clicked.
## It knows only this machine's hands.
func get_active_hand() -> InteractorNode:
	var pointer := _surface.mouse.get_user()
	return pointer.get_parent() as InteractorNode if pointer else null


## Where a [param pixel] of the controls, such as the centre of a button's
## [method Control.get_global_rect], is in world space. Works on every peer.
func pixel_to_world(pixel: Vector2) -> Vector3:
	return to_global(_surface.from_pixel(pixel))


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	var is_content := func(child: Node) -> bool: return child is Control or child is SubViewport
	if not get_children().any(is_content) and _surface.viewport.get_child_count() == 0:
		warnings.append(_NO_CONTENT)
	if maxf(size.x, size.y) * pixels_per_metre > _MOST_PIXELS:
		warnings.append(_TOO_SHARP % _MOST_PIXELS)
	return warnings


func _make_surface() -> _Surface:
	var surface := _Surface.new()
	add_child(surface, false, INTERNAL_MODE_FRONT)
	surface.resize(size, Vector2i(size * pixels_per_metre))
	return surface


func _resize() -> void:
	var density := minf(pixels_per_metre, _MOST_PIXELS / maxf(size.x, size.y))
	_surface.resize(size, Vector2i((size * density).round()).maxi(2))
	update_configuration_warnings()


func _take_content() -> void:
	if not is_inside_tree():
		return
	var controls: Array[Control] = []
	var own_viewport: SubViewport = null
	for child in get_children():
		if child is Control:
			controls.append(child as Control)
		elif child is SubViewport and not own_viewport:
			own_viewport = child as SubViewport
	_surface.show_viewport(own_viewport)
	if Engine.is_editor_hint():
		_surface.preview(controls)
		update_configuration_warnings()
		return
	for control in controls:
		control.reparent(_surface.viewport, false)
