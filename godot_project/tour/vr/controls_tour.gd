class_name ControlsTour
extends VRRoute
## The knife, the console and the lock, where what the hand holds can move in one way only.

const FACE := "Console/Face/"
## From the middle of a button's cap to a palm that is clear of it, and to one that has it down.
const ABOVE_CAP := 0.09
const ON_CAP := 0.03
const ON_KNOB := 0.07


func play() -> void:
	await _stab_the_target()
	await _press_the_buttons()
	await _turn_the_knobs()
	await _tilt_the_joystick()
	await _unlock_the_strongbox()


func _stab_the_target() -> void:
	await _go_on_to("Knife")
	var grip := _item("Knife/Grip").transform
	await _take(RIGHT, "Knife", _pose_at("Knife", Vector3.UP * 0.03) * grip)
	var drawn := _pose(Vector3(0.05, 1.3, 0.45)) * grip
	await _headset.move(RIGHT, drawn)
	await _expect("It comes to the palm", _is_near.bind("Knife", drawn.origin))
	await _close_up("knife", RIGHT, Vector3(-0.3, 0.1, -0.15))
	var thrust := _pose(Vector3(0.05, 1.3, 0.06)) * grip
	await _headset.move(RIGHT, thrust, 0.15)
	await _expect(
		"A thrust sticks, in the hand",
		func(lab: VRLab) -> bool: return _is_stuck(lab) and _held(RIGHT, lab)
	)
	await _headset.move(RIGHT, _pose(Vector3(0.17, 1.36, 0.06)) * grip)
	await _expect("It does not follow the hand sideways", _is_near.bind("Knife", thrust.origin))
	await _picture("knife", Vector3(0.0, 1.45, -0.2))
	await _headset.move(RIGHT, drawn)
	await _expect(
		"Drawn back, it comes out",
		func(lab: VRLab) -> bool: return not _is_stuck(lab) and _is_near(lab, "Knife", drawn.origin)
	)
	await _headset.move(RIGHT, thrust, 0.15)
	await _headset.wait(0.1)
	await _let_go()
	await _expect(
		"Let go, it stays in",
		func(lab: VRLab) -> bool: return _is_stuck(lab) and not _held(RIGHT, lab)
	)


func _press_the_buttons() -> void:
	await _go_on_to("Console")
	await _push(LEFT, "Power")
	await _headset.move(LEFT, _over("Power", ABOVE_CAP), 0.1)
	await _expect(
		"Power stays down, and wakes the robot",
		func(lab: VRLab) -> bool: return _robot(lab).is_awake
	)
	await _push(LEFT, "Talk")
	await _expect(
		"Talk opens its mouth", func(lab: VRLab) -> bool: return _robot(lab).jaw.rotation.x > 0.3
	)
	await _close_up("button", LEFT, Vector3(0.15, 0.25, -0.15))
	await _headset.move(LEFT, _over("Talk", ABOVE_CAP), 0.1)
	await _expect(
		"It shuts when the hand leaves",
		func(lab: VRLab) -> bool: return _robot(lab).jaw.rotation.x == 0.0
	)


func _turn_the_knobs() -> void:
	var color := _robot(_lab).glow.albedo_color
	await _twist("Arms", 0.6)
	await _expect(
		"The wrist turns the knob, which raises the arms",
		func(lab: VRLab) -> bool:
			return absf(_robot(lab).right_arm.rotation.z - 0.6 * Robot.ARM_SWING) < 0.02
	)
	await _twist("Colour", 0.2)
	await _expect(
		"The other changes the lights",
		func(lab: VRLab) -> bool:
			return absf(_robot(lab).glow.albedo_color.h - color.h - 0.16) < 0.01
	)


