extends PlayCase
## A held item keeps up with a hand that the engine moves late in the frame.


## Turns something in [method Node._process], as a game's script would.
class Turner:
	extends Node

	var turn: Callable
	var angle := 0.0

	func _process(delta):
		angle += 3.0 * delta
		turn.call(angle)


func test_it_is_in_a_hand_that_a_remote_transform_moves():
	var remote = RemoteTransform3D.new()
	remote.position = EYES
	pawn.add_child(remote)
	remote.remote_path = remote.get_path_to(pawn.camera)
	await _expect_in_hand_while(func(angle): remote.rotation.y = angle)


func test_it_is_in_a_hand_that_a_bone_moves():
	var skeleton = stage.place(_make_arm, pawn, {position = EYES})
	hand = skeleton.get_node("Wrist/Hand")
	await _expect_in_hand_while(
		func(angle): skeleton.set_bone_pose_rotation(0, Quaternion(Vector3.UP, angle))
	)


func _make_arm():
	var skeleton = Skeleton3D.new()
	skeleton.add_bone("wrist")
	var wrist = BoneAttachment3D.new()
	wrist.name = "Wrist"
	wrist.bone_name = "wrist"
	skeleton.add_child(wrist)
	var bone_hand = InteractorNode.new()
	bone_hand.name = "Hand"
	wrist.add_child(bone_hand)
	skeleton.ready.connect(func(): skeleton.set_multiplayer_authority(pawn.player))
	return skeleton


func _expect_in_hand_while(turn):
	var crate = await hold_crate()
	var grip = in_palm(crate)
	var worst = 0.0
	var turner = Turner.new()
	turner.turn = turn
	pawn.add_child(turner)
	for frame in 20:
		await end_of_frame()
		worst = maxf(worst, gap(in_palm(crate), grip))
		await frames()
	expect_less(worst, 0.0001, "largest gap")
	expect_near(hand.global_rotation.y, 1.0, 0.001, "the hand's turn")
