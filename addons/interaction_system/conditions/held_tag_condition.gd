@icon("../icons/interaction_held_tag_condition.svg")
class_name InteractionHeldTagCondition
extends InteractionCondition
## Met while the hand that asks holds an item with a tag, such as the key for a lock.
##
## Turn on the option's [member InteractionOption.allow_while_holding] too, or a full hand is never
## offered it. The player's peer asks it for the prompt, and the server asks again.

## The tag. [code]Key[/code] also matches [code]Key.Brass[/code].
@export var tag := ""
## If [code]true[/code], it is met while the hand is empty or holds anything else.
@export var invert := false


func _is_met(query: InteractionQuery) -> bool:
	var item := query.interactor.get_held_target()
	return (item != null and InteractionSystem.has_tag(item, tag)) != invert
