@tool
@icon("../icons/interaction_hotbar.svg")
class_name InteractionHotbar
extends Node
## Shows the slots of a player's [InteractionInventory], and lets the player switch between them.
##
## Add it as the last child of an [InteractorNode] whose pawn has an inventory. It shows and acts
## only on the machine that controls that hand, and not while it is paused.
## [br][br]
## A number key takes out the item in its slot, or puts it away again. The mouse wheel and the
## shoulder buttons step through the slots, unless the hand needs them: to choose among several
## entries, or to push, pull or throw an item that has no slot. For an item that has one, hold
## [member InteractionDesktopInput.turn_action] to give them back to the hand.
## [br][br]
## Under an [XRController3D] it steps with [member xr_next_action], and appears below the hand for
## [member world_time].
## [br][br]
## A slot shows [member ManipulationNode.inventory_icon] and
## [member ManipulationNode.inventory_text]. All text is plain, and is translated with
## [method Object.tr].
## [br][br]
## A script that extends this class and overrides [method Node._unhandled_input] must call
## [code]super(event)[/code]. Other callbacks need nothing.

## [method get_selected_slot] has changed. Fires where the hand is controlled.
signal selection_changed(slot: int)

const _DEFAULT_ACTIONS := preload("../input/internal/default_actions.gd")
# gdlint: disable=load-constant-name
const _Bindings := preload("internal/bindings.gd")
const _Choice := preload("../input/internal/slot_choice.gd")
const _Controls := preload("../input/internal/slot_controls.gd")
const _Device := preload("../input/internal/xr_device.gd")
const _Display := preload("internal/slot_display.gd")
# gdlint: enable=load-constant-name
const _WRONG_PARENT := "InteractionHotbar must be a child of an InteractorNode."
const _NO_INVENTORY := "Add an InteractionInventory under the pawn, or set stow_inventory."
const _ABOVE_INPUT := "Move it below the InteractionDesktopInput, which else takes the wheel first."
# After the game's own nodes, so that the slots do not trail a VR hand by a frame.
const _PROCESS_PRIORITY := 1000
# Seconds between looks for what has no signal: a new authority, camera, inventory, binding or name.
const _REVIEW_INTERVAL := 0.5

## If [code]false[/code], nothing is shown. The keys still work, for a game that draws its own.
@export var visible := true:
	set(value):
		_note_setting(visible, value)
		visible = value
## Gives an item that comes into the hand the selected slot, if that is free and the inventory takes
## the item. Off, it gets a slot when the player switches.
@export var assign_taken_items := true:
	set(value):
		assign_taken_items = value
		_choice.assigns_taken = value
## Where the slots are on the screen, from (0, 0) in the top left corner to (1, 1).
@export var screen_position := Vector2(0.5, 1.0):
	set(value):
		if value.is_finite():
			_note_setting(screen_position, value)
			screen_position = value
		else:
			push_error("InteractionHotbar.screen_position must be finite, but got %s." % value)
## Changes the look, as [member InteractionPrompt.theme] does. One theme can serve both.
@export var theme: Theme:
	set(value):
		_note_setting(theme, value)
		theme = value
## How gamepad buttons are named.
@export var gamepad_style := InteractionPrompt.GamepadStyle.GAMEPAD_AUTO:
	set(value):
		_note_setting(gamepad_style, value)
		gamepad_style = value

@export_group("Actions")
## For each slot from the first, the action that selects it. By default the keys 1 to 9, and 0.
@export var slot_actions: Array[StringName] = [
	&"interaction_slot_1",
	&"interaction_slot_2",
	&"interaction_slot_3",
	&"interaction_slot_4",
	&"interaction_slot_5",
	&"interaction_slot_6",
	&"interaction_slot_7",
	&"interaction_slot_8",
	&"interaction_slot_9",
	&"interaction_slot_10",
]
## Steps to the next slot: the wheel down, or the right shoulder button. Empty turns it off.
@export var next_action := &"interaction_next_slot"
## Steps to the previous slot: the wheel up, or the left shoulder button. Empty turns it off.
@export var previous_action := &"interaction_previous_slot"
## Stands for [member InteractionDesktopInput.device], if there is no such node.
@export_range(-2, 7, 1, "or_greater") var device := -1

@export_group("Viewport")
## Where to draw, as for [member InteractionPrompt.viewport].
@export var viewport: Viewport:
	set(value):
		_note_setting(viewport, value)
		viewport = value
## The [member CanvasLayer.layer] to draw on. At 0 a game's own layers cover the hotbar.
@export_range(-128, 128) var layer := 0:
	set(value):
		_note_setting(layer, value)
		layer = value

