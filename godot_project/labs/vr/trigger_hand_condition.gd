extends InteractionCondition
## Met for the hand on a firearm's main grip, and not for the one that supports it.


func _is_met(query: InteractionQuery) -> bool:
	# Until the server has answered a grab, a client's hand has no grip point.
	var point := query.interactor.get_grip_point()
	return point == null or point.name == &"Main"
