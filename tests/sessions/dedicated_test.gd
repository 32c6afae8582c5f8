extends SessionCase
## A server with no player of its own, no camera and no mesh.


func test_a_client_grabs_uses_and_throws():
	for machine in stage.machines:
		enter_menu(machine)
	var body = stage.place(_make_body, stage.local.level)
	body.set_multiplayer_authority(stage.local.id)
	server(body).set_multiplayer_authority(stage.local.id)
	hand = body.get_node("Head/Hand")
	var gadget = await add_gadget()
	body.get_node("Head").add_child(Camera3D.new())
	gadget.add_child(MeshInstance3D.new())
	for type in ["Camera3D", "VisualInstance3D"]:
		expect_eq(stage.server.root.find_children("*", type, true, false), [], type)
	await settle()

	var uses = watch(server(gadget).interactable.interacted)
	expect_answer(await use(gadget), ACCEPTED)
	expect_eq(uses.count, 1, "uses")
	expect_answer(await grab(gadget), ACCEPTED)
	body.get_node("Head").look_at(ASIDE)
	await settle()
	expect_everywhere_at(gadget, ASIDE)
	expect_answer(await throw(Vector3.UP), ACCEPTED)
	expect_near(server(gadget).linear_velocity, Vector3.UP, 0.01)


func _make_body():
	var body = CharacterBody3D.new()
	var head = Node3D.new()
	var its_hand = InteractorNode.new()
	head.name = "Head"
	head.position = EYES
	its_hand.name = "Hand"
	head.add_child(its_hand)
	body.add_child(head)
	return body