@export_group("In VR")
## The OpenXR button that steps to the next slot. Empty turns it off.
@export var xr_next_action := &"ax_button"
## The OpenXR button that steps to the previous slot. Empty turns it off.
@export var xr_previous_action := &""
## How long the slots stay below the hand after a step or a change. [constant @GDScript.INF] keeps
## them there.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var world_time := 2.0:
	set(value):
		if value >= 0.0:
			world_time = value
		else:
			push_error("InteractionHotbar.world_time must be 0 or more, but got %s." % value)
## The size of one of the hotbar's pixels, for each metre from the camera.
@export_range(0.0005, 0.005, 0.0001, "or_greater", "suffix:m") var pixel_size := 0.0015:
	set(value):
		if is_finite(value) and value > 0.0:
			pixel_size = value
		else:
			push_error("InteractionHotbar.pixel_size must be above 0, but got %s." % value)
## Its [member VisualInstance3D.layers], which can keep it out of another camera's view.
@export_flags_3d_render var render_layers := 1

var _hand: InteractorNode
# Null for a hand that is not in VR.
var _controller: XRController3D
# The one whose changes are heard. Null where the hand is not controlled.
var _inventory: InteractionInventory
var _bindings := _Bindings.new()
var _choice := _Choice.new()
var _controls := _Controls.new(self)
var _display := _Display.new(self, _choice, _bindings)
var _review: Timer
var _is_stale := false
var _announced := 0
var _time_in_world := 0.0


func _init() -> void:
	# In the editor it would be saved into the scene.
	if not Engine.is_editor_hint():
		process_priority = _PROCESS_PRIORITY
	_bindings.changed.connect(_mark_stale)
	_display.changed.connect(_mark_stale)
	_choice.changed.connect(_on_slots_changed)


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_ENTER_TREE:
			get_tree().tree_changed.connect(update_configuration_warnings)
		elif what == NOTIFICATION_EXIT_TREE:
			get_tree().tree_changed.disconnect(update_configuration_warnings)
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_attach()
		NOTIFICATION_EXIT_TREE:
			_detach()
		NOTIFICATION_INTERNAL_PROCESS:
			_update(get_process_delta_time())
		NOTIFICATION_TRANSLATION_CHANGED:
			_mark_stale()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_display.hide()
			_mark_stale()


func _unhandled_input(event: InputEvent) -> void:
	if not _hand or _controller or not event.is_action_type() or not _is_played():
		return
	# For events that are pushed into a viewport.
	_bindings.hear(event)
	if not _controls.hear(event):
		return
	var slot := _controls.read_slot(event)
	var direction := _controls.read_direction(event) if slot < 0 else 0
	if (slot < 0 and direction == 0) or _controls.is_needed_by_hand(event) or not _hand:
		return
	var inventory := _require_inventory()
	if not inventory or slot >= inventory.slot_count:
		return
	get_viewport().set_input_as_handled()
	if direction != 0:
		_step(inventory, direction, _controls.count_steps(event, direction))
	else:
		_choice.select(inventory, _Choice.NONE if slot == _hand.get_equipped_slot() else slot)


## Selects [param slot], numbered from 0, and asks the hand to equip what is in it. -1 selects none,
## and puts the held item away. Call it where the hand is controlled.
func select(slot: int) -> void:
	if not _hand or not _hand.is_locally_controlled():
		push_error(
			"InteractionHotbar.select() works only in the tree, where its hand is controlled."
		)
		return
	var inventory := _require_inventory()
	if inventory and (slot < _Choice.NONE or slot >= inventory.slot_count):
		var problem := "InteractionHotbar.select() takes a slot from -1 to %d, not %d."
		push_error(problem % [inventory.slot_count - 1, slot])
	elif inventory:
		_choice.select(inventory, slot)


## The selected slot, which may be empty, or -1 if the player has put everything away. It changes at
## the press, and goes back if the server refuses. Works where the hand is controlled.
func get_selected_slot() -> int:
	return _choice.selected


## What is shown, one slot to a line, with its key in brackets and the selected one marked:
## [code]"> [1] Pistol"[/code]. It suits text-to-speech and tests. Empty where the hand is not
## controlled.
func get_text() -> String:
	return _display.get_text()


