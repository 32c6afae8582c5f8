@tool
@icon("../icons/interaction_prompt.svg")
class_name InteractionPrompt
extends Node
## Shows a player what an [InteractorNode] can do, and with which key or button.
##
## Add it as a child of the [InteractorNode]. It shows only on the machine that controls that hand,
## in that player's viewport, and not while it is paused. It never takes input.
## [br][br]
## It lists the focus's options with a ring for a hold, says how to drop an item or stop a use and
## why a request was refused, and marks nearby targets. Keys, device and selection come from an
## [InteractionDesktopInput] beside it, if there is one. Beside an [InteractionXRInput] it names the
## grip and the trigger; a headset needs [constant PLACEMENT_WORLD].
## [br][br]
## It also says when an item is too heavy for the hands on it, and how to place one at the ghost of
## an [InteractionPlacement].
## [br][br]
## All text is plain, and is translated with [method Object.tr]. On a target, the metadata
## [code]interaction_take_text[/code] replaces "Take", and [code]interaction_use_text[/code] says
## what using it in the hand does.

enum Placement {
	PLACEMENT_SCREEN,  ## At [member screen_position].
	PLACEMENT_TARGET,  ## Under the target's [InteractableNode], or else its origin.
	PLACEMENT_WORLD,  ## At that point or the held item, but drawn in 3D, as a headset needs.
}
enum GamepadStyle {
	GAMEPAD_AUTO,  ## By the gamepad's maker and name.
	GAMEPAD_XBOX,  ## A, B, X, Y, LB, RT.
	GAMEPAD_PLAYSTATION,  ## Cross, Circle, Square, Triangle, L1, R2.
	GAMEPAD_NINTENDO,  ## B, A, Y, X, L, ZR.
}

# gdlint: disable=load-constant-name
const _Bindings := preload("internal/bindings.gd")
const _Content := preload("internal/content.gd")
const _Display := preload("internal/display.gd")
const _HeldOptions := preload("../input/internal/held_options.gd")
const _Watch := preload("internal/watch.gd")
const _Wording := preload("internal/wording.gd")
const _XRWording := preload("internal/xr_wording.gd")
# gdlint: enable=load-constant-name
const _WRONG_PARENT := "InteractionPrompt must be a child of an InteractorNode."
# After the game's own nodes, so that markers do not trail the camera by a frame.
const _PROCESS_PRIORITY := 1000
const _SCREEN_ONLY: PackedStringArray = ["screen_position", "tool_hints_position", "layer"]
const _WORLD_ONLY: PackedStringArray = ["pixel_size", "render_layers"]

## If [code]false[/code], nothing is shown.
@export var visible := true:
	set(value):
		_watch.note_setting(visible, value)
		visible = value
## Whether the prompt stays in one place or follows its target. On the screen, a held item's stays
## at [member screen_position].
@export var placement := Placement.PLACEMENT_SCREEN:
	set(value):
		_watch.note_setting(placement, value)
		placement = value
		notify_property_list_changed()
## Where the middle of the prompt's top edge is, as a fraction of the viewport.
@export var screen_position := Vector2(0.5, 0.62):
	set(value):
		if value.is_finite():
			_watch.note_setting(screen_position, value)
			screen_position = value
		else:
			push_error("InteractionPrompt.screen_position must be finite, but got %s." % value)
## As [member screen_position], for the hints of an item that is equipped or has options
## [member InteractionOption.for_holder]. They are a column that stays within the viewport, by
## default at its left edge, clear of a tool in the right hand. Read where the hand is controlled.
@export var tool_hints_position := Vector2(0.0, 0.62):
	set(value):
		if value.is_finite():
			_watch.note_setting(tool_hints_position, value)
			tool_hints_position = value
		else:
			push_error("InteractionPrompt.tool_hints_position must be finite, but got %s." % value)
