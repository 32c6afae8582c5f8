class_name CompanyTour
extends VRRoute
## What a player in a headset and a desktop player on the second machine do together.


func play(guest: TourGuest) -> void:
	await _go_on_to("Rifle")
	var other := guest.lab as VRLab
	var pilot := TourPilot.new()
	pilot.guest = guest
	pilot.player = other.spawner.local_player
	_tour.add_child(pilot)
	await pilot.tap(KEY_TAB)
	var beside := _item("Places/Left").global_position
	await _expect(
		"Tab brings the desktop player to the place beside us",
		func(lab: VRLab) -> bool:
			var player: Player = lab.get_node("Players/%s" % pilot.player.name)
			return player.global_position.distance_to(beside) < 0.05
	)
	await _take(RIGHT, "Rifle", _pose_at("Rifle/Main"))
	await _headset.move(RIGHT, _pose(Vector3(0.1, 1.3, 0.45)))
	await _headset.wait(0.3)
	var barrel := _item("Rifle/Looks/Forend", other)
	await pilot.look_at(barrel.global_position)
	await pilot.tap(KEY_E)
	var refusal := InteractionSystem.describe_rejection(InteractionSystem.REJECT_CLAIMED)
	await _tour.expect(
		"It cannot take the rifle from us",
		func() -> bool: return refusal in pilot.player.prompt.get_text()
	)
	# A desktop player's own machine shows its avatar only in third person.
	await pilot.tap(KEY_V)
	var eye := _pose(Vector3(1.6, 2.1, 4.6)).looking_at(_point(Vector3(1.4, 1.8, -1.0)))
	await _tour.picture_from("vr_company", other, eye)
	await pilot.tap(KEY_V)
	await _let_go()
	await _headset.wait(0.8)
	await pilot.look_at(_item("Rifle/Looks/Receiver", other).global_position)
	await pilot.tap(KEY_E)
	await _expect(
		"It takes the rifle once we have let go",
		func(lab: VRLab) -> bool:
			var player: Player = lab.get_node("Players/%s" % pilot.player.name)
			return player.hand.get_held_target() == _item("Rifle", lab)
	)
	await pilot.tap(KEY_HOME)
	await _expect(
		"Its Home key puts the rifle back",
		func(lab: VRLab) -> bool:
			var rifle := _item("Rifle", lab)
			return rifle.global_position.distance_to(_item("Rest").global_position) < 0.15
	)
	pilot.queue_free()
