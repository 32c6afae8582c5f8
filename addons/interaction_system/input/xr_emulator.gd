@icon("../icons/interaction_xr_emulator.svg")
class_name InteractionXREmulator
extends Node
## Stands in for a headset and two controllers, worked with a keyboard and a mouse.
##
## It adds the trackers [code]head[/code], [code]left_hand[/code] and [code]right_hand[/code] to
## the [XRServer] and gives them the poses and inputs of Godot's default OpenXR action map, so a
## game runs the same code as in a headset. Add it as a child of a VR player's root.
## [br][br]
## It runs while that player's hands are controlled on this machine, no XR interface is running and
## nothing else provides those trackers. It removes them when it stops or leaves the tree.
## [br][br]
## It takes only input that the GUI has left, and only while the mouse is captured. The keys are
## fixed, by their place on a US keyboard, and are listed on screen.
## [br][br]
## A script that extends this class and overrides [method Node._input] or
## [method Node._unhandled_input] must call [code]super(event)[/code]. Other callbacks need nothing.

# gdlint: disable=load-constant-name
const _Controls := preload("internal/emulator_controls.gd")
const _Help := preload("internal/emulator_help.gd")
const _Trackers := preload("internal/emulator_trackers.gd")
# gdlint: enable=load-constant-name
const _HELP := preload("internal/emulator_help.tscn")
# Before the game's own nodes, as a headset's poses are.
const _PROCESS_PRIORITY := -1000

## If [code]false[/code], it adds no trackers and shows nothing.
@export var enabled := true
## If [code]false[/code], it takes no input and the head and hands stay as they are. For menus that
## leave the mouse captured.
@export var controls_enabled := true
## If [code]true[/code], a click that the GUI has left captures the mouse, and Escape frees it. Turn
## it off if the game sets [member Input.mouse_mode] itself.
@export var captures_mouse := true
## Whether the controls are listed on screen. H switches it.
@export var show_help := true
## How fast the head walks through the play area.
@export_range(0.1, 10.0, 0.1, "or_greater", "suffix:m/s") var walk_speed := 2.0:
	set(value):
		walk_speed = _finite_or(walk_speed, value, "walk_speed")
## The turn of the head, in radians, for each pixel that the mouse moves.
@export_range(0.01, 1.0, 0.01, "radians_as_degrees") var mouse_sensitivity := deg_to_rad(0.12):
	set(value):
		mouse_sensitivity = _finite_or(mouse_sensitivity, value, "mouse_sensitivity")

var _hand: InteractorNode
# These three exist while it runs.
var _trackers: _Trackers
var _controls: _Controls
var _help: _Help
var _has_captured := false


func _init() -> void:
	process_priority = _PROCESS_PRIORITY


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			var hands := get_parent().find_children("*", "InteractorNode", true, false)
			_hand = null if hands.is_empty() else hands[0]
			set_process_internal(true)
			XRServer.tracker_removed.connect(_on_tracker_removed)
		NOTIFICATION_EXIT_TREE:
			XRServer.tracker_removed.disconnect(_on_tracker_removed)
			_stop()
		NOTIFICATION_INTERNAL_PROCESS:
			_update(get_process_delta_time())
		NOTIFICATION_UNPAUSED:
			if _controls:
				_controls.forget_released()
		NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_FOCUS_OUT:
			if _controls:
				_controls.let_go()


# A button that comes up counts even if the GUI goes on to consume the event.
func _input(event: InputEvent) -> void:
	if _controls and event.is_released():
		_controls.release(event)


func _unhandled_input(event: InputEvent) -> void:
	if is_running() and controls_enabled and _take(event):
		get_viewport().set_input_as_handled()


## Whether it is providing the trackers on this machine now.
func is_running() -> bool:
	return _trackers != null


func _update(delta: float) -> void:
	if is_running():
		if not (_is_wanted() and _trackers.are_registered()):
			_stop()
	elif not _Trackers.are_names_free():
		# Until one of those trackers goes.
		set_process_internal(false)
	elif _is_wanted():
		_start()
	if not is_running():
		return
	var has_controls := controls_enabled and _has_mouse()
	if has_controls:
		_controls.advance(delta, walk_speed)
	_help.update(show_help, _controls.selected, has_controls, controls_enabled and captures_mouse)
	# Last, as whatever hears a tracker may remove the player.
	_controls.drive(_trackers)


func _is_wanted() -> bool:
	var is_local := not is_instance_valid(_hand) or _hand.is_locally_controlled()
	return enabled and is_local and not XRServer.primary_interface


func _start() -> void:
	_controls = _Controls.new()
	_help = _HELP.instantiate()
	add_child(_help, false, INTERNAL_MODE_BACK)
	_trackers = _Trackers.new()
	_trackers.register()


func _stop() -> void:
	if not is_running():
		return
	var trackers := _trackers
	_help.queue_free()
	_help = null
	_controls = null
	_trackers = null
	trackers.unregister()
	# Otherwise the next scene would start with no pointer.
	if _has_captured:
		_capture(false)


func _take(event: InputEvent) -> bool:
	var key := event as InputEventKey
	var pressed_key := key.physical_keycode if key and key.pressed and not key.echo else KEY_NONE
	if not _has_mouse():
		var click := event as InputEventMouseButton
		if not (
			captures_mouse and click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT
		):
			return false
		_capture(true)
	elif pressed_key == KEY_ESCAPE and captures_mouse:
		_capture(false)
	elif pressed_key == KEY_H:
		show_help = not show_help
	else:
		return _controls.take(event, mouse_sensitivity)
	return true


# A display with no mouse, as in a headless run, has none to capture.
func _has_mouse() -> bool:
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	return is_captured or not DisplayServer.has_feature(DisplayServer.FEATURE_MOUSE)


func _capture(captured: bool) -> void:
	_has_captured = captured
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if captured else Input.MOUSE_MODE_VISIBLE


func _on_tracker_removed(_name: StringName, _type: int) -> void:
	set_process_internal(true)


func _finite_or(fallback: float, value: float, property: String) -> float:
	if is_finite(value):
		return value
	push_error("InteractionXREmulator.%s must be finite, but got %s." % [property, value])
	return fallback
