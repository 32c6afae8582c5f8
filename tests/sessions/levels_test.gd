extends SessionCase
## Machines that stay connected while they load their levels at different times.


func before_each():
	await super()
	for machine in stage.machines:
		enter_menu(machine)


func test_a_client_that_loads_seconds_late_sees_the_present():
	enter_arena(stage.server)
	await settle()
	find("Door", stage.server).interactable.state = &"open"
	find("Crate", stage.server).position = Vector3(1, 1.5, -1)
	find("Spare", stage.server).free()
	await seconds(3.0)
	find("Door", stage.server).interactable.state = &"broken"
	await seconds(2.0)
	enter_arena(stage.local)
	var changes = watch(find("Door").interactable.state_changed)
	await settle()
	expect_eq(changes.all("state"), [&"broken"])
	expect_eq(find("Spare"), null, "the freed crate")
	expect_everywhere_at(find("Crate"), Vector3(1, 1.5, -1))
	await expect_playable(find("Crate"))


func test_a_client_that_loads_before_the_server_can_play_once_that_has():
	enter_arena(stage.local)
	await seconds(2.0)
	enter_arena(stage.server)
	await expect_playable(find("Crate"))


func test_the_server_changes_level_first():
	await _change_level(stage.server, stage.local, "Cellar")


func test_the_client_changes_level_first():
	await _change_level(stage.local, stage.server, "Cellar")


func test_the_server_changes_first_to_a_level_with_the_same_paths():
	await _change_level(stage.server, stage.local, "Arena")


func test_the_client_changes_first_to_a_level_with_the_same_paths():
	await _change_level(stage.local, stage.server, "Arena")


func test_a_request_that_crosses_a_change_of_level_is_refused_once():
	for machine in stage.machines:
		enter_arena(machine)
	await settle()
	var answers = watch(hand.action_completed)
	hand.request_grab()
	enter_arena(stage.server, "Cellar")
	await seconds(0.5)
	expect_eq(answers.all("accepted"), [false], "answers")
	expect(not InteractionSystem.is_claimed(find("Crate", stage.server)), "no claim")
	expect(not hand.has_requested_grip(), "no requested grip")


## Nothing that happened in the old level may show in the new one.
func _change_level(early, late, title):
	for machine in stage.machines:
		enter_arena(machine)
	await settle()
	find("Door", stage.server).interactable.state = &"open"
	expect_answer(await grab(find("Crate")), ACCEPTED)
	var place = Vector3(1, 1.5, -1)
	enter_arena(early, title, place)
	await seconds(1.0)
	enter_arena(late, title, place)
	await seconds(0.5)
	expect_empty()
	expect_eq(find("Door").interactable.state, &"")
	expect_everywhere_at(find("Crate"), place)
	expect_everywhere_at(find("Spare"), FAR)
	await expect_playable(find("Crate"))
