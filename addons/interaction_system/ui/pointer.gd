@tool
@icon("../icons/interaction_pointer.svg")
class_name InteractionPointer
extends Node3D
## Works [InteractionPanel]s by ray and by fingertip, and shows the beam of a distance grab.
##
## Add it as a child of an [InteractorNode], at the tip of the index finger. It points along its -Z,
## and acts only on the machine that controls that hand. An [InteractionXRInput] or an
## [InteractionDesktopInput] beside it clicks with it. With other input, call [method press] and
## [method release].
## [br][br]
## It rests while its hand holds or uses anything, is not tracked or is not active, and while it is
## hidden or paused. A press that ends in any of these ways clicks nothing. Bodies on the hand's
## [member InteractorNode.collision_mask] block it, except the pawn, what that holds, and the
## panel's own frame. Under a camera it neither pokes nor shows a beam, only a dot.
## [br][br]
## Under an [XROrigin3D], its lengths are multiplied by [member XROrigin3D.world_scale].
## [br][br]
## A script that extends this class may override any callback.

## A press has begun on [param panel], by ray or by fingertip. Fires where the hand is controlled.
signal panel_pressed(panel: InteractionPanel)

# gdlint: disable=load-constant-name
const _Beam := preload("internal/pointer_beam.gd")
const _Search := preload("internal/pointer_search.gd")
const _Sight := preload("internal/pointer_sight.gd")
const _Surface := preload("internal/panel_surface.gd")
const _WorldScale := preload("../input/internal/world_scale.gd")
# gdlint: enable=load-constant-name
const _WRONG_PARENT := "InteractionPointer must be a child of an InteractorNode."
# After the game's nodes and after held items have moved, so that the beam trails neither.
const _PROCESS_PRIORITY := 1001
# A poke ends this far in front of the panel, so that a trembling finger presses once.
const _LIFT_HEIGHT := 0.01
# It also ends this far through the panel, or this far past its edge.
const _POKE_DEPTH := 0.08
const _POKE_MARGIN := 0.03

## How far the ray reaches panels. 0 leaves only the fingertip. How far the hand grabs is its own
## [member InteractorNode.trace_distance].
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m") var ray_length := 5.0:
	set(value):
		ray_length = _checked(ray_length, value, "ray_length")
## If [code]true[/code], touching a panel from the front presses it.
@export var poke := true
## The colour of the beam and of the dot at its end. A clear one hides both.
@export var color := Color(0.45, 0.85, 1.0)
## The beam's thickness. 0 leaves only the dot.
@export_range(0.0, 0.02, 0.001, "or_greater", "suffix:m") var beam_width := 0.004:
	set(value):
		beam_width = _checked(beam_width, value, "beam_width")

## A [Vector3] in this node's frame to poke with in place of its origin, or null.
## [InteractionXRInput] keeps it at the index finger's tip of a tracked hand.
var tracked_fingertip: Variant:
	set(value):
		if value == null or (value is Vector3 and (value as Vector3).is_finite()):
			tracked_fingertip = value
		else:
			var problem := "InteractionPointer.tracked_fingertip must be a finite Vector3 or null: %s."
			push_error(problem % [value])

var _hand: InteractorNode
var _beam: _Beam
var _sight: _Sight
var _search := _Search.new()
var _surface: _Surface
var _pixel := Vector2.ZERO
var _has_focus := false
var _is_by_finger := false
var _is_pressing := false
var _is_poking := false


func _init() -> void:
	# In the editor it would be saved into the scene.
	if not Engine.is_editor_hint():
		process_priority = _PROCESS_PRIORITY


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_ENTER_TREE:
			update_configuration_warnings()
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_attach()
		NOTIFICATION_EXIT_TREE:
			_detach()
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_update()
		NOTIFICATION_INTERNAL_PROCESS:
			_draw_beam()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_rest()


