extends GripCase
## A near hand between two items keeps its focus until the other is clearly nearer.

const APART := Vector3(0.18, 0, 0)

var first: Prop
var second: Prop


func variants():
	return on_mounts(["tilted", "riding"], ["far"])


func before_each():
	await super()
	first = place_item(MIDDLE - APART, {}, {freeze = true})
	second = place_item(MIDDLE + APART, {}, {freeze = true})
	left = await add_near_hand(MIDDLE + Vector3(-0.03, 0, 0))


func test_noise_never_flips_it():
	var changes = watch(left.focus_changed)
	await during(1.0, func(_time): left.position = MIDDLE + noise())
	expect_eq(left.get_focused_target(), first)
	expect_figure("focus flips", changes.count, 1)


func test_it_moves_only_to_an_item_that_is_clearly_nearer():
	for step in [[0.005, first], [0.01, second], [-0.005, second], [-0.01, first]]:
		left.position.x = step[0]
		await seconds(0.1)
		expect_eq(left.get_focused_target(), step[1], "focus at %s" % step[0])


func test_a_grab_takes_what_is_focused_though_the_other_is_nearer():
	left.position.x = 0.005
	await seconds(0.1)
	expect_answer(await ask(left.request_grab), ACCEPTED)
	expect_held(first, left)


func test_it_does_not_cling_to_what_cannot_be_taken():
	left.position.x = 0.0
	server(first).manipulation.grab_enabled = false
	await settle()
	expect_eq(left.get_focused_target(), second)
