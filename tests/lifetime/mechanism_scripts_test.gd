extends DockCase
## A game's script on a dock or a grab target takes nothing away from it.

const Compiled := preload("compiled.gd")
const CALLBACKS: Array[String] = [
	"_enter_tree()", "_ready()", "_process(_delta)", "_physics_process(_delta)", "_exit_tree()"
]


func variants():
	return [{mode = "offline"}]


func test_a_dock_that_overrides_every_lifecycle_callback_works():
	var dock = add_dock({script = _overriding("Dock")})
	var hovers = watch(dock.hover_changed)
	var part = await add_part(AHEAD + AWAY)
	await put_down(AHEAD + NEAR, await take(part))
	server(dock).locked = true
	await join_late()
	await expect_docked(part, dock)
	expect(dock.locked, "the lock to be replicated")
	expect_eq(hovers.all("target"), [part, null])
	expect_eq(dock.called.size(), 4, "callbacks that ran")
	for copy in copies(dock):
		copy.free()
	await settle()
	expect_free(part)


func test_a_grab_target_that_overrides_every_lifecycle_callback_works():
	var ladder = stage.place(WALL, base)
	var rung = stage.place(func(): return _overriding("GrabTargetNode").new(), ladder)
	await settle()
	expect_answer(await grab(ladder), ACCEPTED)
	expect_everywhere(rung, &"get_hand_count", 1)
	expect_eq(rung.called.size(), 4, "callbacks that ran")
	for copy in copies(rung):
		copy.free()
	await settle()
	expect_empty()


func test_turning_a_docks_processing_off_changes_nothing():
	var dock = add_dock()
	for copy in copies(dock):
		copy.set_process(false)
		copy.set_physics_process(false)
	await expect_docked(await add_part(AHEAD + NEAR), dock)


func test_a_dock_that_comes_back_later_works():
	var dock = add_dock()
	var part = await add_part(AHEAD)
	var docks = copies(dock)
	var bases = copies(base)
	for index in docks.size():
		bases[index].remove_child(docks[index])
	await settle()
	expect_free(part)
	for index in docks.size():
		bases[index].add_child(docks[index])
	await put_down(AHEAD + NEAR, await take(part))
	await expect_docked(part, dock)


func test_a_reloaded_level_seats_the_initial_occupant_again():
	var rack = await add_rack()
	var path = rack.get_path()
	await put_down(AHEAD + AWAY, await take(rack.part))
	stage.reload()
	await seconds(0.5)
	await expect_docked(get_node(path).part, get_node(path).dock)


func test_nodes_that_never_enter_the_tree_answer_their_getters():
	var rack = RACK.instantiate()
	var rung = GrabTargetNode.new()
	var manipulation = rack.part.manipulation
	expect_eq(rack.dock.get_occupant(), null)
	expect_eq([rung.get_hands(), rung.get_hand_count()], [[], 0])
	expect_eq([manipulation.is_attached(), manipulation.is_externally_driven()], [false, false])
	expect_eq(manipulation.get_handle_value(), 0.0)
	rack.part.free()
	expect_eq(rack.dock.initial_occupant, null)
	rack.free()
	rung.free()


func _overriding(type):
	if type not in Compiled.scripts:
		var script = GDScript.new()
		script.source_code = "extends %s\nvar called = {}\n" % type
		for callback in CALLBACKS:
			script.source_code += "func %s: called['%s'] = true\n" % [callback, callback]
		script.reload()
		Compiled.scripts[type] = script
	return Compiled.scripts[type]
