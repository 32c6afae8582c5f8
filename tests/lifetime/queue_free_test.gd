extends PlayCase
## Items and components that go by [method Node.queue_free].


func test_a_held_item_says_that_its_grip_ended():
	var crate = server(await hold_crate())
	var endings = watch(crate.manipulation.grip_ended)
	crate.queue_free()
	await settle()
	expect_dropped(endings, InteractionSystem.RELEASE_TARGET_INVALID)
	expect_empty()


func test_a_component_may_be_added_before_the_one_it_replaces_goes():
	var crate = await add_crate()
	var old = copies(crate.manipulation)
	var replacement = stage.place(func(): return ManipulationNode.new(), crate)
	for component in old:
		component.queue_free()
	await settle()
	expect_answer(await grab(crate), ACCEPTED)
	expect_eq(replacement.get_hands(), [hand])
