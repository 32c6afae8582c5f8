class_name MeetingTour
extends VRRoute
## What two players in headsets do together, each on a machine of their own.

var _guest := TourHeadset.new(true)


func play() -> void:
	_tour.chapter("Two VR players meet")
	_tour.add_child(_guest)
	_guest.player = _labs[1].spawner.local_player
	await _hand_over_a_mug()
	await _share_the_staff()
	_guest.queue_free()


func _hand_over_a_mug() -> void:
	await _meet_at("Mugs")
	var between := Vector3(-0.35, 1.25, 0.8)
	var ours := _pose(between + Vector3(0.035, 0.05, 0.0))
	var theirs := _pose(between + Vector3(-0.2, 0.05, 0.0))
	await _take(RIGHT, "Mug1", _pose_at("Mug1", Vector3(0.035, 0.05, 0.0)))
	_guest.move(LEFT, theirs)
	await _headset.move(RIGHT, ours)
	await _expect(
		"Each sees the other's hand where it is",
		func(lab: VRLab) -> bool:
			return _is_shown_at(_hand(RIGHT, lab), ours) and _is_shown_at(_guest_hand(lab), theirs)
	)
	await _guest.move(LEFT, _pose(between + Vector3(-0.035, 0.05, 0.0)))
	await _guest.set_grip(LEFT, true)
	await _expect(
		"The guest takes the mug out of our hand",
		func(lab: VRLab) -> bool:
			return (
				_guest_hand(lab).get_held_target() == _item("Mug1", lab) and not _held(RIGHT, lab)
			)
	)
	await _let_go()
	await _guest.move(LEFT, _pose(between + Vector3(-0.235, 0.15, 0.0)))
	await _expect(
		"It goes with that hand",
		_is_near.bind("Mug1", _point(between + Vector3(-0.2, 0.1, 0.0)), 0.02)
	)
	var eye := _pose(Vector3(0.1, 1.6, 1.0)).looking_at(_point(Vector3(-0.9, 1.4, 0.8)))
	await _tour.picture_from("vr_meeting", _lab, eye)
	await _guest.set_grip(LEFT, false)


func _share_the_staff() -> void:
	await _meet_at("Staff")
	await _take(RIGHT, "Staff", _pose_at("Staff", Vector3.UP * 0.4))
	var level := _pose(Vector3(0.1, 1.2, 0.5)).rotated_local(Vector3.BACK, -PI / 2.0)
	await _headset.move(RIGHT, level, 0.4)
	await _expect("We hold it out", _is_near.bind("Staff", level * Vector3(0.0, -0.4, 0.0), 0.02))
	var far_end := level.translated_local(Vector3.DOWN * 0.8)
	await _guest.move(LEFT, far_end)
	await _guest.set_grip(LEFT, true)
	await _expect(
		"The guest adds a hand to the staff",
		func(lab: VRLab) -> bool:
			var hands := (_item("Staff/ManipulationNode", lab) as ManipulationNode).get_hands()
			return hands == [_hand(RIGHT, lab), _guest_hand(lab)]
	)
	var lifted := far_end.translated(Vector3.UP * 0.3)
	await _guest.move(LEFT, lifted)
	await _expect(
		"It lifts its end, and ours stays",
		func(lab: VRLab) -> bool:
			var staff := _item("Staff", lab)
			var off_shaft := func(palm: Transform3D) -> float:
				return staff.to_local(palm.origin).slide(Vector3.UP).length()
			return off_shaft.call(level) < 0.02 and off_shaft.call(lifted) < 0.02
	)
	_guest.set_grip(LEFT, false)
	await _let_go()


# The guest stands on our left, and faces us.
func _meet_at(station: String) -> void:
	_headset.rest()
	_guest.rest()
	_lab.travel.go_to(_lab.get_node("Stations/" + station))
	var place := _pose(Vector3(-0.95, 0.0, 0.9)).rotated_local(Vector3.UP, -PI / 2.0)
	_guest.player.teleport_to(place)
	await _expect(
		"Both are at the station " + station,
		func(lab: VRLab) -> bool:
			var ours := _player(lab).global_position.distance_to(
				_item("Places/Front").global_position
			)
			return (
				ours < 0.05 and _guest_player(lab).global_position.distance_to(place.origin) < 0.05
			)
	)


func _guest_player(lab: VRLab) -> BeltedPlayer:
	return lab.get_node("Players/%s" % _guest.player.name)


func _guest_hand(lab: VRLab) -> InteractorNode:
	return _guest_player(lab).left_hand


func _is_shown_at(hand: InteractorNode, palm: Transform3D) -> bool:
	var model: Node3D = hand.get_node(^"Model")
	return model.is_visible_in_tree() and hand.global_position.distance_to(palm.origin) < 0.01