## Changes the look. Whatever it lacks comes from the project's theme, and then from
## [code]ui/default_theme.tres[/code], which lists the type variations.
@export var theme: Theme:
	set(value):
		_watch.note_setting(theme, value)
		theme = value
## How gamepad buttons are named.
@export var gamepad_style := GamepadStyle.GAMEPAD_AUTO:
	set(value):
		_watch.note_setting(gamepad_style, value)
		gamepad_style = value
## Marks [method InteractorNode.get_nearby_targets], except the focus and those with a view scene.
## A ray or near hand has none until it is given a [member InteractorNode.nearby_radius].
@export var show_markers := true:
	set(value):
		_watch.note_setting(show_markers, value)
		show_markers = value
## Shows how to drop, throw and use the item in the hand, and the button of each option that it has
## on offer.
@export var show_held_hints := true:
	set(value):
		_watch.note_setting(show_held_hints, value)
		show_held_hints = value
## How long a refusal is shown. 0 shows none.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var refusal_time := 2.5:
	set(value):
		if value >= 0.0:
			refusal_time = value
		else:
			push_error("InteractionPrompt.refusal_time must be 0 or more, but got %s." % value)

@export_group("Viewport")
## Where to draw. With none: the viewport of the hand's [member InteractorNode.eyes], or else this
## node's. Set it for split screen if the pawn is outside its player's [SubViewport].
@export var viewport: Viewport:
	set(value):
		_watch.note_setting(viewport, value)
		viewport = value
## The [member CanvasLayer.layer] to draw on. At 0 a game's own layers cover the prompt.
@export_range(-128, 128) var layer := 0:
	set(value):
		_watch.note_setting(layer, value)
		layer = value

@export_group("In the World")
## With [constant PLACEMENT_WORLD]: the size of one of the prompt's pixels, for each metre from the
## camera. So it looks equally large at any distance.
@export_range(0.0005, 0.005, 0.0001, "or_greater", "suffix:m") var pixel_size := 0.0015:
	set(value):
		if is_finite(value) and value > 0.0:
			pixel_size = value
		else:
			push_error("InteractionPrompt.pixel_size must be above 0, but got %s." % value)
## With [constant PLACEMENT_WORLD]: its [member VisualInstance3D.layers], which can keep it out of
## another camera's view.
@export_flags_3d_render var render_layers := 1

@export_group("Without an Input Node")
## The action to show for taking, using and dropping, if there is no [InteractionDesktopInput].
@export var use_action := &"interaction_use"
## The action to show for throwing, if there is no [InteractionDesktopInput].
@export var throw_action := &"interaction_throw"
## Stands for [member InteractionDesktopInput.device], if there is no such node.
@export_range(-2, 7, 1, "or_greater") var device := -1

## The row of the menu to show as selected, if there is no [InteractionDesktopInput].
var selected_index := 0

var _hand: InteractorNode
var _bindings := _Bindings.new()
var _content := _Content.new()
var _display := _Display.new(self)
var _watch := _Watch.new(self, _bindings, _display)
var _refusal_left := 0.0
var _refused_target_id := 0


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
		NOTIFICATION_INTERNAL_PROCESS:
			if _refusal_left > 0.0 or not (_watch.is_idle() and _content.is_empty()):
				_update(get_process_delta_time())
		NOTIFICATION_TRANSLATION_CHANGED:
			_watch.mark_stale()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_hide()
			_watch.mark_stale()


# For events that are pushed into a viewport. Those of the window are heard even if consumed.
func _input(event: InputEvent) -> void:
	_bindings.hear(event)


## What is shown, one row to a line, with keys in brackets: [code]"[E] Open"[/code]. It suits
## text-to-speech and tests. Empty where the hand is not controlled.
func get_text() -> String:
	return _content.to_text()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is InteractorNode else [_WRONG_PARENT]


