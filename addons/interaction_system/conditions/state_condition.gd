@icon("../icons/interaction_state_condition.svg")
class_name InteractionStateCondition
extends InteractionCondition
## Met while an [InteractableNode] is in one of the listed states.
##
## It can watch another target, such as the switch that powers this one. States reach every peer,
## so the prompt and the server agree.

## The values of [member InteractableNode.state] that meet it.
@export var states: Array[StringName] = []
## The [InteractableNode] to watch, as a path from the one that has this condition. Empty: that one
## itself. A path that leads to none logs one error, and the condition is then never met.
@export_node_path("InteractableNode") var source: NodePath
## If [code]true[/code], it is met in every state but those.
@export var invert := false

var _has_reported_source := false


func _is_met(query: InteractionQuery) -> bool:
	var watched := query.interactable
	if watched and not source.is_empty():
		watched = watched.get_node_or_null(source) as InteractableNode
	if watched:
		return (watched.state in states) != invert
	if not _has_reported_source:
		_has_reported_source = true
		push_error(
			(
				'%s: InteractionStateCondition.source "%s" must lead to an InteractableNode.'
				% [query.target.get_path(), source]
			)
		)
	return false
