@icon("../icons/interaction_priority_scorer.svg")
class_name InteractionPriorityScorer
extends InteractionScorer
## Scores a target by its [member InteractableNode.priority].
##
## A target that has no [InteractableNode] scores 0. The other stock scorers give at most 1, so at
## equal weights two steps of priority outweigh both together.
## It is asked on the peer that controls the hand.


func _score(query: InteractionQuery) -> float:
	return float(query.interactable.priority) if query.interactable else 0.0
