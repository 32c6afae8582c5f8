class_name MechanismsTour
extends VRRoute
## The VR lab's five stations whose parts are scaled, seated, turned or slid, and the reset.

const WHEEL_RADIUS := 0.25


func play() -> void:
	await _assemble_the_engine()
	await _work_the_panel()
	await _open_the_door()
	await _open_a_drawer()
	await _use_the_holster()


## Goes back to the panel, and resets the lab with that or with B.
func reset(by_panel: bool) -> void:
	_tour.chapter("Reset the VR lab")
	_headset.rest()
	for station: String in ["Holster", "Cabinet", "Door", "Panel"]:
		await _headset.tap(LEFT, &"ax_button")
		_check_arrival("X", station)
	await _expect("The pistol has come along on the belt", _is_holstered)
	if by_panel:
		await _headset.click(RIGHT, _item("Panel/Screen"), _lab.page.reset_button)
	else:
		await _headset.tap(RIGHT, &"by_button")
	await _expect(
		"%s stands the can up and makes the log whole" % ("The panel" if by_panel else "B"),
		func(lab: VRLab) -> bool:
			var is_up := (lab.get_node("Stations/Rifle/Can1") as Node3D).position.y > 1.15
			return is_up and (lab.get_node("Stations/Axe/Supply") as Supply).get_item() != null
	)
	await _expect(
		"The arrow, the piston and the pistol are back",
		func(lab: VRLab) -> bool:
			return (
				(lab.get_node("Stations/Bow/Score") as Label3D).text == "Score: 0"
				and not (lab.get_node("Stations/Engine/Engine/RightDock") as Dock).get_occupant()
				and not _holster(lab).get_occupant()
			)
	)
	await _expect(
		"The engine and the panel have their own size",
		func(lab: VRLab) -> bool:
			return _scale_of("Panel", lab) == 1.0 and _scale_of("../Engine/Engine", lab) == 1.0
	)
	await _expect(
		"The drawer and the door are shut, and the wheel can be taken again",
		func(lab: VRLab) -> bool:
			var door: BunkerDoor = lab.get_node("Stations/Door/Door")
			var is_shut := is_zero_approx(door.leaf.rotation.y)
			return is_shut and door.wheel.grab_enabled and _travel_of("Top", lab) == 0.0
	)


func _assemble_the_engine() -> void:
	await _go_on_to("Engine")
	var grip := Vector3.UP * 0.16
	await _take(RIGHT, "Piston", _pose_at("Piston", grip))
	await _headset.move(RIGHT, _pose_at("Engine/RightDock", grip + Vector3.UP * 0.08))
	await _tour.expect("Its socket lights up", _item("Engine/RightDock/Glow").is_visible)
	await _headset.set_grip(RIGHT, false)
	await _expect("The piston seats itself", _is_piston_seated)
	await _take(LEFT, "Engine", _pose_at("Engine", Vector3(-0.25, 0.0, 0.17)))
	await _take(RIGHT, "Engine", _pose_at("Engine", Vector3(0.25, 0.0, 0.17)))
	await _headset.move_both(_pose(Vector3(-0.375, 1.1, 0.2)), _pose(Vector3(0.375, 1.1, 0.2)))
	await _expect("Parting the hands enlarges it 1.5 times", _has_scale.bind("Engine", 1.5))
	await _expect("The piston rides with it", _is_piston_seated)
	await _picture("engine", Vector3(0.0, 1.3, -0.2))
	await _let_go()


func _work_the_panel() -> void:
	await _go_on_to("Panel")
	var page := _lab.page
	var screen: InteractionPanel = _item("Panel/Screen")
	await _headset.click(RIGHT, screen, page.test_button)
	_tour.check("The trigger presses the test button, once", page.presses == 1)
	await _take(LEFT, "Panel", _pose_at("Panel/LeftGrip"))
	await _take(RIGHT, "Panel", _pose_at("Panel/RightGrip"))
	var reach := _item("Panel/RightGrip").position.x * 1.3
	await _headset.move_both(_pose(Vector3(-reach, 1.35, 0.1)), _pose(Vector3(reach, 1.35, 0.1)))
	await _expect("Two hands enlarge it", _has_scale.bind("Panel", 1.3))
	await _headset.set_grip(RIGHT, false)
	await _headset.move(RIGHT, _pose(Vector3(0.25, 1.3, 0.5)))
	await _headset.click(RIGHT, screen, page.test_button)
	_tour.check("The free hand presses the button of the held panel", page.presses == 2)
	await _picture("panel", Vector3(0.0, 1.45, 0.0))
	await _let_go()


