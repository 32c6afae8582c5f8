@tool
@icon("../icons/interaction_highlight.svg")
class_name InteractionHighlight
extends Node
## Outlines and tints the target that an [InteractorNode] has in focus.
##
## Add it as a child of the [InteractorNode]. It acts only on the machine that controls that hand.
## [br][br]
## It sets [member GeometryInstance3D.material_overlay] on the target's meshes and CSG shapes, but
## not on those of other targets under it. The earlier overlay comes back when the last hand looks
## away, unless the game has set another meanwhile. For a ragdoll, they are its skeleton's meshes.

# gdlint: disable=load-constant-name
const _Glow := preload("internal/glow.gd")
const _Overlays := preload("internal/overlays.gd")
const _Parts := preload("internal/parts.gd")
# gdlint: enable=load-constant-name
const _WRONG_PARENT := "InteractionHighlight must be a child of an InteractorNode."

## If [code]false[/code], nothing is highlighted.
@export var enabled := true:
	set(value):
		enabled = value
		_refresh()
## The colour of the outline and the tint.
@export var color := Color(1.0, 0.87, 0.45):
	set(value):
		color = value
		_restyle()
## The outline's width, in a view up to 720 pixels high; it grows with a larger one. 0 is none.
@export_range(0.0, 8.0, 0.1, "suffix:px") var outline_width := 3.0:
	set(value):
		outline_width = _checked(outline_width, value, "outline_width")
		_restyle()
## How strongly the surface is tinted. 0 is not at all.
@export_range(0.0, 1.0, 0.01) var tint := 0.12:
	set(value):
		tint = _checked(tint, value, "tint")
		_restyle()
## An overlay to use in place of the outline and the tint.
@export var material: Material:
	set(value):
		material = value
		_refresh()

var _hand: InteractorNode
var _glow: _Glow
var _overlays := _Overlays.new()


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_ENTER_TREE:
			update_configuration_warnings()
	elif what == NOTIFICATION_ENTER_TREE:
		_attach()
	elif what == NOTIFICATION_EXIT_TREE and _hand:
		_hand.focus_changed.disconnect(_refresh.unbind(2))
		_hand = null
		_overlays.clear()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is InteractorNode else [_WRONG_PARENT]


func _attach() -> void:
	_hand = get_parent() as InteractorNode
	if not _hand:
		push_error("%s: %s" % [get_path(), _WRONG_PARENT])
		return
	_hand.focus_changed.connect(_refresh.unbind(2))
	_refresh.call_deferred()


func _refresh() -> void:
	if not _hand:
		return
	_overlays.clear()
	var target := _hand.get_focused_target()
	if not target or not enabled:
		return
	if not material and not _glow:
		_glow = _Glow.new()
		_restyle()
	for mesh in _Parts.find_meshes(target):
		_overlays.cover(mesh, material if material else _glow.material)


func _restyle() -> void:
	if _glow:
		_glow.restyle(color, outline_width, tint)


func _checked(fallback: float, value: float, property: String) -> float:
	if is_finite(value) and value >= 0.0:
		return value
	var problem := "InteractionHighlight.%s must be finite and not negative, but got %s."
	push_error(problem % [property, value])
	return fallback