func _tilt_the_joystick() -> void:
	var stick := _item(FACE + "Head").global_transform
	var grip := _item(FACE + "Head/Grip").transform
	await _take(RIGHT, FACE + "Head", stick * grip)
	await _headset.move(RIGHT, stick.rotated_local(Vector3.BACK, deg_to_rad(12.0)) * grip)
	await _expect(
		"The joystick turns the head",
		func(lab: VRLab) -> bool:
			return absf(_robot(lab).head.rotation.y + 0.4 * Robot.HEAD_TURN.x) < 0.02
	)
	var seat := _robot(_lab).hat.position.y
	await _push(LEFT, "Hat")
	await _expect(
		"The other hand raises the hat",
		func(lab: VRLab) -> bool: return _robot(lab).hat.position.y > seat + 0.1
	)
	var eye := _pose(Vector3(0.3, 1.66, 1.12)).looking_at(_point(Vector3(0.0, 1.34, 0.0)))
	if _labs.size() == 1:
		await _tour.picture_from("vr_console", _lab, eye)
	else:
		await _picture("console", Vector3(0.0, 1.25, 0.0))
	await _close_up("joystick", RIGHT)
	await _let_go()
	await _expect(
		"Let go, it centres",
		func(lab: VRLab) -> bool: return _robot(lab).head.rotation.is_zero_approx()
	)


func _unlock_the_strongbox() -> void:
	await _go_on_to("Lock")
	await _take(RIGHT, "Key", _pose_at("Key", Vector3.UP * 0.04))
	var seated := _item("Strongbox/Barrel/Grip").global_transform
	await _headset.move(RIGHT, seated.translated_local(Vector3.BACK * 0.15))
	await _close_up("key", RIGHT, Vector3(-0.2, 0.16, -0.08))
	await _headset.move(RIGHT, seated)
	await _expect(
		"The lock takes the key out of the hand",
		func(lab: VRLab) -> bool:
			return _box(lab).keyhole.get_occupant() == _item("Key", lab) and not _held(RIGHT, lab)
	)
	await _headset.set_grip(RIGHT, false)
	await _take(RIGHT, "Strongbox/Barrel", seated)
	_tour.check("The box is still shut", not _box(_lab).is_open)
	await _headset.move(RIGHT, seated.rotated_local(Vector3.FORWARD, PI / 2.0))
	await _expect(
		"A quarter turn of the key opens it",
		func(lab: VRLab) -> bool:
			return is_equal_approx(_box(lab).lid.rotation.x, Strongbox.OPEN_ANGLE)
	)
	await _picture("lock", Vector3(0.0, 1.25, 0.0))
	await _close_up("lock", RIGHT, Vector3(-0.22, 0.14, 0.08))
	await _headset.set_grip(RIGHT, false)
	await _take(LEFT, "Gem", _pose_at("Gem", Vector3.UP * 0.08))
	await _take(RIGHT, "Strongbox/Barrel", _headset.get_palm(RIGHT))
	await _headset.move(RIGHT, seated)
	await _headset.set_grip(RIGHT, false)
	await _expect(
		"Turned back, the key is free",
		func(lab: VRLab) -> bool: return not _box(lab).keyhole.locked
	)
	await _take(RIGHT, "Key", seated)
	await _headset.move(RIGHT, seated.translated_local(Vector3.BACK * 0.15))
	await _headset.set_grip(RIGHT, false)
	await _let_go()


func _push(side: TourHeadset.Hand, button: String) -> void:
	await _headset.move(side, _over(button, ABOVE_CAP))
	await _headset.move(side, _over(button, ON_CAP), 0.1)


func _twist(knob: String, fraction: float) -> void:
	var palm := _over(knob, ON_KNOB)
	await _take(LEFT, FACE + knob, palm)
	if knob == "Arms":
		await _close_up("knob", LEFT, Vector3(0.1, 0.22, 0.1))
	var handle := _item(FACE + knob + "/ManipulationNode") as ManipulationNode
	var axis := -_item(FACE).global_basis.z
	var turn := func(share: float) -> Transform3D:
		var angle := share * fraction * handle.profile.maximum_angle
		return Transform3D(palm.basis.rotated(axis, angle), palm.origin)
	await _headset.follow(LEFT, turn, 0.25)
	await _headset.set_grip(LEFT, false)


# A left hand that is flat over a control, palm down.
func _over(control: String, height: float) -> Transform3D:
	var place := _item(FACE + control).position
	var flat := Basis(Vector3.FORWARD, Vector3.RIGHT, Vector3.DOWN)
	return (
		_item(FACE).global_transform * Transform3D(flat, Vector3(place.x, place.y, 0.012 + height))
	)


func _is_stuck(lab: VRLab) -> bool:
	return (_item("Knife/Tip", lab) as SpearNode).is_embedded()


func _robot(lab: VRLab) -> Robot:
	return _item("Console/Robot", lab)


func _box(lab: VRLab) -> Strongbox:
	return _item("Strongbox", lab)
