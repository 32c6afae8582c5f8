class_name AnnexTour
extends VRRoute
## The stations behind the hall, which show what hands can do, and their reset.


func play() -> void:
	_lab.travel.go_to(_lab.get_node("Stations/Backpack"))
	await GripsTour.new(_tour, _headset, _labs).play()
	await GunsTour.new(_tour, _headset, _labs).play()
	await ControlsTour.new(_tour, _headset, _labs).play()
	await ClimbingTour.new(_tour, _headset, _labs).play()
	await _reset()


func _reset() -> void:
	_tour.chapter("Reset the annex")
	await _headset.tap(RIGHT, &"by_button")
	await _expect(
		"The pistol is empty, and its magazine is out and full",
		func(lab: VRLab) -> bool:
			var pistol := _item("../Pistol/Pistol", lab) as Repeater
			var is_full := (_item("../Pistol/Magazine1", lab) as Magazine).rounds == 12
			return is_full and not pistol.is_loaded() and not pistol.magazine_well.get_occupant()
	)
	await _expect(
		"The robot is off, and the knife is out of the target",
		func(lab: VRLab) -> bool:
			var robot := _item("../Console/Console/Robot", lab) as Robot
			return (
				not robot.is_awake
				and not (_item("../Knife/Knife/Tip", lab) as SpearNode).is_embedded()
			)
	)
	await _expect(
		"The strongbox is shut, and has no key",
		func(lab: VRLab) -> bool:
			var box := _item("../Lock/Strongbox", lab) as Strongbox
			var is_free := not box.keyhole.get_occupant() and not box.keyhole.locked
			return is_free and is_zero_approx(box.lid.rotation.x)
	)
