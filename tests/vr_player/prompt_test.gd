extends "player_case.gd"
## An [InteractionPrompt] under a VR hand.

var prompt: InteractionPrompt


func variants():
	return [{mode = "offline"}]


func before_each():
	await super()
	var in_world = {placement = InteractionPrompt.Placement.PLACEMENT_WORLD}
	prompt = stage.place(func(): return InteractionPrompt.new(), hand, in_world)


func test_it_names_the_grip_for_taking_and_letting_go():
	var crate = await add_crate(RIGHT)
	crate.set_meta(&"interaction_use_text", "Shake")
	expect_eq(prompt.get_text(), "[Grip] Take")
	right.set_input(&"grip", 1.0)
	await settle()
	expect_eq(hand.get_held_target(), crate)
	expect_eq(prompt.get_text(), "[Grip] Release to let go\n[Trigger] Shake")


func test_it_names_the_trigger_for_the_first_option():
	var gadget = await add_gadget(RIGHT)
	var uses = watch(gadget.interactable.interacted)
	expect_eq(prompt.get_text(), "[Trigger] Use\n[Grip] Take")
	right.set_input(&"trigger", 1.0)
	await settle()
	expect_eq(uses.calls.size(), 1, "uses")
