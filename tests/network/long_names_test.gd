extends FurnishedCase
## Long paths, automatic names and many options.


func test_a_dock_and_a_struck_target_may_have_a_long_path():
	var deep = stage.local.level
	for depth in 30:
		deep = place_node(Node3D, deep, {name = "AVeryLongNameForOneOfTheBranchesOfThisLevel"})
	var dock = place_node(Dock, deep, {position = ASIDE, required_group = &""})
	var part = await add_crate(ASIDE)
	await settle()
	for machine in stage.get_audience():
		expect_eq(stage.copy(dock, machine).get_occupant(), stage.copy(part, machine), "occupant")
	var wall = place_box(StaticBody3D, AHEAD + Vector3.FORWARD, Vector3(2, 2, 0.2), null, deep)
	var axe = await hold_crate(AHEAD, {size = Vector3.ONE * 0.1})
	var strikes = watch(place_node(StrikeNode, axe, {broadcast_events = true}).struck)
	await settle()
	await lead(pawn, [Vector3.FORWARD * 1.2], 18)
	await settle()
	expect_eq(strikes.all("target"), [wall], "what was struck")


func test_a_surface_with_an_automatic_name_is_warned_of_once_online():
	var crate = server(await add_crate())
	var surface = Node3D.new()
	stage.server.level.add_child(surface)
	if mode == "client":
		expect_error(surface.name, "automatic name")
	for repeat in 2:
		expect(crate.manipulation.attach_to_surface(surface), "the crate to be attached")
		await settle()


func test_every_one_of_64_options_cools_down_for_the_player():
	var make = func(number):
		var option = InteractionOption.new()
		Stage.apply(option, {id = str(number), cooldown = 100.0})
		return option
	var door = await add_door(AHEAD, {"interactable.options": range(64).map(make)})
	for number in 64:
		hand.request_interaction_with(door, str(number))
		await seconds(0.1)
	await settle()
	expect_eq(hand.get_options(), [], "options on offer")
