@icon("../icons/interaction_group_condition.svg")
class_name InteractionGroupCondition
extends InteractionCondition
## Met while the pawn, the target or the item in the hand is in a scene group.
##
## Godot does not replicate groups. Change one on every peer, or the prompt and the server disagree.

## The pawn of the hand that asks.
const SUBJECT_PAWN := 0
## The target that has this condition.
const SUBJECT_TARGET := 1
## What the hand that asks is holding. An empty hand is in no group.
const SUBJECT_HELD_ITEM := 2

## The scene group.
@export var group := &""
## Who must be in it.
@export_enum("Pawn", "Target", "Held Item") var subject := SUBJECT_PAWN
## If [code]true[/code], it is met while the subject is not in the group.
@export var invert := false


func _is_met(query: InteractionQuery) -> bool:
	var node := _find_subject(query)
	return (node != null and node.is_in_group(group)) != invert


func _find_subject(query: InteractionQuery) -> Node:
	match subject:
		SUBJECT_TARGET:
			return query.target
		SUBJECT_HELD_ITEM:
			return query.interactor.get_held_target()
	return query.pawn
