@icon("../icons/interaction_value_condition.svg")
class_name InteractionValueCondition
extends InteractionCondition
## Met while one of the target's [member InteractableNode.shared_values] is within a range.
##
## Shared values reach every peer, so the prompt and the server agree. A missing value counts as 0,
## and a bool as 0 or 1. Any other value that is no number logs one error, and never meets it.

## Which of the shared values to look at.
@export var key: StringName
## The least that meets it.
@export var minimum := -INF
## The most that meets it.
@export var maximum := INF
## If [code]true[/code], it is met outside that range.
@export var invert := false

var _has_reported_value := false


func _is_met(query: InteractionQuery) -> bool:
	var value: Variant = query.interactable.get_shared_value(key, 0)
	if key and (value is int or value is float or value is bool):
		var number: float = type_convert(value, TYPE_FLOAT)
		return (number >= minimum and number <= maximum) != invert
	if not _has_reported_value:
		_has_reported_value = true
		var problem := '%s: InteractionValueCondition.key "%s" must name a number or a bool.'
		push_error(problem % [query.target.get_path(), key])
	return false
