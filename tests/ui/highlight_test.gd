extends PlayCase
## The overlay on the focused target.

var highlight: InteractionHighlight


func before_each():
	await super()
	highlight = stage.place(func(): return InteractionHighlight.new(), hand)


func test_only_the_targets_own_meshes_are_covered_and_only_here():
	var door = await add_door(ASIDE)
	var mesh = _add_part(MeshInstance3D, _add_part(Node3D, door))
	var csg = _add_part(CSGBox3D, door)
	var text = _add_part(Label3D, door)
	var nested = _add_part(MeshInstance3D, stage.place(CRATE, door, {position = Vector3.UP * 3}))
	await _look_at(ASIDE)
	expect_eq([mesh, csg, text, nested].map(_is_covered), [true, true, false, false])
	expect_eq(copies(mesh).filter(_is_covered), [mesh])


func test_a_sweep_moves_it_in_one_update():
	var meshes = [await _add_box(AHEAD), await _add_box(ASIDE)]
	for index in [1, 0]:
		pawn.aim_at(meshes[index].global_position)
		await until(func(): return _is_covered(meshes[index]))
		expect_eq(meshes.filter(_is_covered), [meshes[index]])


func test_a_held_item_is_not_highlighted():
	var mesh = await _add_box(ASIDE)
	await _look_at(ASIDE)
	await grab(mesh.get_parent())
	expect_eq(mesh.material_overlay, null)


func test_the_last_hand_restores_the_games_overlay():
	var mesh = await _add_box(ASIDE)
	var original = StandardMaterial3D.new()
	mesh.material_overlay = original
	var second = InteractionHighlight.new()
	second.material = StandardMaterial3D.new()
	await _look_at(ASIDE)
	(await add_near_hand(ASIDE + Vector3.RIGHT * 0.2)).add_child(second)
	await _look_at(AHEAD)
	expect_eq(mesh.material_overlay, second.material)
	second.free()
	expect_eq(mesh.material_overlay, original)


func test_an_overlay_that_the_game_sets_meanwhile_stays():
	var mesh = await _add_box(ASIDE)
	await _look_at(ASIDE)
	var flash = StandardMaterial3D.new()
	mesh.material_overlay = flash
	for point in [AHEAD, ASIDE, AHEAD]:
		await _look_at(point)
		expect_eq(mesh.material_overlay == flash, point == AHEAD, "the game's overlay is shown")


func test_it_survives_a_freed_target_and_can_be_turned_off():
	var first = await _add_box(ASIDE)
	var second = await _add_box(ASIDE + Vector3.LEFT)
	await _look_at(ASIDE)
	for copy in copies(first.get_parent()):
		copy.free()
	await settle()
	expect(_is_covered(second), "the next target to be covered")
	highlight.enabled = false
	expect_eq(second.material_overlay, null)


func _add_box(at):
	return _add_part(MeshInstance3D, await add_crate(at))


func _add_part(type, parent):
	return stage.place(func(): return type.new(), parent)


func _look_at(point):
	pawn.aim_at(point)
	await settle()


func _is_covered(mesh):
	return mesh.material_overlay != null
