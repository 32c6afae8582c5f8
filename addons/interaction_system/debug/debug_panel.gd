@icon("../icons/interaction_debug_panel.svg")
class_name InteractionDebugPanel
extends Node
## Shows a developer what the hands are doing, and why something cannot be taken or used.
##
## Add it anywhere, and press F3 in the running game. It lists the hands, the live
## [method InteractorNode.explain] of the player's, the claims, the latest answers and the traffic.
## Its methods give the same as plain text, open or closed, for a console of your own.
## [br][br]
## It works on every peer, also while the game is paused, and covers the hands that share its
## [member Node.multiplayer]. A client sees the claims, or resets items, only if the server has the
## project setting [code]interaction_system/debug/allow_remote_commands[/code] on.
## [br][br]
## While closed it only looks out for new hands and records their answers. In a release export it
## does nothing at all, so it can stay in the scene.

## The panel was opened or closed. Fires on this peer only.
signal toggled(is_open: bool)

# gdlint: disable=load-constant-name
const _Answers := preload("internal/answers.gd")
const _Claims := preload("internal/claims.gd")
const _Report := preload("internal/report.gd")
const _Roster := preload("internal/roster.gd")
const _View := preload("internal/view.gd")
# gdlint: enable=load-constant-name
const _VIEW_SCENE := preload("internal/view.tscn")
const _IN_RELEASE := "The debug tools are off in a release export."
const _OUTSIDE_TREE := "The debug panel is not in the tree."
const _REFRESHES_PER_SECOND := 10.0

## Whether the panel is shown on this peer. Always [code]false[/code] in a release export.
@export var open := false:
	set(value):
		if open != (value and OS.is_debug_build()):
			open = value
			_apply()
			toggled.emit(open)
## Draws every hand on this peer with an [InteractionDebugDraw], whether or not the panel is open.
## Always [code]false[/code] in a release export.
@export var drawing := false:
	set(value):
		drawing = value and OS.is_debug_build()
		_apply()
## The hand to explain. With none: the hands that this peer controls in the pawn that has the
## current camera, or else in the first pawn.
@export var hand: InteractorNode
## The [member CanvasLayer.layer] to draw on, on this peer.
@export_range(-128, 128) var layer := 100
## Puts the panel at the right edge of this peer's viewport instead of the left.
@export var on_right := false

@export_group("Keys")
## Opens and closes the panel on this peer. [constant @GlobalScope.KEY_NONE] turns a key off.
@export var toggle_key := KEY_F3
## Switches [member drawing] on this peer, while the panel is open.
@export var drawing_key := KEY_F4
## Calls [method release_hands] on this peer, while the panel is open.
@export var release_key := KEY_F5
## Calls [method request_reset_all] from this peer, while the panel is open.
@export var reset_key := KEY_F6

var _answers := _Answers.new()
var _claims := _Claims.new()
var _roster := _Roster.new()
var _draw: InteractionDebugDraw
var _view: _View
var _ticks_to_refresh := 0


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	_roster.answered.connect(_answers.record)


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE when OS.is_debug_build():
			_roster.start(self)
			_apply()
		NOTIFICATION_READY:
			set_process_shortcut_input(OS.is_debug_build())
		NOTIFICATION_EXIT_TREE:
			_roster.stop()
		# With physics on its own thread, a hand can search only during a tick.
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_tick()


func _shortcut_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key or not key.pressed or key.echo or key.keycode == KEY_NONE:
		return
	var command := _find_command(key.get_keycode_with_modifiers())
	if command.is_valid():
		get_viewport().set_input_as_handled()
		command.call()


## Opens the panel on this peer, or closes it.
func toggle() -> void:
	open = not open


## This peer's role, each hand as this peer knows it, the explanation and the traffic. Works on
## every peer. With [code]physics/3d/run_on_separate_thread[/code], call it in a physics tick.
func get_status() -> String:
	if not _is_working():
		return _why_not_working()
	var parts: PackedStringArray = [
		_Report.describe_peer(multiplayer),
		_describe_hands(),
		_Report.explain(_find_explained()),
		_Report.describe_traffic(),
	]
	return "\n\n".join(parts)


## The last 32 answers to requests that were made on this peer, newest first, one to a line. Works
## on every peer.
func get_recent_answers() -> String:
	return _answers.to_text() if OS.is_debug_build() else _IN_RELEASE


