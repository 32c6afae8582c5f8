extends "prompt_case.gd"
## The prompt as a thing in the world, as a headset needs it.


func before_each():
	await super()
	prompt.placement = InteractionPrompt.Placement.PLACEMENT_WORLD


func test_the_card_is_at_the_target_and_not_on_the_screen():
	var door = await add_door(AHEAD, {"interactable.position": Vector3(0.4, 0.3, 0.06)})
	var card = _seen("MeshInstance3D")[0]
	expect_eq([_words(_card_viewport()), _words()], [["E", "Use"], []])
	expect_near(card.global_position, door.interactable.global_position)
	expect_near(card.global_basis.z.normalized(), card.global_position.direction_to(EYES))
	var picture = card.material_override.albedo_texture
	expect_eq(picture.get_size(), card.mesh.size, "pixels of the quad")
	var stack = _part("Stack", _card_viewport()).get_global_rect()
	expect_near(stack.get_center().x, picture.get_width() / 2.0, 1.0)


func test_it_looks_equally_large_at_any_distance():
	prompt.pixel_size = 0.002
	prompt.render_layers = 4
	var crate = await add_crate()
	for distance in [0.5, 2.5]:
		crate.position = EYES + Vector3.FORWARD * distance
		await settle()
		var card = _seen("MeshInstance3D")[0]
		expect_near(card.scale, Vector3.ONE * 0.002 * distance, 1e-6)
		expect_eq(card.layers, 4)


func test_it_can_be_straight_above_the_eyes():
	pawn.camera.rotation.x = PI / 2.0
	await add_crate(Vector3(0, 3, 0))
	expect_near(_seen("MeshInstance3D")[0].global_basis.z.normalized(), Vector3.DOWN)


func test_hints_follow_the_held_item():
	var crate = await _carry_aside()
	await end_of_frame()
	expect("Drop" in _words(_card_viewport()), "the hint")
	expect_near(_seen("MeshInstance3D")[0].global_position, crate.global_position)


func test_nearby_targets_are_marked_in_the_world():
	hand.nearby_radius = 3.0
	var crate = await add_crate(ASIDE)
	await settle()
	expect_eq(_seen("Sprite3D").map(func(marker): return marker.global_position), [ASIDE])
	expect_eq(_seen("MeshInstance3D"), [], "cards with no focus")
	crate.free()
	await settle()
	expect_eq(_seen("Sprite3D"), [])


func test_it_hides_and_goes_back_to_the_screen():
	await add_door()
	prompt.visible = false
	await frames(2)
	expect_eq(_seen("MeshInstance3D"), [])
	prompt.visible = true
	prompt.placement = InteractionPrompt.Placement.PLACEMENT_SCREEN
	await frames(2)
	expect_eq([_words(), prompt.find_children("*", "Node3D", true, false)], [["E", "Use"], []])


func test_a_bad_pixel_size_is_refused():
	expect_error("pixel_size must be above 0")
	prompt.pixel_size = 0.0
	expect_eq(prompt.pixel_size, 0.0015)


func test_the_inspector_shows_only_the_fields_that_apply():
	expect_eq([_is_shown("pixel_size"), _is_shown("screen_position")], [true, false])
	prompt.placement = InteractionPrompt.Placement.PLACEMENT_TARGET
	expect_eq([_is_shown("pixel_size"), _is_shown("screen_position")], [false, true])


func _is_shown(field):
	var is_shown = func(entry): return entry.name == field and entry.usage & PROPERTY_USAGE_EDITOR
	return prompt.get_property_list().any(is_shown)


func _seen(type):
	var parts = prompt.find_children("*", type, true, false)
	return parts.filter(func(part): return part.is_visible_in_tree())


func _card_viewport():
	return prompt.find_children("*", "SubViewport", true, false)[0]
