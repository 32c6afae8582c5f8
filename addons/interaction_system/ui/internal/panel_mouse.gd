@tool
extends RefCounted
# The one mouse of a panel's viewport, which pointers take turns with. Not part of the public API.
#
# A control's handler may free or hide anything, so the state is set before each event is sent.

const _FAR_OUTSIDE := Vector2(-100000.0, -100000.0)
# A pointer that comes this many pixels takes the mouse from one that only hovers and keeps still.
const _INTENT := 24.0

var _viewport: SubViewport
var _user_id := 0
var _is_down := false
var _pressed: Control
var _is_inside := false
var _pixel := _FAR_OUTSIDE
# For each pointer on the panel, where it was after its last clear move.
var _marks: Dictionary[int, Vector2] = {}


func plug_into(viewport: SubViewport) -> void:
	if not is_instance_valid(_viewport) or _viewport != viewport:
		_viewport = viewport
		_is_down = false
		_is_inside = false


func get_user() -> Node:
	return instance_from_id(_user_id) as Node if _user_id != 0 else null


func hover(pointer: Node, pixel: Vector2) -> void:
	var id := pointer.get_instance_id()
	var mark: Vector2 = _marks.get(id, _FAR_OUTSIDE)
	var means_it := mark.distance_to(pixel) > _INTENT
	if means_it:
		_marks[id] = pixel
	if not _is_down and (means_it or _user_id == 0):
		_user_id = id
	if _user_id == id:
		_move(pixel)


# Returns false if another pointer is pressing.
func press(pointer: Node, pixel: Vector2) -> bool:
	if _is_down:
		return false
	var id := pointer.get_instance_id()
	_user_id = id
	_move(pixel)
	if _user_id != id or not _is_plugged_in():
		return false
	_is_down = true
	_pressed = _viewport.gui_get_hovered_control()
	_send(_make_click())
	return true


func release(pointer: Node) -> void:
	if _is_down and _user_id == pointer.get_instance_id():
		_is_down = false
		_send(_make_click())


# Gives up the pointer's press without a click.
func leave(pointer: Node) -> void:
	_marks.erase(pointer.get_instance_id())
	if _user_id != pointer.get_instance_id():
		return
	var was_down := _is_down
	_is_down = false
	_user_id = 0
	_pixel = _FAR_OUTSIDE
	if was_down and _is_plugged_in():
		_abandon_press()
	_is_inside = false
	if _is_plugged_in() and not _viewport.gui_disable_input:
		# Unlike notify_mouse_exited(), this does not warn if the viewport has let go already.
		_viewport.gui_disable_input = true
		_viewport.gui_disable_input = false


# Moving off the control first would spare a button, but drag a slider to its end.
func _abandon_press() -> void:
	_viewport.gui_cancel_drag()
	# As a ScrollContainer tells its buttons that a touch was no click.
	_viewport.propagate_notification(Control.NOTIFICATION_SCROLL_BEGIN)
	_viewport.propagate_notification(Control.NOTIFICATION_SCROLL_END)
	var click := _make_click()
	click.canceled = true
	if not is_instance_valid(_pressed) or not _pressed.is_inside_tree() or _pressed.can_process():
		_send(click)
		return
	# A paused control is sent no events, and would go on dragging after the pause.
	var mode := _pressed.process_mode
	_pressed.process_mode = Node.PROCESS_MODE_ALWAYS
	_send(click)
	if is_instance_valid(_pressed):
		_pressed.process_mode = mode


func _move(pixel: Vector2) -> void:
	if pixel.is_equal_approx(_pixel) or not _is_plugged_in():
		return
	var motion := InputEventMouseMotion.new()
	motion.relative = pixel - _pixel if _is_inside else Vector2.ZERO
	motion.screen_relative = motion.relative
	# A PopupMenu ignores motion that has no velocity.
	motion.velocity = motion.relative * Engine.physics_ticks_per_second
	motion.screen_velocity = motion.velocity
	_pixel = pixel
	if not _is_inside:
		_is_inside = true
		# Unlike notify_mouse_entered(), it does not warn if the viewport has missed the last exit.
		_viewport.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)
	_send(motion)


func _make_click() -> InputEventMouseButton:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = _is_down
	return click


func _send(event: InputEventMouse) -> void:
	event.position = _pixel
	event.global_position = _pixel
	if _is_down:
		event.button_mask = MOUSE_BUTTON_MASK_LEFT
	if _is_plugged_in():
		_viewport.push_input(event, true)


func _is_plugged_in() -> bool:
	return is_instance_valid(_viewport) and _viewport.is_inside_tree()
