class_name GripsTour
extends VRRoute
## The mugs, the balls and the staff, which are taken wherever the hand meets them.


func play() -> void:
	await _pass_a_mug()
	await _bin_the_balls()
	await _slide_along_the_staff()


func _pass_a_mug() -> void:
	await _go_on_to("Mugs")
	var beside := Vector3(0.035, 0.05, 0.0)
	await _take(RIGHT, "Mug1", _pose_at("Mug1", beside))
	var raised := Vector3(0.0, 1.2, 0.4)
	await _headset.move(RIGHT, _pose(raised + beside))
	await _close_up("mug", RIGHT)
	await _take(LEFT, "Mug1", _pose(raised + beside * Vector3(-1.0, 1.0, 1.0)))
	await _expect(
		"The mug has changed hands, and stayed where it was",
		func(lab: VRLab) -> bool:
			return not _held(RIGHT, lab) and _is_near(lab, "Mug1", _point(raised))
	)
	await _headset.move(LEFT, _pose(Vector3(-0.25, 0.86, 0.1)))
	await _let_go()


func _bin_the_balls() -> void:
	var turned := _item("SmallBall").global_basis
	var palm_down := _pose_at("SmallBall", Vector3.UP * 0.05).rotated_local(Vector3.BACK, PI / 2.0)
	await _take(RIGHT, "SmallBall", palm_down)
	await _expect(
		"It comes to the palm without turning",
		func(lab: VRLab) -> bool:
			var is_unturned := _item("SmallBall", lab).global_basis.x.dot(turned.x) > 0.99
			return is_unturned and _is_near(lab, "SmallBall", palm_down.origin, 0.005)
	)
	await _take(LEFT, "LargeBall", _pose_at("LargeBall", Vector3.LEFT * 0.08))
	await _headset.move_both(_pose(Vector3(-0.1, 1.1, -0.18)), _pose(Vector3(0.12, 1.1, -0.18)))
	await _picture("mugs", Vector3(0.0, 1.25, -0.2))
	await _close_up("small_ball", RIGHT)
	await _close_up("large_ball", LEFT, Vector3(0.1, 0.2, -0.26))
	await _headset.wait(0.2)
	await _let_go()
	await _expect(
		"Both balls fall into the bin",
		func(lab: VRLab) -> bool:
			return _is_in_bin("SmallBall", lab) and _is_in_bin("LargeBall", lab)
	)


func _slide_along_the_staff() -> void:
	await _go_on_to("Staff")
	await _take(RIGHT, "Staff", _pose_at("Staff", Vector3.UP * 0.3))
	# Level across the chest, with its top to the right.
	var level := _pose(Vector3(0.3, 1.25, 0.4)).rotated_local(Vector3.BACK, -PI / 2.0)
	await _headset.move(RIGHT, level, 0.4)
	await _expect(
		"It is held where the hand met it",
		_is_near.bind("Staff", level * Vector3(0.0, -0.3, 0.0), 0.02)
	)
	var other := func(along: float) -> Transform3D:
		return level.translated_local(Vector3.DOWN * along)
	await _take(LEFT, "Staff", other.call(0.25))
	await _headset.move(LEFT, other.call(0.6))
	await _expect(
		"The second hand slides along it, while the staff stays",
		func(lab: VRLab) -> bool:
			var palm: Transform3D = _hand(LEFT, lab).get_palm_on_item()
			var along := _item("Staff", lab).to_local(palm.origin).y
			return (
				absf(along + 0.3) < 0.02
				and _is_near(lab, "Staff", level * Vector3(0.0, -0.3, 0.0), 0.02)
			)
	)
	await _picture("staff", Vector3(0.0, 1.3, -0.2))
	await _close_up("staff", LEFT)
	await _let_go()


func _is_in_bin(ball: String, lab: VRLab) -> bool:
	var place := _item("Bin", lab).to_local(_item(ball, lab).global_position)
	return AABB(Vector3(-0.2, 0.0, -0.16), Vector3(0.4, 0.1, 0.32)).has_point(place)
