extends PlayCase
## An item lies 5 cm inside a corner of 2 cm walls, which run from the corner along +X and -Z.

const CORNER := Vector3(0, 1.5, -4)
const ITEM := CORNER + Vector3(0.12, 0, -0.12)
const DIRECTIONS := 36
const SEARCHES := {
	ray = {},
	sphere = {trace_radius = 0.2},
	near = {search_mode = InteractorNode.SEARCH_NEAR, near_radius = 0.3},
}

var search: String
var item: Prop


func variants():
	return combine({mode = ["offline", "client"], search = SEARCHES.keys()})


func before_each():
	await super()
	configure(hand, SEARCHES[search])
	await add_wall(CORNER + Vector3(1, 0, -0.01), {size = Vector3(2, 3, 0.02)})
	await add_wall(CORNER + Vector3(0.01, 0, -1), {size = Vector3(0.02, 3, 2)})
	item = await add_crate(ITEM, {size = Vector3.ONE * 0.1})


func test_it_cannot_be_taken_from_any_direction_outside():
	var focus = watch(hand.focus_changed)
	var answers = watch(hand.action_completed)
	for step in DIRECTIONS:
		_approach_from(lerpf(20.0, 250.0, step / (DIRECTIONS - 1.0)), 0.06)
		await frames(4)
		hand.request_grab_target(item)
		await hand.action_completed
	expect_eq(focus.count, 0, "focus changes")
	expect_eq(answers.all("reason").count(InteractionSystem.REJECT_NOT_REACHABLE), DIRECTIONS)
	expect_free(item)


func test_it_can_be_taken_from_inside():
	_approach_from(315.0, 0.35)
	await settle()
	expect_answer(await grab(item), ACCEPTED)


func test_a_hand_pushed_through_the_wall_cannot_take_it():
	_approach_from(90.0, 0.06)
	hand.global_position = ITEM + Vector3(0.1, 0, 0)
	hand.look_at(ITEM)
	await settle()
	expect_answer(await grab(item), InteractionSystem.REJECT_INVALID_POSE)


## Stands at that many degrees from +X towards +Z. A near hand reaches to [param reach] metres from
## the corner.
func _approach_from(degrees, reach):
	var direction = Vector3.RIGHT.rotated(Vector3.DOWN, deg_to_rad(degrees))
	pawn.position = CORNER + direction * 1.2 - EYES
	pawn.aim_at(ITEM)
	if search == "near":
		hand.global_position = CORNER + direction * reach
