class_name RangeTour
extends TourRoute
## The route through the range, and what must happen at each stop.

## Where to stand to chop, from the top of the log.
const CHOPPING_PLACE := Vector3(0.0, 0.0, 1.3)


func play() -> void:
	await _pilot.wait(0.3)
	await _tour.picture("range")
	await _hit_the_fixed_target()
	await _hit_the_moving_target()
	await _break_crates()
	await _chop_twice()
	var guest := await _let_a_guest_in()
	await _split_the_log(guest.lab)
	await _reset(guest.lab)
	await _leave(guest)


func _hit_the_fixed_target() -> void:
	_tour.chapter("Throw a spear at the target, and pull it out")
	var spear := _item("Spears/Spear4")
	var target := _item("Fixed/Target")
	await _approach(spear, Vector3(0.8, 0.0, 1.5))
	await _expect_prompt("[E] Take the spear")
	await _take(spear)
	await _pilot.walk_to(Vector3(-1.0, 0.0, -0.2))
	await _aim_at(target.global_position)
	await _tour.picture("spear")
	await _pilot.tap(KEY_F)
	await _tour.expect("It sticks", _tip_of(spear).is_embedded)
	await _tour.expect("It scores 5", _is_score.bind(_lab, 5))
	await _approach(spear, Vector3(1.5, 0.0, 1.9))
	await _tour.picture("target")
	await _take(spear)
	_tour.check("It is out", not _tip_of(spear).is_embedded() and _is_score(_lab, 0))


func _hit_the_moving_target() -> void:
	_tour.chapter("Throw it again, at the moving target")
	var spear := _item("Spears/Spear4")
	var target := _item("Moving/MovingTarget/Target")
	await _pilot.walk_to(Vector3(0.0, 0.0, -1.5))
	await _aim_at(_item("Moving/MovingTarget").global_position + Vector3.UP * target.position.y)
	await _tour.expect("It comes by", func() -> bool: return absf(target.position.x) < 0.15)
	await _pilot.tap(KEY_F)
	await _tour.expect("It sticks", _tip_of(spear).is_embedded)
	var start := spear.global_position
	var place := target.to_local(start)
	await _pilot.wait(0.5)
	_tour.check("It rides along", spear.global_position.distance_to(start) > 0.2)
	_tour.check(
		"It keeps its place", target.to_local(spear.global_position).distance_to(place) < 0.03
	)
	await _tour.picture("moving")


func _break_crates() -> void:
	_tour.chapter("Break crates")
	var block := _item("Crates/Block1")
	await _pilot.walk_to(Vector3(-4.0, 0.0, -0.6))
	await _approach(block, Vector3(1.3, 0.0, 0.5))
	await _take(block)
	await _aim_at(_item("Crates/Top").global_position)
	await _tour.picture("crates")
	await _pilot.tap(KEY_F)
	await _tour.expect("The block breaks the top crate", _is_gone.bind(_lab, "Crates/Top"))
	await _pilot.wait(0.15)
	await _tour.picture("debris")
	var crate := _stock(_lab, "Crates/Right")
	await _pilot.look_at(crate.global_position)
	await _take(crate)
	await _pilot.look_at(Vector3(-4.6, 2.0, -2.0))
	await _pilot.tap(KEY_F)
	await _tour.expect("The wall breaks another", _is_gone.bind(_lab, "Crates/Right"))


func _chop_twice() -> void:
	_tour.chapter("Chop the log")
	var axe := _item("Log/Axe")
	var top := _top_of_log()
	await _pilot.walk_to(Vector3(3.5, 0.0, 1.5))
	await _pilot.walk_to(top + CHOPPING_PLACE)
	await _pilot.look_at(axe.global_position + Vector3.UP * 0.3)
	await _take(axe)
	await _pilot.look_at(top + Vector3(-0.3, 0.9, 0.0))
	await _expect_prompt("Swing")
	await _tour.picture("axe")
	await _pilot.look_at(top + Vector3(-0.3, -0.9, 0.0))
	await _tour.expect("Looking down fast is one blow", _has_log_health.bind(_lab, 40.0))
	await _pilot.look_at(top)
	await _pilot.click()
	await _tour.expect("A click is the second", _has_log_health.bind(_lab, 20.0))
	await _tour.picture("blow")


