class_name Hud
extends Control
## The crosshair, what the keys will do, and why a request was refused.

## Metadata on a target: its name in a sentence, such as "the crate".
const ITEM_NAME := &"item_name"
## Metadata on a target: what using it does, such as "Open the door".
const USE_TEXT := &"use_text"

@export var focus_color := Color.WHITE

var _hand: InteractorNode

@onready var prompt: Label = %Prompt
@onready var refusal: Label = %Refusal
@onready var _crosshair: Control = %Crosshair
@onready var _refusal_timer: Timer = %RefusalTimer


func _process(_delta: float) -> void:
	prompt.text = _describe_keys() if _hand else ""
	prompt.visible = not prompt.text.is_empty()
	var focused := _hand != null and _hand.get_focused_target() != null
	_crosshair.modulate = focus_color if focused else Color.WHITE


## Shows what [param hand] can do. Null shows nothing.
func follow(hand: InteractorNode) -> void:
	if _hand:
		_hand.action_completed.disconnect(_on_action_completed)
	_hand = hand
	if _hand:
		_hand.action_completed.connect(_on_action_completed)


# Chooses as InteractionDesktopInput does, so the prompt names what a press will really do.
func _describe_keys() -> String:
	var held := _hand.get_held_target()
	if held:
		return "     ".join(_list_keys_for(held))
	var target := _hand.get_focused_target()
	if not target or _hand.has_requested_grip():
		return ""
	if _hand.can_grab(target):
		return "[E] Take %s" % target.get_meta(ITEM_NAME, "it")
	if _hand.can_use(target):
		return "[E] %s" % target.get_meta(USE_TEXT, "Use")
	return ""


func _list_keys_for(held: Node3D) -> PackedStringArray:
	var profile := (held.get_node("ManipulationNode") as ManipulationNode).profile
	if profile and profile.constraint == ManipulationProfile.CONSTRAINT_LINEAR:
		return ["[E] Let go", "[Scroll] Slide"]
	if profile and profile.constraint == ManipulationProfile.CONSTRAINT_ROTARY:
		return ["[E] Let go", "[Scroll] Turn"]
	var keys: PackedStringArray = ["[E] Drop"]
	if not profile or profile.allow_throw:
		keys.append("[F] Throw")
	if profile and profile.allow_scaling:
		keys.append("[Right + scroll] Resize")
	if held.has_meta(USE_TEXT):
		keys.append("[Click] %s" % held.get_meta(USE_TEXT))
	return keys


func _on_action_completed(_target: Node3D, _action: int, accepted: bool, reason: int) -> void:
	refusal.visible = not accepted
	if not accepted:
		refusal.text = InteractionSystem.describe_rejection(reason)
		_refusal_timer.start()
