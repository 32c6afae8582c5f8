class_name ToolsTour
extends VRRoute
## The VR lab's first four stations, whose items are aimed or swung.


func play() -> void:
	await _shoot_the_rifle()
	await _look_through_the_binoculars()
	await _shoot_an_arrow()
	await _split_the_log()


func _shoot_the_rifle() -> void:
	await _go_on_to("Rifle")
	var rifle := _item("Rifle") as Firearm
	var shots: Array[Node3D] = []
	rifle.fired.connect(func(body: Node3D) -> void: shots.append(body))
	await _take(RIGHT, "Rifle", _pose_at("Rifle/Main"))
	var main := _pose(Vector3(0.15, 1.3, 0.45))
	await _headset.move(RIGHT, main)
	await _headset.wait(0.3)
	await _take(LEFT, "Rifle", _pose_at("Rifle/Support"))
	# Only the left hand moves, to bring the barrel round to a can at the side.
	var can := _item("Can1").global_position + Vector3.UP * 0.13
	var aim := main.looking_at(can - Vector3.UP * rifle.muzzle.position.y)
	await _headset.move(LEFT, aim.translated_local(_item("Rifle/Support").position))
	await _expect("The second hand aims it", _is_aimed_at.bind("Rifle/Muzzle", can, 0.04))
	await _headset.pull_trigger(LEFT)
	_tour.check("The left trigger does not fire", shots.is_empty())
	await _picture("rifle", Vector3(-0.1, 1.35, -1.0))
	await _close_up("rifle", RIGHT, Vector3(0.26, 0.0, -0.12))
	await _close_up("forend", LEFT, Vector3(-0.1, 0.15, -0.28))
	await _headset.pull_trigger(RIGHT)
	await _expect(
		"The right one knocks the can off its shelf",
		func(lab: VRLab) -> bool: return _item("Can1", lab).position.y < 0.5
	)
	_tour.check("It fired once", shots.size() == 1)


func _look_through_the_binoculars() -> void:
	await _go_on_to("Binoculars")
	await _expect(
		"The rifle was dropped, and stays behind",
		func(lab: VRLab) -> bool:
			var rifle: Node3D = lab.get_node("Stations/Rifle/Rifle")
			return not _held(LEFT, lab) and not _held(RIGHT, lab) and rifle.position.length() < 2.0
	)
	await _let_go()
	await _take(LEFT, "Binoculars", _pose_at("Binoculars/LeftGrip"))
	await _take(RIGHT, "Binoculars", _pose_at("Binoculars/RightGrip"))
	var board := (_lab.get_node("Hall/Scenery/Lighthouse/Board") as Node3D).global_position
	var middle := _pose(Vector3(0.0, 1.6, 0.58)).looking_at(board)
	await _headset.move_both(
		middle.translated_local(Vector3.LEFT * 0.13), middle.translated_local(Vector3.RIGHT * 0.13)
	)
	await _expect(
		"They stay midway between hands that part, at their own size",
		func(lab: VRLab) -> bool:
			var gap := _item("Binoculars", lab).global_position.distance_to(middle.origin)
			return gap < 0.01 and _scale_of("Binoculars", lab) == 1.0
	)
	var view := (_item("Binoculars") as Binoculars).view
	var is_drawn := view.render_target_update_mode == SubViewport.UPDATE_ALWAYS
	var is_seen := view.get_camera_3d().is_position_in_frustum(board)
	_tour.check("The eyepieces show the lighthouse", is_drawn and is_seen)
	await _picture("binoculars", Vector3(0.0, 1.65, 0.0))
	await _headset.move_both(_pose(Vector3(-0.13, 0.97, 0.15)), _pose(Vector3(0.13, 0.97, 0.15)))
	await _let_go()


func _shoot_an_arrow() -> void:
	await _go_on_to("Bow")
	var arrow := "Arrows/Arrow1"
	await _take(LEFT, "Bow", _pose_at("Bow/Grip"))
	await _take(RIGHT, arrow, _pose_at(arrow + "/Nock"))
	# Above the middle, by what the arrow falls on the way.
	var goal := _item("Target").global_position + Vector3.UP * 0.36
	var bow := _pose(Vector3(-0.08, 1.45, 0.08)).looking_at(goal)
	var string := bow.translated_local((_item("Bow/Bow") as Bow).string_rest_local)
	await _headset.move(LEFT, bow * _item("Bow/Grip").transform)
	await _headset.move(RIGHT, string)
	await _expect(
		"The arrow is nocked",
		func(lab: VRLab) -> bool:
			return (_item("Bow/Bow", lab) as Bow).get_nocked_arrow() == _item(arrow, lab)
	)
	await _headset.move(RIGHT, string.translated_local(Vector3.BACK * 0.56))
	await _expect(
		"The bow is fully drawn",
		func(lab: VRLab) -> bool: return (_item("Bow/Bow", lab) as Bow).get_draw_fraction() > 0.99
	)
	await _picture("bow", Vector3(0.0, 1.4, -1.0))
	await _headset.set_grip(RIGHT, false)
	await _expect(
		"The arrow sticks in the middle of the target",
		func(lab: VRLab) -> bool: return (_item("Score", lab) as Label3D).text == "Score: 5"
	)
	await _let_go()


func _split_the_log() -> void:
	await _go_on_to("Axe")
	await _take(RIGHT, "Axe", _pose_at("Axe/Grip"))
	await _headset.move(RIGHT, _swing(0.0))
	await _take(LEFT, "Axe", _swing(0.0) * _get_second_grip())
	for health: float in [40.0, 20.0, 0.0]:
		_headset.follow(
			LEFT, func(t: float) -> Transform3D: return _swing(t) * _get_second_grip(), 0.2
		)
		await _headset.follow(RIGHT, _swing, 0.2)
		await _expect("A blow leaves the log %d health" % health, _has_log_health.bind(health))
		await _headset.move_both(_swing(0.0) * _get_second_grip(), _swing(0.0))
		if health == 20.0:
			await _picture("axe", Vector3(0.0, 1.2, -0.2))
	await _let_go()


# The right palm, from the axe raised at 0 to its edge in the log at 1.
func _swing(fraction: float) -> Transform3D:
	var place := Vector3(0.05, 1.25, 0.35).lerp(Vector3(0.05, 1.1, 0.35), fraction)
	return _pose(place).rotated_local(Vector3.RIGHT, deg_to_rad(lerpf(20.0, -55.0, fraction)))


func _get_second_grip() -> Transform3D:
	return _item("Axe/Grip").transform.affine_inverse() * _item("Axe/Support").transform


func _has_log_health(lab: VRLab, health: float) -> bool:
	var wood := (_item("Supply", lab) as Supply).get_item()
	return (
		health == ((wood.get_node("DestructibleNode") as DestructibleNode).health if wood else 0.0)
	)
