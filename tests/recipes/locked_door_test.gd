extends "recipe_case.gd"

const PANEL := Vector3(0.5, 1.2, 0)


func before_each():
	await super()
	await build()
	await add_desktop_player(Vector3(0.5, 0, 1.5))


func test_it_opens_only_with_the_key():
	await use_at(PANEL)
	expect("You need the key" in hand.get_node("InteractionPrompt").get_text(), "the refusal")
	_expect_door(&"locked", 0.0)
	await use_at(part("Key").global_position)
	await use_at(PANEL)
	_expect_door(&"closed", 0.0)
	await use_at(PANEL)
	await seconds(0.4)
	_expect_door(&"open", PI / 2.0)
	await use_at(Vector3(0, 1.2, -0.5))
	await seconds(0.4)
	_expect_door(&"closed", 0.0)
	expect_held(part("Key"))


func _expect_door(state, angle):
	for door in copies(part("Door")):
		expect_eq(door.interactable.state, state, "the state")
		expect_near(door.rotation.y, angle, 0.01, "the angle")
