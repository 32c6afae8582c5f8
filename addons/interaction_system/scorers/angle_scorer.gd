@icon("../icons/interaction_angle_scorer.svg")
class_name InteractionAngleScorer
extends InteractionScorer
## Prefers the target that the hand points at most directly.
##
## It scores 1 straight ahead, 0.5 at a right angle and 0 straight behind. In a narrow cone the
## scores are close together, so raise [member InteractionScorer.weight] to make it count.
## It is asked on the peer that controls the hand.


func _score(query: InteractionQuery) -> float:
	return 1.0 - query.angle / PI
