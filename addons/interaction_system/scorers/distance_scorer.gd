@icon("../icons/interaction_distance_scorer.svg")
class_name InteractionDistanceScorer
extends InteractionScorer
## Prefers the nearer target.
##
## It scores 1 at the hand, 0.5 at 1 m and 0.25 at 3 m. The score never reaches 0, so it tells
## targets apart whatever the reach.
## It is asked on the peer that controls the hand.


func _score(query: InteractionQuery) -> float:
	return 1.0 / (1.0 + query.distance)
