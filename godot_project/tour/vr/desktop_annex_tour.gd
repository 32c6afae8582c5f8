class_name DesktopAnnexTour
extends TourRoute
## What a desktop player, who has one hand and a crosshair, does at the stations for hands.

## How far to drag the mouse for it, in pixels.
const QUARTER_TURN := 300.0


func play() -> void:
	_tour.chapter("The annex on a desktop")
	await _carry_a_mug_and_the_staff()
	await _stab()
	await _load_the_pistol()

	await _pump_the_shotgun()
	await _work_the_console()
	await _unlock_the_strongbox()
	await _climb()


func _carry_a_mug_and_the_staff() -> void:
	await _go_and_take("Mugs", "Mug1")
	await _go_and_take("Staff", "Staff")


func _stab() -> void:
	var tip := _item("Knife/Knife/Tip") as SpearNode
	await _go_and_take("Knife", "Knife")
	# The knife is held below the eyes.
	await _pilot.look_at(_item("Knife/Target").global_position + Vector3.UP * 0.25)
	await _walk_with(KEY_S, 0.5)
	await _pilot.right_drag(Vector2.UP * QUARTER_TURN)
	await _pilot.press(KEY_W)
	await _tour.expect("Running into the target sticks it in", tip.is_embedded)
	await _pilot.release(KEY_W)
	await _pilot.press(KEY_S)
	await _tour.expect("Walking back pulls it out", func() -> bool: return not tip.is_embedded())
	await _pilot.release(KEY_S)


func _load_the_pistol() -> void:
	var pistol := _item("Pistol/Pistol") as Repeater
	await _go_and_take("Pistol", "Magazine1")
	await _pilot.look_at(pistol.magazine_well.global_position)
	await _pilot.tap(KEY_E)
	await _tour.expect(
		"Aimed at the pistol, it goes in",
		func() -> bool: return pistol.magazine_well.get_occupant() != null
	)
	await _pilot.look_at(_item("Pistol/Pistol/Slide").global_position)
	await _take(pistol)
	await _pilot.tap(KEY_R)
	await _tour.expect("R racks the slide", pistol.is_loaded)
	var magazine := _item("Pistol/Magazine1") as Magazine
	magazine.rounds = 0
	await _pilot.click()
	await _pilot.wait(0.5)
	await _pilot.tap(KEY_R)
	await _tour.expect(
		"It also drops an empty magazine",
		func() -> bool: return not pistol.magazine_well.get_occupant()
	)
	await _pilot.wait(1.0)
	await _go_and_take("Pistol", "Magazine1")
	await _pilot.tap(KEY_R)
	await _tour.expect("R refills that", func() -> bool: return magazine.rounds == 12)


func _pump_the_shotgun() -> void:
	var shotgun := _item("Shotgun/Shotgun") as Repeater
	await _go_and_take("Shotgun", "Shotgun/Pump", shotgun)
	await _pilot.tap(KEY_R)
	await _tour.expect("R pumps it", shotgun.is_loaded)
	await _pilot.click()
	await _tour.expect("A click fires it", func() -> bool: return not shotgun.is_loaded())


func _work_the_console() -> void:
	var robot := _item("Console/Console/Robot") as Robot
	(_lab as VRLab).travel.go_to(_item("Console"))
	await _pilot.look_at(_item("Console/Console/Face/Power").global_position)
	await _pilot.tap(KEY_E)
	await _tour.expect("E switches the robot on", func() -> bool: return robot.is_awake)
	var knob := _item("Console/Console/Face/Arms")
	await _pilot.look_at(knob.to_global(Vector3.BACK * 0.05))
	await _take(knob)
	await _pilot.scroll(3)
	await _tour.expect(
		"The wheel raises its arms", func() -> bool: return robot.right_arm.rotation.z > 0.3
	)
	await _pilot.tap(KEY_E)
	var stick := _item("Console/Console/Face/Head")
	var top := _item("Console/Console/Face/Head/Grip").global_position
	await _pilot.look_at(top)
	await _take(stick)
	await _pilot.look_at(top + stick.global_basis.x * 0.06)
	await _tour.expect("Looking aside tilts it", func() -> bool: return robot.head.rotation.y > 0.3)


func _unlock_the_strongbox() -> void:
	var box := _item("Lock/Strongbox") as Strongbox
	await _go_and_take("Lock", "Key")
	await _pilot.look_at(box.keyhole.global_position)
	await _pilot.tap(KEY_E)
	await _tour.expect("Aimed at the lock, it goes in", func() -> bool: return box.keyhole.locked)
	await _take(_item("Lock/Strongbox/Barrel"))
	await _pilot.scroll(10)
	await _tour.expect("The wheel turns it, and the box opens", func() -> bool: return box.is_open)


func _climb() -> void:
	await _go_and_take("Climb", "Holds/Hold1", _item("Climb/Holds"))
	await _pilot.press(KEY_W)
	await _tour.expect(
		"W climbs onto the ledge",
		func() -> bool: return _pilot.player.is_on_floor() and _pilot.player.position.y > 2.95
	)
	await _pilot.release(KEY_W)


func _go_and_take(station: String, path: String, item: Node3D = null) -> void:
	(_lab as VRLab).travel.go_to(_item(station))
	var aimed_at := _item(station.path_join(path))
	await _pilot.look_at(aimed_at.global_position)
	await _take(item if item else aimed_at)
