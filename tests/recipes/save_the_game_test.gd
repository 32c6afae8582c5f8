extends "recipe_case.gd"

const SHELF := Vector3(2, 1, -1)

# Both physics engines run at once, with one user folder.
var path := "user://recipe_%d.json" % OS.get_process_id()


func after_each():
	DirAccess.remove_absolute(path)
	super()


func test_a_quick_load_and_the_next_start_have_what_was_saved():
	page.substitutions["user://level.json"] = path
	await build()
	await play_as(part("Player"))
	var level = part("Level")
	var torch = server(part("Torch"))
	await use_at(part("Pistol").global_position)
	await tap(mouse_button(MOUSE_BUTTON_LEFT))
	torch.freeze = true
	torch.global_position = SHELF
	torch.get_node("InteractableNode").state = &"on"
	await frames(2)
	for copy in copies(level):
		copy.notification(NOTIFICATION_WM_CLOSE_REQUEST)
	await tap(mouse_button(MOUSE_BUTTON_LEFT))
	await tap(key(KEY_F))
	server(level).load_game()
	await settle()
	_expect_saved(level)
	var level_path = stage.local.level.get_path_to(level)
	stage.reload()
	await settle()
	_expect_saved(stage.local.level.get_node(level_path))


func _expect_saved(level):
	expect_held(level.get_node("Pistol"), level.get_node("Player").hand)
	expect_everywhere_at(level.get_node("Torch"), SHELF, 0.01)
	for copy in copies(level):
		expect_eq(copy.get_node("Pistol/InteractableNode").get_shared_value(&"ammo"), 29, "ammo")
		expect_eq(copy.get_node("Torch/InteractableNode").state, &"on", "the flashlight")
