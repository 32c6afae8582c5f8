extends FurnishedCase
## While a use's handlers run, the hand and its item are where the player had them at the press.

const AT := Vector3(0.2, 1.2, -0.45)


func test_a_gun_is_where_it_was_while_the_player_turns_and_walks():
	var gun = await hold_crate()
	await _expect_as_pressed(hand, server(gun).manipulation.used, [gun, hand])


func test_so_is_a_gun_in_two_hands_with_its_magazine():
	var parts = await add_pistol(AT)
	place_node(GripPoint, parts[0], {position = Vector3.FORWARD * 0.25})
	var barrel = BoxShape3D.new()
	barrel.size = Vector3(0.03, 0.03, 0.3)
	place_node(CollisionShape3D, parts[0], {shape = barrel, position = Vector3.FORWARD * 0.2})
	var first = await add_near_hand(AT)
	var second = await add_near_hand(AT + Vector3.FORWARD * 0.25)
	for palm in [first, second]:
		expect_answer(await grab(parts[0], palm), ACCEPTED)
	create_tween().tween_property(second, "position:y", 1.5, 1.0)
	await _expect_as_pressed(first, server(parts[0]).manipulation.used, parts + [first, second])


func test_so_is_a_gun_that_a_client_holds_by_force():
	var gun = await hold_crate(AHEAD, with_profile(PHYSICS))
	var seen = [gun, hand] if mode == "client" else [hand]
	await _expect_as_pressed(hand, server(gun).manipulation.used, seen)


func test_so_is_the_hand_that_uses_a_door():
	var door = await add_door(AHEAD + Vector3.FORWARD, {size = Vector3(8, 3, 0.1)})
	await _expect_as_pressed(hand, server(door).interactable.interacted, [hand])


func test_a_handlers_kick_to_the_hand_stands():
	var gun = await hold_crate()
	server(gun).manipulation.used.connect(func(_by): hand.rotate_object_local(Vector3.RIGHT, 0.1))
	hand.request_interaction()
	pawn.rotation.y = 0.2
	await settle()
	expect_near(hand.transform, Transform3D(Basis(Vector3.RIGHT, 0.1)))


func _expect_as_pressed(by, event, nodes):
	var on_server = []
	var read = func(copies_of): return copies_of.map(func(node): return node.global_transform)
	event.connect(func(..._arguments): on_server.append_array(read.call(nodes.map(server))))
	var turn = func(_time):
		pawn.rotation.y += 0.02
		pawn.camera.rotation.x += 0.01
		pawn.position.x += 0.03
	await during(0.3, turn)
	await end_of_frame()
	var at_press = read.call(nodes)
	by.request_interaction()
	await during(0.3, turn)
	if expect_eq(on_server.size(), nodes.size(), "nodes seen by the handler"):
		for index in nodes.size():
			expect_near(on_server[index], at_press[index], 0.0017, str(nodes[index].name))