## The first pointer among the children of [param hand], or null. Works on every peer.
static func find_on(hand: InteractorNode) -> InteractionPointer:
	for index in hand.get_child_count() if hand else 0:
		if hand.get_child(index) is InteractionPointer:
			return hand.get_child(index) as InteractionPointer
	return null


## The panel that it hovers over or presses, or null. Works where the hand is controlled.
func get_panel() -> InteractionPanel:
	return _surface.get_parent() as InteractionPanel if _has_surface() else null


## Whether it holds a panel's mouse button down. Works where the hand is controlled.
func is_pressing() -> bool:
	return _is_pressing and _has_surface()


## Where the beam or the dot ends, in world space: on a panel, or else on a focus that the hand
## would grab from a distance. Null if there is neither. Works where the hand is controlled.
func get_end_point() -> Variant:
	if _has_surface():
		var point: Variant = _Search.meet_plane(self, _surface)
		if not _is_by_finger and point != null and _surface.covers(point):
			return point
		return _surface.to_global(_surface.from_pixel(_pixel))
	return _hand.get_focus_point() if _hand and _hand.is_focus_distant() and _is_ready() else null


## The button going down. Returns [code]true[/code] if it points at a panel, and the press must then
## do nothing else. Works where the hand is controlled.
func press() -> bool:
	if not _has_surface():
		return false
	if not _is_pressing:
		_begin_press()
	return true


## The button coming up, which completes a click. It does not end a poke. Works where the hand is
## controlled.
func release() -> void:
	if not _is_poking:
		_end_press()


## Gives up a press or a poke without a click. Works where the hand is controlled.
func cancel() -> void:
	if _is_pressing:
		_leave()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is InteractorNode else [_WRONG_PARENT]


func _attach() -> void:
	_hand = get_parent() as InteractorNode
	# The internal callbacks leave set_process() to a script that extends this one.
	set_process_internal(_hand != null)
	set_physics_process_internal(_hand != null)
	if not _hand:
		push_error("%s: %s" % [get_path(), _WRONG_PARENT])
		return
	add_to_group(_Surface.POINTERS)
	_sight = _Sight.new(_hand)
	_has_focus = _hand.get_focused_target() != null
	_hand.focus_changed.connect(_on_focus_changed)


func _detach() -> void:
	if _hand:
		remove_from_group(_Surface.POINTERS)
		_hand.focus_changed.disconnect(_on_focus_changed)
	_hand = null
	_rest()


func _update() -> void:
	if not get_tree().has_group(_Surface.GROUP):
		set_physics_process_internal(false)
		_search.forget_finger()
		_leave()
		return
	if not _is_ready():
		_rest()
		return
	_search.scale = _WorldScale.of(self)
	_sight.scale = _search.scale
	var surfaces := _Search.list_surfaces(self)
	var spot: _Search.Spot = null
	if poke and not surfaces.is_empty() and not _sight.is_at_eyes(global_position):
		spot = _search.under_finger(_get_tip(), surfaces)
	else:
		_search.forget_finger()
	if not _is_pressing:
		_point_at(spot if spot else _Search.along_ray(self, ray_length * _search.scale, surfaces))
	elif not _has_surface():
		_leave()
	elif _is_by_finger:
		_drag_by_finger()
	else:
		_drag_by_ray()


func _point_at(spot: _Search.Spot) -> void:
	if not spot or not _can_work(spot):
		_leave()
		return
	if not is_instance_valid(_surface) or _surface != spot.surface:
		_leave()
	# From here on, a control's handler may have removed the panel or the player.
	if not is_instance_valid(spot.surface) or not _is_ready():
		return
	_surface = spot.surface
	set_process_internal(true)
	_is_by_finger = spot.is_by_finger
	_move_to(spot.point)
	if spot.is_poked and _has_surface():
		_is_poking = true
		_begin_press()


