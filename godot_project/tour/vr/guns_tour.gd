class_name GunsTour
extends VRRoute
## The pistol and the shotgun, whose parts are worked by the other hand.

## From a can's foot to its middle.
const CAN_MIDDLE := Vector3(0.0, 0.13, 0.0)

var _shots := 0


func play() -> void:
	await _load_the_pistol()
	await _pass_the_pistol_and_fire()
	await _pump_the_shotgun()


func _load_the_pistol() -> void:
	await _go_on_to("Pistol")
	var pistol := await _take_gun("Pistol", Vector3(0.08, 1.3, 0.42))
	await _close_up("pistol", RIGHT)
	await _take(LEFT, "Magazine1", _pose_at("Magazine1"))
	var seat := pistol.magazine_well.global_transform * _item("Magazine1/Grip").transform
	await _headset.move(LEFT, seat.translated_local(Vector3.DOWN * 0.18))
	await _close_up("magazine", LEFT)
	await _headset.move(LEFT, seat.translated_local(Vector3.DOWN * 0.05))
	await _expect(
		"The well takes the magazine out of the hand",
		func(lab: VRLab) -> bool:
			var well := (_item("Pistol", lab) as Repeater).magazine_well
			return well.get_occupant() == _item("Magazine1", lab) and not _held(LEFT, lab)
	)
	await _headset.set_grip(LEFT, false)
	await _headset.pull_trigger(RIGHT)
	_tour.check("It does not fire before the slide is racked", _shots == 0)
	var slide := _pose_at("Pistol/Slide/Grip", Vector3.UP * 0.03)
	await _take(LEFT, "Pistol/Slide", slide)
	await _headset.move(LEFT, slide.translated_local(Vector3.BACK * 0.05), 0.15)
	await _expect("Racking it chambers a round", _has_rounds.bind(11))
	await _close_up("slide", LEFT, Vector3(0.12, -0.22, 0.2))
	await _headset.set_grip(LEFT, false)


func _pass_the_pistol_and_fire() -> void:
	await _take(LEFT, "Pistol", _pose_at("Pistol/Main", Vector3.LEFT * 0.04))
	await _expect("The right hand is empty", func(lab: VRLab) -> bool: return not _held(RIGHT, lab))
	await _headset.set_grip(RIGHT, false)
	var muzzle := Vector3.UP * (_item("Pistol") as Repeater).muzzle.position.y
	var can := _item("Can2").global_position + CAN_MIDDLE
	await _headset.move_both(
		_pose(Vector3(-0.1, 1.4, 0.35)).looking_at(can - muzzle), _pose(Vector3(0.3, 1.1, 0.6))
	)
	await _picture("pistol", Vector3(0.0, 1.35, -1.0))
	await _headset.pull_trigger(LEFT)
	await _expect("The left hand shoots a can down", _have_fallen.bind(["Can2"]))
	await _expect("The shot has chambered the next round", _has_rounds.bind(10))
	await _let_go()


func _pump_the_shotgun() -> void:
	await _go_on_to("Shotgun")
	var shotgun := await _take_gun("Shotgun", Vector3(0.15, 1.3, 0.5))
	var main := _headset.get_palm(RIGHT)
	var pump := _item("Shotgun/Pump").position
	var palm_up := Basis(Vector3.UP, Vector3.FORWARD, Vector3.LEFT)
	await _take(LEFT, "Shotgun", main * Transform3D(palm_up, pump))
	var can := _item("Can2").global_position + CAN_MIDDLE
	var aim := main.looking_at(can - Vector3.UP * shotgun.muzzle.position.y)
	var forward := aim * Transform3D(palm_up, pump)
	await _headset.move(LEFT, forward)
	await _expect("The hand on the pump aims it", _is_aimed_at.bind("Shotgun/Muzzle", can, 0.04))
	await _headset.pull_trigger(RIGHT)
	_tour.check("It does not fire before it is pumped", _shots == 0)
	await _headset.move(LEFT, forward.translated(aim.basis.z * 0.09), 0.15)
	await _expect("Pumping loads it", _is_loaded.bind("Shotgun"))
	await _headset.move(LEFT, forward, 0.15)
	await _expect("It is still on the can", _is_aimed_at.bind("Shotgun/Muzzle", can, 0.04))
	await _picture("shotgun", Vector3(0.0, 1.3, -1.0))
	await _close_up("shotgun", RIGHT, Vector3(0.26, 0.0, -0.12))
	await _close_up("pump", LEFT, Vector3(-0.1, 0.15, -0.28))
	await _headset.pull_trigger(RIGHT)
	await _expect("One shot fells three cans", _have_fallen.bind(["Can1", "Can2", "Can3"]))
	await _expect(
		"It is empty again", func(lab: VRLab) -> bool: return not _is_loaded(lab, "Shotgun")
	)
	await _let_go()


func _take_gun(path: String, place: Vector3) -> Repeater:
	var gun := _item(path) as Repeater
	_shots = 0
	gun.fired.connect(func(_body: Node3D) -> void: _shots += 1)
	await _take(RIGHT, path, _pose_at(path + "/Main", Vector3.UP * 0.03))
	await _headset.move(RIGHT, _pose(place))
	await _expect("It comes to the palm", _is_near.bind(path, _point(place), 0.005))
	return gun


func _is_loaded(lab: VRLab, path: String) -> bool:
	return (_item(path, lab) as Repeater).is_loaded()


func _has_rounds(lab: VRLab, left_over: int) -> bool:
	return _is_loaded(lab, "Pistol") and (_item("Magazine1", lab) as Magazine).rounds == left_over


func _have_fallen(lab: VRLab, cans: Array) -> bool:
	return cans.all(func(can: String) -> bool: return _item(can, lab).position.y < 1.0)
