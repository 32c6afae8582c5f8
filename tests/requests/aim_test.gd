extends PlayCase
## A request goes where the player is looking at that moment.


func test_turning_from_a_crate_and_using_in_one_frame_uses_the_door():
	var crate = await add_crate()
	var door = await add_door(ASIDE)
	var uses = watch(server(door).interactable.interacted)
	expect_eq(hand.get_focused_target(), crate)
	pawn.aim_at(ASIDE)
	expect_answer(await ask(hand.request_interaction), ACCEPTED)
	expect_eq(uses.count, 1, "uses of the door")


func test_a_minimap_camera_is_not_taken_for_the_eyes():
	stage.place(_make_minimap, pawn)
	for copy in copies(pawn):
		copy.move_child(copy.get_child(-1), 0)
	expect_held(await hold_crate())


func _make_minimap():
	var minimap = SubViewport.new()
	var camera = Camera3D.new()
	camera.position.y = 20.0
	minimap.add_child(camera)
	return minimap
