extends FurnishedCase
## A copy of a target is an ordinary one, whatever was being done to the original.

const SETTINGS := [
	"freeze",
	"freeze_mode",
	"can_sleep",
	"top_level",
	"linear_damp",
	"linear_damp_mode",
	"angular_damp_mode",
	"physics_material_override",
	"physics_interpolation_mode",
]

## "duplicate", "pack" the target alone, or pack a "level" that has an instance of it.
var way: String


func variants():
	return combine({mode = ["offline", "client"], way = ["duplicate", "pack", "level"]})


func test_a_held_item_has_its_own_settings_again():
	var own = {linear_damp = 0.5}
	for profile in [{}, PHYSICS]:
		var crate = await add_crate(AHEAD, with_profile(profile).merged(own))
		var authored = _authored(own)
		expect_answer(await grab(crate), ACCEPTED)
		for original in copies(crate):
			expect_eq(SETTINGS.map((await _copy(original)).get), authored, "settings")
		server(crate).free()


func test_a_copy_keeps_what_the_game_sets_before_it_adds_it():
	var crate = server(await hold_crate())
	var saved = PackedScene.new()
	saved.pack(crate)
	var ghost = crate.duplicate() if way == "duplicate" else saved.instantiate()
	expect(not ghost.freeze, "the copy to be as authored")
	Stage.apply(ghost, {freeze = true, position = ASIDE})
	crate.add_sibling(ghost, true)
	await settle()
	expect(ghost.freeze, "the copy to stay frozen")


func test_a_scaled_item_knows_its_factor():
	var crate = await hold_crate(AHEAD, with_profile({allow_scaling = true}))
	hand.scale_held(2.0)
	await settle()
	var copy = await _copy(server(crate))
	expect_near(copy.manipulation.get_scale_factor(), 2.0, 0.001, "factor")
	expect_near(copy.get_node("Shape").scale, Vector3.ONE * 2.0)
	copy.manipulation.reset_manipulation()
	expect_near(copy.get_node("Shape").scale, Vector3.ONE)


func test_an_open_drawer_still_shuts():
	var drawer = server(await add_crate(AHEAD, with_profile(SLIDES)))
	drawer.manipulation.set_handle_value(0.2)
	await settle()
	var copy = await _copy(drawer, drawer.manipulation.profile)
	expect_near(copy.manipulation.get_handle_value(), 0.2, 0.001, "travel")
	copy.manipulation.set_handle_value(0.1)
	expect_near(copy.position, AHEAD + Vector3.BACK * 0.1)
	copy.manipulation.reset_manipulation()
	expect_near(copy.position, AHEAD)


func test_a_focused_target_has_no_highlight_and_no_view():
	var view = PackedScene.new()
	var marker = Marker3D.new()
	view.pack(marker)
	marker.free()
	configure(hand, {view_scene = view})
	place_node(InteractionHighlight, hand)
	var crate = await add_crate(ASIDE)
	var own = StandardMaterial3D.new()
	var mesh = place_node(MeshInstance3D, crate, {mesh = BoxMesh.new(), material_overlay = own})
	mesh.owner = crate if way == "pack" else crate.owner
	pawn.aim_at(ASIDE)
	await settle()
	expect(mesh.material_overlay != own and hand.get_view(crate) != null, "a highlight and a view")
	var copy = await _copy(crate)
	for copied in copy.find_children("*", "MeshInstance3D", true, false):
		expect_eq(copied.material_overlay, own, "overlay")
	expect_eq(copy.find_children("*", "Marker3D", true, false), [], "views")


func _authored(settings):
	var crate = CRATE.instantiate()
	Stage.apply(crate, settings)
	var values = SETTINGS.map(crate.get)
	crate.free()
	return values


## The copy is added to an offline machine of its own.
func _copy(original, profile = null):
	var copy = original.duplicate() if way == "duplicate" else null
	if not copy:
		var saved = PackedScene.new()
		saved.pack(original if way == "pack" else original.owner)
		var loaded = saved.instantiate()
		copy = loaded if way == "pack" else loaded.get_node(NodePath(original.name))
		if way == "level":
			copy.owner = null
			loaded.remove_child(copy)
			loaded.free()
	if profile:
		copy.manipulation.profile = profile
	var machine = Machine.create_under(stage)
	machine.level = copy
	machine.root.add_child(copy)
	stage.machines.append(machine)
	await frames(4)
	return copy