func _get_configuration_warnings() -> PackedStringArray:
	var hand := get_parent() as InteractorNode
	if not hand:
		return [_WRONG_PARENT]
	var warnings := PackedStringArray()
	var pawn := hand.find_pawn()
	# A hand that is a scene of its own gets its pawn elsewhere.
	if pawn and pawn != hand and not hand.stow_inventory:
		if pawn.find_children("*", "InteractionInventory", true, false).is_empty():
			warnings.append(_NO_INVENTORY)
	var input := _controls.find_input()
	if input and input.get_index() > get_index():
		warnings.append(_ABOVE_INPUT)
	return warnings


# For a prompt, which must name the button that gives the hand a shared one back.
static func _find_chords(hand: InteractorNode) -> Dictionary[StringName, Array]:
	for child in hand.get_children():
		if child is InteractionHotbar:
			return (child as InteractionHotbar)._controls.list_chords()
	return {}


func _attach() -> void:
	_hand = get_parent() as InteractorNode
	if not _hand:
		push_error("%s: %s" % [get_path(), _WRONG_PARENT])
		return
	_DEFAULT_ACTIONS.add_to_input_map()
	add_to_group(_Display.VIEWERS)
	_choice.follow(_hand)
	_controller = _Device.find_node(_hand) as XRController3D
	if _controller:
		_controller.button_pressed.connect(_on_button_pressed)
	else:
		get_window().window_input.connect(_bindings.hear)
		Input.joy_connection_changed.connect(_bindings.hear_connection)
	_time_in_world = 0.0
	_mark_stale()


func _detach() -> void:
	if not _hand:
		return
	if _controller:
		_controller.button_pressed.disconnect(_on_button_pressed)
	else:
		get_window().window_input.disconnect(_bindings.hear)
		Input.joy_connection_changed.disconnect(_bindings.hear_connection)
	_choice.follow(null)
	_follow_inventory(null)
	_hand = null
	_controller = null
	set_process_internal(false)
	_display.hide()
	_display.discard()


func _update(delta: float) -> void:
	if _controller and _display.is_shown:
		_time_in_world += delta
		_is_stale = _is_stale or _time_in_world >= world_time
	if _is_stale:
		_rebuild()
	elif _controller and _display.is_shown:
		_display.follow_hand()
	set_process_internal(_is_stale or (_controller != null and _display.is_shown))


func _rebuild() -> void:
	_is_stale = false
	if not _review:
		_review = Timer.new()
		_review.timeout.connect(_mark_stale)
		add_child(_review, false, INTERNAL_MODE_BACK)
		_review.start(_REVIEW_INTERVAL)
	_follow_inventory(_hand.find_inventory() if _hand.is_locally_controlled() else null)
	if _inventory:
		_choice.catch_up(_inventory)
	var is_over := _controller != null and _time_in_world >= world_time
	if _inventory and visible and not is_over and _is_played():
		_bindings.prepare(_controls.get_device(), gamepad_style)
		_display.show(_inventory, _controller != null)
	else:
		_display.hide()
	_announce()


func _follow_inventory(inventory: InteractionInventory) -> void:
	if is_instance_valid(_inventory):
		_inventory.slot_changed.disconnect(_on_slots_changed)
	_inventory = inventory
	if _inventory:
		_inventory.slot_changed.connect(_on_slots_changed)


# False for other peers' hands, and for a bot that is made from a player's scene.
func _is_played() -> bool:
	if not _hand.is_locally_controlled():
		return false
	_display.choose_viewport()
	return _display.is_watched()


func _require_inventory() -> InteractionInventory:
	var inventory := _hand.find_inventory()
	if not inventory:
		push_error("%s has no inventory. %s" % [get_path(), _NO_INVENTORY])
	return inventory


func _step(inventory: InteractionInventory, direction: int, steps: int) -> void:
	var slot := _choice.selected
	for _count in mini(steps, inventory.slot_count):
		slot = _choice.find_neighbour(inventory, slot, direction)
	if steps > 0:
		_choice.select(inventory, slot)


# A game may set the properties in every frame.
func _note_setting(before: Variant, after: Variant) -> void:
	if not is_same(before, after):
		_mark_stale()


func _mark_stale() -> void:
	_is_stale = true
	if _hand:
		set_process_internal(true)


func _announce() -> void:
	if _announced != _choice.selected:
		_announced = _choice.selected
		selection_changed.emit(_announced)


func _on_slots_changed(..._arguments: Array) -> void:
	_time_in_world = 0.0
	_mark_stale()
	_announce()


func _on_button_pressed(button: String) -> void:
	if button != xr_next_action and button != xr_previous_action:
		return
	if not can_process() or not _is_played() or StringName(button) in _controls.list_item_actions():
		return
	var inventory := _require_inventory()
	if inventory:
		_step(inventory, 1 if button == xr_next_action else -1, 1)