func _can_work(spot: _Search.Spot) -> bool:
	if not spot.surface.takes_input():
		return false
	if spot.is_by_finger:
		return _sight.reaches(spot.point, spot.point, spot.surface)
	# What the hand touches comes before a panel across the room.
	var is_near := _hand.search_mode == InteractorNode.SEARCH_NEAR and not _hand.is_focus_distant()
	var touched := _hand.get_focused_target() if is_near else null
	if touched and not touched.is_ancestor_of(spot.surface):
		return false
	return _sight.reaches(global_position, spot.point, spot.surface)


func _drag_by_finger() -> void:
	var tip := _get_tip()
	var height := _surface.get_plane().distance_to(tip) / _search.scale
	if not _surface.covers(tip, _POKE_MARGIN * _search.scale):
		_leave()
	elif _is_poking and (height > _LIFT_HEIGHT or height < -_POKE_DEPTH):
		_end_press()
	else:
		_move_to(tip)


# A drag goes on past the panel's edge, as a mouse's does past a window's.
func _drag_by_ray() -> void:
	var point: Variant = _Search.meet_plane(self, _surface)
	if point == null or global_position.distance_to(point) > 2.0 * ray_length * _search.scale:
		_leave()
	elif _surface.covers(point) and not _sight.reaches(global_position, point, _surface):
		_leave()
	else:
		_move_to(point)


func _move_to(point: Vector3) -> void:
	_pixel = _surface.to_pixel(point)
	_surface.mouse.hover(self, _pixel)


func _begin_press() -> void:
	_is_pressing = true
	var mouse := _surface.mouse
	if not mouse.press(self, _pixel):
		_is_pressing = false
		_is_poking = false
	elif is_instance_valid(_surface):
		panel_pressed.emit(_surface.get_parent())


func _end_press() -> void:
	if not _is_pressing:
		return
	if not _has_surface():
		_leave()
		return
	_is_pressing = false
	_is_poking = false
	var mouse := _surface.mouse
	mouse.release(self)


func _leave() -> void:
	var mouse := _surface.mouse if is_instance_valid(_surface) else null
	_surface = null
	_is_pressing = false
	_is_poking = false
	if mouse:
		mouse.leave(self)


func _rest() -> void:
	_search.forget_finger()
	if _beam:
		_beam.hide()
	_leave()


func _draw_beam() -> void:
	var end: Variant = get_end_point()
	if end == null or color.a <= 0.0:
		if _beam:
			_beam.hide()
		set_process_internal(_has_focus or is_instance_valid(_surface))
		return
	if not _beam:
		_beam = _Beam.new()
		add_child(_beam, false, INTERNAL_MODE_BACK)
	var has_shaft := not (_is_by_finger and _has_surface() or _sight.is_at_eyes(global_position))
	var shade := color.lightened(0.6) if _is_pressing else color
	_beam.world_scale = _WorldScale.of(self)
	_beam.draw(global_position, end, beam_width if has_shaft else 0.0, shade)


func _get_tip() -> Vector3:
	return global_position if tracked_fingertip == null else to_global(tracked_fingertip)


func _has_surface() -> bool:
	if not is_instance_valid(_surface) or not _is_ready():
		return false
	return _surface.is_shown_in(get_world_3d()) and _surface.takes_input()


func _is_ready() -> bool:
	if not _hand or not _hand.active or not _hand.is_locally_controlled():
		return false
	var is_free := not _hand.has_requested_grip() and _hand.get_used_option() == null
	return is_free and _hand.has_valid_tracking() and is_visible_in_tree() and can_process()


func _on_focus_changed(_previous: Node3D, current: Node3D) -> void:
	_has_focus = current != null
	set_process_internal(true)


func _checked(fallback: float, value: float, property: String) -> float:
	if is_finite(value) and value >= 0.0:
		return value
	var problem := "InteractionPointer.%s must be finite and not negative, but got %s."
	push_error(problem % [property, value])
	return fallback