func _validate_property(property: Dictionary) -> void:
	var in_world := placement == Placement.PLACEMENT_WORLD
	if property.name in (_SCREEN_ONLY if in_world else _WORLD_ONLY):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _attach() -> void:
	_hand = get_parent() as InteractorNode
	set_process_internal(_hand != null)
	if not _hand:
		push_error("%s: %s" % [get_path(), _WRONG_PARENT])
		return
	add_to_group(_Display.VIEWERS)
	_watch.follow(_hand)
	_hand.action_completed.connect(_on_action_completed)
	_hand.focus_changed.connect(_on_focus_changed)
	_hand.hold_started.connect(_on_hold_started)
	_hand.use_started.connect(_on_use_started)
	get_window().window_input.connect(_bindings.hear)
	Input.joy_connection_changed.connect(_bindings.hear_connection)


func _detach() -> void:
	if not _hand:
		return
	_hand.action_completed.disconnect(_on_action_completed)
	_hand.focus_changed.disconnect(_on_focus_changed)
	_hand.hold_started.disconnect(_on_hold_started)
	_hand.use_started.disconnect(_on_use_started)
	get_window().window_input.disconnect(_bindings.hear)
	Input.joy_connection_changed.disconnect(_bindings.hear_connection)
	_watch.follow(null)
	_hand = null
	_refusal_left = 0.0
	_hide()
	_display.discard()


func _update(delta: float) -> void:
	_refusal_left -= delta
	var is_refusal_over := _refusal_left <= 0.0 and not _content.refusal.is_empty()
	if is_refusal_over or _watch.has_changed(_content, delta):
		_rebuild()
	elif _hand and (_content.is_filling or _display.is_moving):
		if _content.is_filling:
			_content.rows[_content.selected].progress = _hand.get_hold_progress()
		_display.show(_content)


# A target's script, asked what is on offer, may remove the player before this or during it.
func _rebuild() -> void:
	if not _hand:
		return
	_display.choose_viewport()
	_watch.start_over()
	if not _hand or not visible or not _hand.is_locally_controlled() or not _display.is_watched():
		_hide()
		return
	var wording := _choose_wording()
	wording.held = _watch.held
	# Only an input node turns a press into placing.
	if _watch.desktop_input or _watch.xr_input:
		wording.placement = _watch.placement
	_bindings.prepare(wording.get_device(), gamepad_style)
	_bindings.chords = InteractionHotbar._find_chords(_hand)
	_content = wording.describe(_content)
	if not _hand:
		_hide()
		return
	if _refusal_left > 0.0:
		_content.refusal = _hand.get_refusal_text()
	_display.show(_content)


func _choose_wording() -> _Wording:
	if _watch.desktop_input or not _watch.xr_input:
		return _Wording.new(self, _hand, _bindings, _watch.desktop_input)
	var wording := _XRWording.new(self, _hand, _bindings, null)
	wording.xr_input = _watch.xr_input
	return wording


func _hide() -> void:
	if not _content.is_empty():
		_content = _Content.new()
	_display.hide()


func _on_action_completed(target: Node3D, _action: int, accepted: bool, reason: int) -> void:
	var at_nothing := reason == InteractionSystem.REJECT_INVALID_TARGET and not target
	var is_quiet := accepted or at_nothing or reason == InteractionSystem.REJECT_CANCELLED
	is_quiet = is_quiet or _HeldOptions.is_early_repeat(_hand, target, reason)
	_refusal_left = 0.0 if is_quiet else refusal_time
	_refused_target_id = target.get_instance_id() if target else 0


# Under another target's prompt, a refusal would seem to be about that.
func _on_focus_changed(_previous: Node3D, current: Node3D) -> void:
	if current and current.get_instance_id() != _refused_target_id:
		_refusal_left = 0.0


func _on_hold_started(_target: Node3D, _option: InteractionOption) -> void:
	_refusal_left = 0.0


# A press that was refused during a reload has gone on to fire.
func _on_use_started(_target: Node3D, option: InteractionOption) -> void:
	if option and option.repeat_while_down:
		_refusal_left = 0.0
