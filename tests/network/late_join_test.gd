extends PlayCase
## A machine that joins a running game shows its present state within half a second.

const CATCH_UP_TIME := 0.5


func variants():
	return combine({mode = ["client", "host"]})


func test_it_sees_who_holds_what_and_where():
	var crate = await hold_crate()
	pawn.aim_at(ASIDE)
	var late = stage.add_client(Wire.new())
	var changes = watch(stage.copy(crate, late).manipulation.hands_changed)
	await _catch_up(late)
	expect_held(crate)
	expect_everywhere_at(crate, ASIDE)
	expect_eq(changes.all("hands"), [[stage.copy(hand, late)]])


func test_it_sees_where_an_item_was_left_long_ago():
	var crate = await hold_crate()
	pawn.aim_at(ASIDE)
	await drop()
	await seconds(3.0)
	await _catch_up(stage.add_client(Wire.new()))
	expect_everywhere_at(crate, server(crate).global_transform)


func test_it_hears_the_current_state_once():
	var door = await add_door()
	for state in [&"open", &"broken"]:
		server(door).interactable.state = state
		await settle()
	var late = stage.add_client(Wire.new())
	var changes = watch(stage.copy(door, late).interactable.state_changed)
	await _catch_up(late)
	expect_eq(changes.all("state"), [&"broken"])


func test_a_state_that_was_cleared_does_not_come_back():
	var door = await add_door(AHEAD, {"interactable.state": &"locked"})
	server(door).interactable.state = &""
	var late = stage.add_client(Wire.new())
	await _catch_up(late)
	expect_eq(stage.copy(door, late).interactable.state, &"")


func test_it_sees_what_was_turned_off_or_rehomed():
	var gadget = await add_gadget()
	server(gadget).interactable.enabled = false
	server(gadget).manipulation.grab_enabled = false
	server(gadget).manipulation.set_home_transform(Transform3D(Basis(), ASIDE))
	var late = stage.add_client(Wire.new())
	await _catch_up(late)
	var seen = stage.copy(gadget, late)
	expect_eq([seen.interactable.enabled, seen.manipulation.grab_enabled], [false, false])
	expect_near(seen.manipulation.get_home_transform().origin, ASIDE)


func test_no_event_is_replayed():
	var loud = {"manipulation.broadcast_events": true, "interactable.broadcast_events": true}
	var gadget = await add_gadget(AHEAD, loud)
	await use(gadget)
	await grab(gadget)
	var late = stage.add_client(Wire.new())
	var seen = stage.copy(gadget, late)
	var events = [seen.manipulation.grip_started, seen.interactable.grabbed]
	var recorders = (events + [seen.interactable.interacted]).map(watch)
	await _catch_up(late)
	expect_eq(recorders.map(func(recorder): return recorder.count), [0, 0, 0])


func test_a_level_target_freed_earlier_is_freed_for_it_too():
	var crate = await add_crate()
	var path = NodePath(crate.name)
	server(crate).free()
	await settle()
	var late = stage.add_client(Wire.new())
	expect(late.level.has_node(path), "the level to load with the crate")
	await _catch_up(late)
	expect(not late.level.has_node(path), "the crate to be gone")


func test_it_may_load_the_level_long_after_connecting():
	var crate = await hold_crate()
	var door = await add_door(ASIDE)
	server(door).interactable.state = &"open"
	var late = stage.add_client(Wire.new())
	late.root.remove_child(late.level)
	await seconds(1.0)
	late.root.add_child(late.level)
	await _catch_up(late)
	expect_held(crate)
	expect_eq(stage.copy(door, late).interactable.state, &"open")


func test_it_catches_up_with_a_large_level():
	var crates = []
	for i in 300:
		var place = Vector3(i % 20, 3, 5 + floori(i / 20.0))
		crates.append(stage.place(CRATE, stage.local.level, {position = place}))
	await settle()
	for crate in crates:
		server(crate).linear_velocity = Vector3.UP
		server(crate).linear_damp = 20.0
	await seconds(1.0)
	await _catch_up(stage.add_client(Wire.new()))
	for crate in crates:
		expect_everywhere_at(crate, server(crate).position)


func _catch_up(machine):
	await until(machine.is_online)
	await seconds(CATCH_UP_TIME)
