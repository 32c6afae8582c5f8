extends "prompt_case.gd"
## What a prompt says of handles, heavy and shared items, and ragdolls.

const PROFILES := "res://addons/interaction_system/profiles/%s.tres"
const ON_FLOOR := Vector3(0, 0.15, -1.5)


func variants():
	return combine({mode = ["offline", "client"]})


func before_each():
	await super()
	if mode == "client":
		Stage.apply(stage.local.wire, {lag = 0.075, jitter = 0.03, loss = 0.05})


func test_what_cannot_fly_offers_no_throw():
	var wheel = "[E] Let go\n[Wheel] "
	var cases = [
		[_stock("door"), wheel + "Turn"],
		[_stock("drawer"), wheel + "Slide"],
		[with_profile({allow_throw = false}), "[E] Drop"],
		[with_profile({simulate_on_release = false}), "[E] Drop"],
	]
	for case in cases:
		var item = await hold_crate(AHEAD, case[0])
		expect_eq(prompt.get_text(), case[1])
		for copy in copies(item):
			copy.free()


func test_a_heavy_item_says_whether_help_would_lift_it():
	var crate = await _add_heavy(with_profile(FurnishedCase.PHYSICS), 60.0)
	expect_eq(prompt.get_text(), "[E] Take (Too heavy to lift)")
	var cases = [
		["heavy_object", 60.0, "[E] Take (Too heavy: needs more hands)"],
		["heavy_object", 200.0, "[E] Take (Too heavy to lift)"],
		["heavy_object", 40.0, "[E] Take"],
		["upright_object", 200.0, "[E] Take"],
	]
	for case in cases:
		configure(crate, _stock(case[0]).merged({mass = case[1]}))
		await seconds(0.6)
		expect_eq(prompt.get_text(), case[2])


func test_players_are_offered_to_join_until_it_is_light_enough():
	var crate = await _add_heavy(_stock("heavy_object"), 100.0)
	var first = await add_rival()
	var second = await add_rival()
	for helper in [first, second]:
		helper.find_pawn().aim_at(ON_FLOOR)
	await settle()
	expect_answer(await grab(crate, first), ACCEPTED)
	pawn.aim_at(crate.global_position)
	await settle()
	expect_eq(prompt.get_text(), "[E] Help carry (Too heavy: needs more hands)")
	await _tap(_key(KEY_E))
	await until(func(): return hand.get_held_target() == crate)
	await frames(2)
	expect_eq(prompt.get_text(), "[E] Let go\nToo heavy: needs more hands")
	expect("Too heavy: needs more hands" in _words(), "the remark to be drawn")
	expect_answer(await grab(crate, second), ACCEPTED)
	await settle()
	expect_eq(prompt.get_text(), "[E] Let go")
	await _tap(_key(KEY_E))
	await until(func(): return prompt.get_text() == "[E] Help carry")


func test_a_ragdoll_is_highlighted_and_prompted_where_it_lies():
	stage.place(func(): return InteractionHighlight.new(), hand)
	prompt.placement = InteractionPrompt.Placement.PLACEMENT_TARGET
	var ragdoll = await add(preload("ragdoll.tscn"), AHEAD)
	var simulator = ragdoll.get_node("Skeleton/Simulator")
	server(simulator).physical_bones_start_simulation()
	await seconds(1.2)
	var chest = simulator.get_node("Chest")
	expect_less(chest.global_position.y, 0.3, "the height of the chest")
	pawn.aim_at(chest.global_position)
	await settle()
	expect_eq(prompt.get_text(), "[E] Take")
	var meshes = ["Skeleton/Skin", "Coat", "Bystander"].map(ragdoll.get_node)
	expect_eq(meshes.map(func(mesh): return mesh.material_overlay != null), [true, true, false])
	var card = _part("Stack").get_global_rect()
	var point = pawn.camera.unproject_position(chest.global_position)
	expect_near(card.get_center().x, point.x, 2.0, "the card's middle")
	expect(card.position.y > point.y and card.position.y < point.y + 80, "the card under the bone")
	await _tap(_key(KEY_E))
	await until(func(): return prompt.get_text() == "[E] Drop\n[F] Throw")


func _stock(profile):
	return {"manipulation.profile": load(PROFILES % profile)}


func _add_heavy(settings, mass):
	pawn.aim_at(ON_FLOOR)
	return await add_crate(ON_FLOOR, settings.merged({mass = mass, gravity_scale = 1.0}))