## Makes every hand that this peer controls drop its item and end its hold or use, and says what
## they let go of. Works on every peer.
func release_hands() -> String:
	if not _is_working():
		return _why_not_working()
	var lines := PackedStringArray()
	# A handler of one release may free the next hand.
	for each: Variant in _roster.get_hands():
		if is_instance_valid(each) and each.is_locally_controlled():
			lines.append_array(_release(each))
	return "\n".join(lines) if lines else "No hand of this peer holds or uses anything."


## Asks the server who holds, reserves or uses what. [param on_text] is called once, later, with the
## list or the refusal as a [String]. Works on the server, and on a client if the server allows it.
func request_claims(on_text: Callable) -> void:
	_ask_server("request_claims", &"claims", on_text)


## Asks the server for [method InteractionSystem.reset_all]. [param on_text] is called once, later,
## with the outcome as a [String]. Works on the server, and on a client if the server allows it.
func request_reset_all(on_text: Callable) -> void:
	_ask_server("request_reset_all", &"reset_all", on_text)


func _is_working() -> bool:
	return OS.is_debug_build() and is_inside_tree()


func _why_not_working() -> String:
	return _OUTSIDE_TREE if OS.is_debug_build() else _IN_RELEASE


func _ask_server(method: String, command: StringName, on_text: Callable) -> void:
	if not on_text.is_valid():
		push_error("InteractionDebugPanel.%s() needs a function that takes a String." % method)
	elif _is_working():
		InteractionSystem.request_debug_command(self, command, _Claims.text_only(on_text))
	else:
		on_text.call_deferred(_why_not_working())


func _find_command(key: Key) -> Callable:
	if key == toggle_key:
		return toggle
	if not open:
		return Callable()
	var commands := {
		drawing_key: _on_drawing_pressed,
		release_key: _on_release_pressed,
		reset_key: _on_reset_pressed,
	}
	return commands.get(key, Callable())


# Children are made in the next tick, as this may run while the node is being set up.
func _apply() -> void:
	set_physics_process_internal(open or drawing)
	_ticks_to_refresh = 0
	if _draw:
		_draw.visible = drawing
	if _view and not open:
		_view.dismiss()
		_claims = _Claims.new()


func _tick() -> void:
	if drawing and not _draw:
		_draw = InteractionDebugDraw.new()
		add_child(_draw, false, Node.INTERNAL_MODE_BACK)
	if not open:
		set_physics_process_internal(false)
		return
	_claims.poll(self)
	_ticks_to_refresh -= 1
	if _ticks_to_refresh <= 0:
		_ticks_to_refresh = ceili(Engine.physics_ticks_per_second / _REFRESHES_PER_SECOND)
		_refresh()


func _refresh() -> void:
	if not _view:
		_view = _VIEW_SCENE.instantiate()
		add_child(_view, false, Node.INTERNAL_MODE_BACK)
		_view.drawing_button.pressed.connect(_on_drawing_pressed)
		_view.release_button.pressed.connect(_on_release_pressed)
		_view.reset_button.pressed.connect(_on_reset_pressed)
	_view.present(layer, on_right)
	_view.show_keys(toggle_key, drawing_key, release_key, reset_key)
	_view.drawing_button.set_pressed_no_signal(drawing)
	_view.show_text(&"Peer", _Report.describe_peer(multiplayer))
	_view.show_text(&"Hands", _describe_hands())
	_view.show_text(&"Claims", _claims.text)
	_view.show_text(&"Answers", _answers.to_text())
	_view.show_text(&"Traffic", _Report.describe_traffic())
	# Last, since it asks the game's scripts, which may close or remove the panel.
	_view.show_text(&"Explanation", _Report.explain(_find_explained()))


func _describe_hands() -> String:
	return _Report.describe_hands(_roster.get_hands())


func _find_explained() -> Array[InteractorNode]:
	if is_instance_valid(hand) and hand.is_inside_tree():
		return [hand]
	return _roster.find_players_hands()


func _release(which: InteractorNode) -> PackedStringArray:
	var lines := PackedStringArray()
	var label := _Report.name_hand(which)
	var is_using := which.get_use_phase() != InteractionSystem.PHASE_NONE
	if which.has_requested_grip():
		var item := which.get_held_target()
		lines.append("%s dropped %s." % [label, String(item.name) if item else "its item"])
		which.cancel_grip()
	if is_using and is_instance_valid(which):
		lines.append("%s ended its use." % label)
		which.cancel_use()
	return lines


func _show_outcome(text: String) -> void:
	if _view and open and is_inside_tree():
		_view.show_outcome(text)


func _on_drawing_pressed() -> void:
	drawing = not drawing


func _on_release_pressed() -> void:
	_show_outcome(release_hands())


func _on_reset_pressed() -> void:
	request_reset_all(_show_outcome)