func _let_a_guest_in() -> TourGuest:
	_tour.chapter("A second player joins the range late")
	await _host()
	await _pilot.tap(KEY_ESCAPE)
	var guest := TourGuest.new()
	_tour.add_child(guest)
	await guest.join()
	await _tour.expect("Its log is cracked too", _has_log_health.bind(guest.lab, 20.0))
	_tour.check("It has no top crate", _is_gone(guest.lab, "Crates/Top"))
	var score := (_item("Scoreboard") as Label3D).text.get_slice(" ", 1).to_int()
	_tour.check("There is a score", score > 0)
	await _tour.expect("It sees the same one", _is_score.bind(guest.lab, score))
	var path := "Moving/MovingTarget/Target"
	var its_target: Node3D = guest.lab.get_node("Stations/" + path)
	await _pilot.wait(0.3)
	var widest_gap := 0.0
	for sample in 10:
		await _pilot.wait(0.1)
		widest_gap = maxf(widest_gap, its_target.position.distance_to(_item(path).position))
	# The target makes up to 1 m/s, and a client is shown it about a tenth of a second late.
	_tour.check("Its moving target is within %.2f m of ours" % widest_gap, widest_gap < 0.2)
	return guest


func _split_the_log(guest: Lab) -> void:
	_tour.chapter("Split the log")
	await _pilot.click()
	await _tour.expect("The third blow splits it", _is_gone.bind(_lab, "Log/Supply"))
	await _tour.expect("So it does for the guest", _is_gone.bind(guest, "Log/Supply"))
	await _pilot.wait(0.25)
	await _tour.picture("split")


func _reset(guest: Lab) -> void:
	_tour.chapter("Reset the range")
	await _pilot.tap(KEY_E)
	var button := _item("ResetButton/InteractableNode")
	await _approach(button, Vector3(1.0, 0.0, 1.2))
	await _pilot.tap(KEY_E)
	for lab: Lab in [_lab, guest]:
		var whose := "Our" if lab == _lab else "The guest's"
		await _tour.expect("%s log is whole" % whose, _has_log_health.bind(lab, 60.0))
		await _tour.expect("%s crates are back" % whose, _has_crates.bind(lab))
		await _tour.expect("%s score is 0" % whose, _is_score.bind(lab, 0))
	var target := _item("Moving/MovingTarget/Target")
	await _tour.expect("The target moves on", func() -> bool: return target.position.x > 0.3)


func _leave(guest: TourGuest) -> void:
	guest.lab.connection.leave()
	await _tour.expect("Alone again, the guest has its own crates", _has_crates.bind(guest.lab))
	guest.leave()
	await _tour.expect("It leaves", func() -> bool: return _lab.multiplayer.get_peers().is_empty())


# Allows for the item being beside the eyes, and for the fall on the way.
func _aim_at(point: Vector3) -> void:
	var controls: InteractionDesktopInput = _hand.get_node("InteractionDesktopInput")
	var line := point - _hand.global_position
	var offset := _hand.to_local(_hand.get_held_target().global_position)
	var flight := (line.length() + offset.z) / controls.throw_speed
	var fall := _pilot.player.get_gravity() * flight * flight / 2.0
	await _pilot.look_at(point - fall - Basis.looking_at(line) * Vector3(offset.x, offset.y, 0.0))


func _top_of_log() -> Vector3:
	return _item("Log/Supply").global_position + Vector3.UP * 0.5


func _tip_of(spear: Node3D) -> SpearNode:
	return spear.get_node("SpearNode")


func _stock(lab: Lab, supply: String) -> Node3D:
	return (lab.get_node("Stations/" + supply) as Supply).get_item()


func _is_gone(lab: Lab, supply: String) -> bool:
	return _stock(lab, supply) == null


func _has_crates(lab: Lab) -> bool:
	return not ["Left", "Right", "Top"].any(
		func(place: String) -> bool: return _is_gone(lab, "Crates/" + place)
	)


func _has_log_health(lab: Lab, health: float) -> bool:
	var wood := _stock(lab, "Log/Supply")
	return wood and (wood.get_node("DestructibleNode") as DestructibleNode).health == health


func _is_score(lab: Lab, score: int) -> bool:
	return (lab.get_node("Stations/Scoreboard") as Label3D).text == "Score: %d" % score
