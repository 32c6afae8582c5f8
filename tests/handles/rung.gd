class_name Rung
extends GrabTargetNode
## A scripted grab target that writes down what its virtuals are told.

var admits := true
var begins := true
var handles_use := true
## Runs inside each virtual, with its name and the hand.
var meddle := func(_virtual: String, _hand: InteractorNode): pass

## The hands that it had during each [code]_begin_grip[/code].
var beginnings := []
## The arguments of each [code]_end_grip[/code] and [code]_use[/code].
var endings := []
var uses := []


# The answers are read first, since meddling may free this node.
func _can_begin_grip(hand):
	var answer := admits
	meddle.call("_can_begin_grip", hand)
	return answer


func _begin_grip(hand):
	var answer := begins
	beginnings.append(get_hands())
	meddle.call("_begin_grip", hand)
	return answer


func _end_grip(hand, reason, linear, angular):
	endings.append([hand, reason, linear, angular])
	meddle.call("_end_grip", hand)


func _use(hand):
	var answer := handles_use
	uses.append(hand)
	meddle.call("_use", hand)
	return answer
