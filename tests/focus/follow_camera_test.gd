extends UseCase
## Third person: the camera only aims, and reach and sight start at the hand.

## Over the shoulder, and farther from the target than the hand reaches.
const CAMERA := Vector3(1.5, 2.2, 3)

var search: String
var camera: Camera3D


func variants():
	return combine({mode = ["offline", "client"], search = ["ray", "cone"]})


func before_each():
	await super()
	configure(hand, SEARCHES[search].merged({follow_camera = true}))
	camera = Camera3D.new()
	stage.local.level.add_child(camera)
	camera.look_at_from_position(CAMERA, AHEAD)
	camera.make_current()


func test_the_hand_turns_to_what_the_camera_points_at():
	place_switch()
	var switch = await add_switch([{use_time = HOLD}], {}, ASIDE)
	camera.look_at(ASIDE)
	await settle()
	expect_eq(hand.get_focused_target(), switch)
	expect_near(hand.global_position, EYES)
	expect_near(-hand.global_basis.z, Vector3.LEFT, 0.15)
	expect_answer(await ask(hand.request_interaction), ACCEPTED)


func test_what_only_the_camera_is_close_to_is_out_of_reach():
	var switch = await add_switch([], {}, Vector3(0, 1.5, -5))
	camera.look_at_from_position(Vector3(0.5, 1.5, -4), switch.position)
	await settle()
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(switch), InteractionSystem.REJECT_NOT_REACHABLE)


func test_what_only_the_camera_sees_is_out_of_reach():
	var switch = place_switch()
	await add_wall(Vector3(-0.2, 1.5, -0.6), {size = Vector3(0.8, 2, 0.02)})
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(switch), InteractionSystem.REJECT_NOT_REACHABLE)


func test_the_pawn_does_not_block_the_camera():
	camera.look_at_from_position(Vector3(0, 1.5, 3), AHEAD)
	var switch = await add_switch()
	expect_eq(hand.get_focused_target(), switch)


func test_what_lies_between_the_camera_and_the_pawn_is_not_aimed_at():
	var switch = place_switch()
	await add_switch([], {}, CAMERA.lerp(AHEAD, 0.3))
	expect_eq(hand.get_focused_target(), switch)


func test_an_item_can_be_taken_and_stays_steady():
	var crate = await hold_crate()
	await settle()
	var place = crate.position
	await settle()
	expect_near(crate.position, place, 0.002)
	expect_held(crate)


func test_turning_it_off_puts_the_hand_back():
	camera.look_at(ASIDE)
	await settle()
	expect_more(gap(hand.transform, Transform3D()), 0.1, "the hand's turn")
	configure(hand, {follow_camera = false})
	await settle()
	expect_near(hand.transform, Transform3D())


func test_the_hand_follows_whichever_camera_is_current():
	var ahead = place_switch()
	var aside = place_switch([], {}, ASIDE)
	camera.look_at(ASIDE)
	await settle()
	expect_eq(hand.get_focused_target(), aside)
	camera.free()
	pawn.camera.make_current()
	await settle()
	expect_eq(hand.get_focused_target(), ahead)