func _open_the_door() -> void:
	await _go_on_to("Door")
	var path := "Door/Leaf/Wheel"
	var axle := _item(path).global_transform
	var place := _item(path).position
	var rim := func(turns: float) -> Transform3D:
		var spoke := Vector3.UP.rotated(Vector3.FORWARD, TAU * turns) * WHEEL_RADIUS
		return axle.translated_local(spoke + Vector3.BACK * 0.04)
	await _take(RIGHT, path, rim.call(0.0))
	await _headset.follow(RIGHT, rim, 0.7)
	await _headset.set_grip(RIGHT, false)
	await _expect(
		"After one turn it is still shut",
		func(lab: VRLab) -> bool:
			var door := _item("Door", lab) as BunkerDoor
			return absf(door.wheel.get_handle_value() - TAU) < 0.05 and not door.is_open
	)
	await _take(RIGHT, path, rim.call(0.0))
	await _headset.follow(RIGHT, func(t: float) -> Transform3D: return rim.call(1.05 * t), 0.7)
	await _expect(
		"The second opens it, and frees the hand",
		func(lab: VRLab) -> bool:
			var door := _item("Door", lab) as BunkerDoor
			return is_equal_approx(door.leaf.rotation.y, door.open_angle) and not _held(RIGHT, lab)
	)
	await _expect(
		"The wheel has ridden with the door",
		func(lab: VRLab) -> bool:
			var now := _item(path, lab).global_position
			var is_in_place := now.distance_to(_item("Door/Leaf", lab).to_global(place)) < 0.005
			return is_in_place and now.distance_to(axle.origin) > 0.5
	)
	await _let_go()
	await _picture("door", Vector3(0.0, 1.35, -1.5))


func _open_a_drawer() -> void:
	await _go_on_to("Cabinet")
	var pull := _pose_at("Cabinet/TopDrawer/Pull")
	await _take(RIGHT, "Cabinet/TopDrawer", pull)
	await _headset.move(RIGHT, pull.translated_local(Vector3(0.1, 0.05, 0.3)))
	await _expect(
		"It slides out as far as the hand, and the others stay shut",
		func(lab: VRLab) -> bool:
			var is_out := absf(_travel_of("Top", lab) - 0.3) < 0.005
			return is_out and _travel_of("Middle", lab) == 0.0 and _travel_of("Bottom", lab) == 0.0
	)
	await _picture("cabinet", Vector3(0.0, 1.15, -0.4))
	await _take(LEFT, "Key", _pose_at("Key", Vector3.UP * 0.04))
	await _let_go()


func _use_the_holster() -> void:
	await _go_on_to("Holster")
	await _headset.move(RIGHT, _pose(Vector3(0.2, 1.3, 0.7)))
	await _headset.point_at(RIGHT, _item("Pistol1").global_position)
	await _take(RIGHT, "Pistol1", _headset.get_palm(RIGHT))
	await _expect(
		"It flies to the hand",
		func(lab: VRLab) -> bool:
			var palm := _headset.get_palm(RIGHT).origin
			return _item("Pistol1", lab).global_position.distance_to(palm) < 0.02
	)
	await _headset.move(RIGHT, _holster(_lab).global_transform.translated(Vector3.UP * 0.05))
	await _headset.set_grip(RIGHT, false)
	await _expect("The holster takes it", _is_holstered)
	await _headset.move(RIGHT, _pose(Vector3(0.1, 1.1, 0.45)))
	await _picture("holster", Vector3(0.15, 0.9, 0.5))
	await _take(RIGHT, "Pistol1", _holster(_lab).global_transform)
	await _headset.move(RIGHT, _pose(Vector3(0.2, 1.4, 0.3)))
	await _expect("It is drawn", func(lab: VRLab) -> bool: return not _holster(lab).get_occupant())
	await _headset.set_grip(RIGHT, false)
	await _expect("Dropped, it goes back to the belt", _is_holstered)


func _holster(lab: VRLab) -> Dock:
	return _player(lab).holster


func _is_holstered(lab: VRLab) -> bool:
	return _is_seated(lab.get_node("Stations/Holster/Pistol1"), _holster(lab))


func _is_piston_seated(lab: VRLab) -> bool:
	return _is_seated(_item("Piston", lab), _item("Engine/RightDock", lab))


func _is_seated(item: Node3D, dock: Dock) -> bool:
	var gap := item.global_position.distance_to(dock.global_position)
	return dock.get_occupant() == item and gap < 0.005


func _has_scale(lab: VRLab, path: String, factor: float) -> bool:
	return absf(_scale_of(path, lab) - factor) < 0.01


func _travel_of(drawer: String, lab: VRLab) -> float:
	var path := "Stations/Cabinet/Cabinet/%sDrawer/ManipulationNode" % drawer
	return (lab.get_node(path) as ManipulationNode).get_handle_value()
