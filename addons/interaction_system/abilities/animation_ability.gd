@icon("../icons/interaction_animation_ability.svg")
class_name InteractionAnimationAbility
extends InteractionAbility
## Plays an animation on the target or the pawn, and keeps the use running until it is over.
##
## The use finishes when the animation ends, is stopped or is replaced, so a looping one runs until
## the use is interrupted. An interruption stops and rewinds it. A missing player or animation logs
## an error and finishes the use at once.
## [br][br]
## Abilities run on the server. For the other peers to see the animation, give a
## [MultiplayerSynchronizer] that the server owns the player's
## [member AnimationPlayer.current_animation], or the properties that it animates.

## The name of the animation.
@export var animation := &""
## The [AnimationPlayer], as a path from the target or the pawn, whichever
## [member InteractionAbility.runs_on] names. Empty: the first one under it.
@export var player_path: NodePath


func _start(use: InteractionUse) -> void:
	var player := _find_player(use.actor)
	if not player:
		var place := "under it" if player_path.is_empty() else 'at "%s"' % player_path
		_give_up(use, "an AnimationPlayer %s" % place)
	elif not player.has_animation(animation):
		_give_up(use, 'the animation "%s" in %s' % [animation, player.name])
	else:
		player.play(animation)
		use.data = player
		# These connections go when the use does, and a late finish() is harmless.
		player.current_animation_changed.connect(use.finish.unbind(1), CONNECT_ONE_SHOT)
		player.tree_exiting.connect(use.finish, CONNECT_ONE_SHOT)


func _interrupt(use: InteractionUse) -> void:
	if not is_instance_valid(use.data):
		return
	var player := use.data as AnimationPlayer
	if player and player.assigned_animation == animation:
		player.stop()


func _find_player(actor: Node) -> AnimationPlayer:
	if not player_path.is_empty():
		return actor.get_node_or_null(player_path) as AnimationPlayer
	var players := actor.find_children("*", "AnimationPlayer", true, false)
	return null if players.is_empty() else players[0] as AnimationPlayer


func _give_up(use: InteractionUse, missing: String) -> void:
	push_error("%s: InteractionAnimationAbility needs %s." % [use.actor.get_path(), missing])
	use.finish()
