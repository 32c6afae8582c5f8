extends KitCase
## Shared values.

const EVERY_KIND := {
	flag = true,
	count = 9007199254740993,
	share = 0.1,
	größe = "[b]草[/b]",
	flat = Vector2(0.5, 1),
	place = Vector3(1, 2, 3),
	wide = Vector4(1, 2, 3, 4),
	cell = Vector2i(1, -2),
	block = Vector3i(1, 2, 3),
	box = Vector4i(1, 2, 3, 4),
	tint = Color.ORANGE,
}


func test_every_kind_reaches_every_peer_and_late_joiners() -> void:
	var door := await add_door(AHEAD, {"interactable.shared_values": {old = 1}})
	var changes := watch(door.interactable.shared_value_changed)
	for key: String in EVERY_KIND:
		server(door).interactable.set_shared_value(key, EVERY_KIND[key])
	server(door).interactable.set_shared_value(&"old", null)
	if mode == "offline":
		stage.host()
	await add_client()
	await settle()
	for key: String in EVERY_KIND:
		expect_value(door, key, EVERY_KIND[key])
	expect_value(door, &"old", null)
	expect_eq(changes.count, EVERY_KIND.size() + 1, "signals")
	expect_eq(door.interactable.get_shared_value(&"old", 7), 7, "default")
	expect(door.interactable.shared_values.is_read_only(), "a copy that cannot be edited in vain")


func test_a_spawned_target_has_the_servers_whatever_a_client_began_with() -> void:
	var door: Prop
	for machine in stage.machines:
		door = DOOR.instantiate()
		door.name = "Spawned"
		var part: InteractableNode = door.find_children("*", "InteractableNode")[0]
		part.shared_values = {} if machine == stage.server else {stale = 1}
		part.state = &"open"
		var scene := PackedScene.new()
		scene.pack(door)
		door.free()
		door = scene.instantiate()
		machine.level.add_child(door)
	await settle()
	expect_value(door, &"stale", null)


func test_a_value_that_changes_every_tick_is_sent_sparingly() -> void:
	var door := await add_door()
	var changes := watch(door.interactable.shared_value_changed)
	await during(2.0, func(time): server(door).interactable.set_shared_value(&"battery", time))
	server(door).interactable.set_shared_value(&"battery", 0.25)
	await settle()
	expect_value(door, &"battery", 0.25)
	expect_less(changes.count, 23 if mode == "client" else 122, "changes")


func test_typed_dictionaries_and_string_keys_give_the_same() -> void:
	var typed: Dictionary[String, int] = {"ammo": 3}
	var door := await add_door(AHEAD, {"interactable.shared_values": typed})
	configure(
		door, {"interactable.options": [option({value_changes = typed, next_values = {a = &"b"}})]}
	)
	await use(door)
	expect_value(door, &"ammo", 6)
	expect_value(door, &"a", "b")


func test_what_cannot_be_shared_names_the_cause_and_changes_nothing() -> void:
	var own: InteractableNode = server(await add_door()).interactable
	own.set_shared_value(&"kept", 1)
	for value: Variant in [self, [1], NAN, "x".repeat(257), Vector3.INF]:
		expect_error('"kept" must be a bool')
		own.set_shared_value(&"kept", value)
	for key: String in ["", "k".repeat(65)]:
		expect_error("a key must be a name of 1 to 64 bytes")
		own.set_shared_value(key, 1)
	expect_error("in shared_values, a key must be")
	own.shared_values = {7: 1}
	expect_error('in value_changes, "name" must be a number')
	InteractionOption.new().value_changes = {name = "x"}
	expect_eq(own.shared_values, {kept = 1}, "values")
	for index in 31:
		own.set_shared_value(str(index), index)
	expect_error("at most 32 keys")
	own.set_shared_value(&"more", 1)


func test_adding_to_what_is_no_number_is_reported_once() -> void:
	var options := [option({value_changes = {name = 1, count = 1}})]
	var begins := {"interactable.options": options, "interactable.shared_values": {name = "x"}}
	var door := await add_door(AHEAD, begins)
	expect_error("cannot be applied", '"name" must be a number')
	await use(door)
	await use(door)
	expect_value(door, &"count", 2)


func test_the_condition_goes_by_its_range() -> void:
	var condition := within(&"level", 1, 2)
	var door := await add_door(
		AHEAD, {"interactable.options": [option({conditions = [condition]})]}
	)
	for row: Array in [[null, false], [1, true], [2.0, true], [2.5, false], [true, true]]:
		server(door).interactable.set_shared_value(&"level", row[0])
		await settle()
		for invert: bool in [false, true]:
			condition.invert = invert
			expect_eq(hand.can_use(door), row[1] != invert, "on offer at %s" % [row[0]])
