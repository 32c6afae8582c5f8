class_name BackpackTour
extends VRRoute
## The hall's last station: the backpack, the pouch, the chest and the saved game.


func play() -> void:
	await _go_on_to("Backpack")
	var player := _player(_lab)
	await _take(LEFT, "Magazine1", _pose_at("Magazine1"))
	await _take(RIGHT, "Gem", _pose_at("Gem"))
	await _picture("backpack", Vector3(0.0, 1.2, 0.0))
	await _headset.move_both(player.pouch.global_transform, player.backpack.global_transform)
	await _let_go()
	await _expect("The pouch and the backpack take them", _is_packed)
	await _press("Save")
	await _take(RIGHT, "Gem", player.backpack.global_transform)
	await _headset.move(RIGHT, _pose_at("Chest/Inventory", Vector3.UP * 0.1))
	await _let_go()
	await _expect(
		"The chest takes the gem",
		func(lab: VRLab) -> bool:
			return (_item("Chest/InteractableNode", lab) as Chest).label.text == "1 / 6"
	)
	await _press("Load")
	await _expect("Load puts it back in the backpack", _is_packed)


func _press(button: String) -> void:
	for lab in _labs:
		(_item("SaveDesk", lab) as SaveDesk).file = _tour.save_file
	await _headset.move(LEFT, _pose_at("SaveDesk/%s/InteractableNode" % button, Vector3.UP * 0.08))
	await _headset.pull_trigger(LEFT)


func _is_packed(lab: VRLab) -> bool:
	var player := _player(lab)
	var has_gem := player.backpack.get_item(0) == _item("Gem", lab)
	return has_gem and player.pouch.get_item(0) == _item("Magazine1", lab)
