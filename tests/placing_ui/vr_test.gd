extends "../xr/xr_case.gd"
## Placing with a near hand, and what its prompt says of weight.

const TABLE_TOP := 1.0

var placement: InteractionPlacement
var prompt: InteractionPrompt


func variants():
	return combine({mode = ["offline", "client"]})


func before_each():
	await super()
	var settings = {angle_step = PI / 2}
	placement = stage.place(func(): return InteractionPlacement.new(), right, settings)
	prompt = stage.place(func(): return InteractionPrompt.new(), right)
	var table = {position = Vector3(0, TABLE_TOP - 0.05, -0.8), size = Vector3(4, 0.1, 1)}
	stage.place(WALL, stage.local.level, table)


func test_a_gentle_release_stands_the_item_below_the_hand_as_the_wrist_has_turned_it():
	var ball = await hold_ball()
	controller.move(Transform3D(Basis.from_euler(Vector3(0.3, 1.4, 0)), RIGHT_REST))
	await settle()
	var wanted = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(0.4, TABLE_TOP + 0.05, -0.6))
	expect_near(placement.get_ghost_transform(), wanted)
	expect_eq(prompt.get_text(), "[Grip] Release to place")
	await squeeze(0.0)
	await settle()
	expect_requests([InteractionSystem.ACTION_PLACE])
	expect_everywhere_at(ball, wanted, 0.001)
	controller.move(wanted.origin + Vector3.UP * 0.06)
	await settle()
	await squeeze()
	expect_held(ball, right)


func test_a_throw_over_a_table_is_still_a_throw():
	await hold_ball()
	await swing(Vector3.LEFT * 3.0)
	expect(placement.is_ghost_valid(), "a green ghost")
	await squeeze(0.0)
	expect_requests([InteractionSystem.ACTION_RELEASE])
	expect_more(endings.last("linear").length(), 2.0)


func test_one_hand_is_told_that_two_would_lift_it():
	var at = Vector3(0.4, TABLE_TOP + 0.05, -0.6)
	controller.move(at + Vector3.UP * 0.08)
	await add_ball(at, FurnishedCase.PHYSICS, {mass = 60.0, gravity_scale = 1.0})
	expect_eq(prompt.get_text(), "[Grip] Take (Too heavy for one hand)")
	await squeeze()
	expect_eq(prompt.get_text(), "[Grip] Release to let go\nToo heavy for one hand")
	expect(not placement.has_ghost(), "no ghost")
	await _add_left_hand(at + Vector3.LEFT * 0.08)
	expect_eq(prompt.get_text(), "[Grip] Release to place")


func _add_left_hand(at):
	headset.left.move(at + Vector3.UP * 0.03)
	await settle()
	await squeeze(1.0, headset.left)
