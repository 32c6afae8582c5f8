extends "xr_case.gd"
## The grip takes and lets go, and the trigger uses.

const GRAB := InteractionSystem.ACTION_GRAB
const RELEASE := InteractionSystem.ACTION_RELEASE
const INTERACT := InteractionSystem.ACTION_INTERACT


class Extended:
	extends InteractionXRInput

	func _notification(_what):
		pass

	func _enter_tree():
		pass

	func _ready():
		set_process(false)
		set_physics_process(false)

	func _process(_delta):
		pass


func test_a_trembling_grip_takes_once_and_lets_go_once():
	var ball = await add_ball()
	await squeeze(0.6)
	expect_requests([])
	await _tremble(0.6, 0.7)
	expect_held(ball, right)
	await _tremble(0.4, 0.9)
	expect_requests([GRAB])
	expect_near(input.get_grip(), 0.9)
	await _tremble(0.3, 0.6)
	expect_requests([RELEASE])
	expect_free(ball)


func test_a_toggled_grip_lets_go_at_the_second_squeeze():
	input.hold_to_carry = false
	var ball = await hold_ball()
	await squeeze(0.0)
	expect_held(ball, right)
	await swing(Vector3.UP)
	await squeeze()
	expect_near(endings.last("linear"), Vector3.UP, 0.05, "throw")
	await squeeze(0.0)
	expect_requests([RELEASE])
	expect_empty(right)


func test_a_grip_that_is_already_closed_takes_nothing_that_it_meets():
	var ball = await add_ball(RIGHT_REST + Vector3.UP * 0.4)
	await squeeze()
	controller.move(ball.position)
	await settle()
	await squeeze(0.0)
	expect_eq(answers.all("accepted"), [false], "answers")
	expect_free(ball)


func test_a_squeeze_shorter_than_the_round_trip_leaves_nothing_in_the_hand():
	var ball = await add_ball()
	controller.grip(1.0)
	await frames()
	await squeeze(0.0)
	expect_requests([GRAB, RELEASE])
	expect_free(ball)


func test_a_squeeze_before_the_release_is_answered_takes_the_item_again():
	var ball = await hold_ball()
	controller.grip(0.0)
	await frames()
	await squeeze()
	expect_requests([RELEASE, GRAB])
	expect_held(ball, right)


func test_the_trigger_uses_the_held_item_once_for_each_pull():
	var ball = await hold_ball()
	var uses = watch(server(ball).manipulation.used)
	for value in [0.7, 0.5, 1.0, 0.0, 1.0]:
		await pull_trigger(value)
	expect_eq(uses.all("hand"), [server(right), server(right)], "uses")
	expect_held(ball, right)


func test_the_trigger_holds_a_use_until_it_comes_up():
	configure(right, {use_time = 0.5})
	var door = await add_door(RIGHT_REST + Vector3.FORWARD * 0.1, {size = SMALL})
	var uses = watch(server(door).interactable.interacted)
	await pull_trigger()
	expect_eq(right.get_use_phase(), InteractionSystem.PHASE_HOLDING, "phase")
	await pull_trigger(0.0)
	expect_answer(answers.last("reason"), InteractionSystem.REJECT_CANCELLED)
	await pull_trigger()
	await seconds(0.5)
	expect_eq(uses.count, 1, "uses")
	expect_requests([INTERACT, INTERACT])


func test_each_controller_works_its_own_hand():
	var bar = await add_item(MIDDLE + Vector3.BACK * 0.2, {}, {size = Vector3(0.9, 0.1, 0.1)})
	await squeeze(1.0, headset.left)
	await squeeze()
	expect_hands(bar, [left, right])
	await squeeze(0.0, headset.left)
	expect_hands(bar, [right])


func test_a_bare_hands_fist_takes_and_throws():
	var ball = await add_ball()
	for fist in [0.0, 1.0]:
		controller.show_fingers(fist)
		await settle()
	expect_held(ball, right)
	await swing(Vector3.UP * 2.0)
	controller.show_fingers()
	await settle()
	expect_near(endings.last("linear"), Vector3.UP * 2.0, 0.1, "throw")


func test_another_action_or_a_plain_button_can_be_the_grip():
	input.grip_action = &"ax_button"
	var ball = await add_ball()
	await squeeze()
	expect_requests([])
	controller.tracker.set_input(&"ax_button", true)
	await settle()
	expect_held(ball, right)


func test_another_players_hand_ignores_this_machines_controller():
	configure(right, {controller_peer = 77})
	var ball = await add_ball()
	controller.trigger(1.0)
	await squeeze()
	input.pulse(1.0, 0.1)
	expect_requests([])
	expect_free(ball)
	expect_eq([input.get_grip(), input.get_trigger()], [0.0, 0.0], "readings")
	expect_eq(controller.pulses, [], "pulses")


func test_removing_the_input_drops_the_item_and_frees_the_hand():
	await hold_ball()
	await swing(Vector3.UP * 2.0)
	controller.lose()
	await frames(2)
	input.free()
	await settle()
	expect_dropped(endings, InteractionSystem.RELEASE_CANCELLED)
	expect(right.has_valid_tracking(), "the hand to be usable from a script")


func test_a_script_that_overrides_every_callback_still_works():
	input.free()
	right.add_child(Extended.new())
	await hold_ball()


func _tremble(low, high):
	for frame in 6:
		controller.grip(high if frame % 2 else low)
		await frames()
	await settle()
