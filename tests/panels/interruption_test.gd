extends "panel_case.gd"
## A press that is cut short clicks nothing, moves nothing and leaves nothing stuck.

const CAUSES := [
	"tracking",
	"headset menu",
	"pointer freed",
	"input freed",
	"hand inactive",
	"hidden",
	"disabled",
	"paused",
	"panel re-entered",
]

var cause: String


func variants():
	return combine({mode = ["offline"], cause = CAUSES})


func test_a_button():
	await aim(spot(start))
	await button(1.0)
	expect_eq(start.get_draw_mode(), BaseButton.DRAW_PRESSED, "look")
	await _interrupt()
	expect_eq([clicks.count, start.get_draw_mode()], [0, BaseButton.DRAW_NORMAL], "clicks and look")
	await _recover()
	await click(spot(start), headset.left)
	expect_eq(clicks.count, 1, "later clicks")


func test_a_slider():
	await aim(spot(volume))
	await button(1.0)
	await _interrupt()
	await _recover()
	await aim(spot(volume, 0.9), headset.left)
	expect_near(volume.value, 50.0, 1.0)


func _interrupt():
	match cause:
		"tracking":
			controller.lose()
		"headset menu":
			headset.announce(&"session_visible")
		"pointer freed":
			pointer.free()
		"input freed":
			input.free()
			await aim(PLACE + Vector3.UP)
		"hand inactive":
			right.active = false
		"hidden":
			panel.hide()
		"disabled":
			panel.enabled = false
		"paused":
			get_tree().paused = true
		"panel re-entered":
			stage.local.level.remove_child(panel)
	await button(0.0)


func _recover():
	headset.announce(&"session_focussed")
	get_tree().paused = false
	Stage.apply(panel, {visible = true, enabled = true})
	if not panel.is_inside_tree():
		stage.local.level.add_child(panel)
	await frames(2)
