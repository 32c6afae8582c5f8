extends "player_case.gd"
## The hint, the hand and the pointer rest while nothing changes, and notice when something does.

const SMALL := Vector3.ONE * 0.1

var hint: Label3D
var option := InteractionOption.new()


func variants():
	return combine({mode = ["offline", "client"]})


func before_each():
	await super()
	hint = hand.get_node("Hint")
	option.text = "Open"


func test_the_hint_follows_the_options_text_and_the_locale_and_goes_with_the_focus():
	var door = await _add_door()
	door.interactable.options[0].text = "Shut"
	await settle()
	expect_eq(hint.text, "Shut")
	var french = Translation.new()
	french.locale = "fr"
	french.add_message("Shut", "Fermer")
	var locale = TranslationServer.get_locale()
	TranslationServer.add_translation(french)
	TranslationServer.set_locale("fr")
	await frames(2)
	expect_eq(hint.text, "Fermer")
	TranslationServer.remove_translation(french)
	TranslationServer.set_locale(locale)
	right.invalidate_pose(&"default")
	await settle()
	expect_eq([hint.text, hint.is_processing()], ["", false])


func test_the_hint_counts_a_hold_and_names_the_option_again():
	option.use_time = 2.0
	await _add_door()
	right.set_input(&"trigger", 1.0)
	await seconds(1.0)
	expect_near(hint.text.trim_prefix("Open").to_int(), 50, 5)
	right.set_input(&"trigger", 0.0)
	await settle()
	expect_eq(hint.text, "Open")


func test_a_refusal_gives_way_to_the_option():
	await grab(await _add_door())
	expect(hint.modulate != Color.WHITE, "the colour of a refusal")
	await seconds(2.6)
	expect_eq([hint.text, hint.modulate], ["Open", Color.WHITE])


func test_the_hint_stays_above_a_hand_that_rolls():
	await _add_door()
	move(right, RIGHT, Vector3(0, 0, 1))
	await frames(2)
	expect_near(hint.global_position, hand.global_position + Vector3.UP * 0.09)


func test_the_hand_follows_a_new_palm_offset():
	hand.palm_offset = Transform3D(Basis(Vector3.UP, 0.3), Vector3(0, 0.02, 0.05))
	await frames(2)
	expect_near(hand.get_node("Model").global_transform, hand.get_grip_transform())


func test_a_panel_that_is_added_later_is_pointed_at():
	var panel = stage.place(func(): return InteractionPanel.new(), stage.local.level)
	panel.position = RIGHT + Vector3.FORWARD
	await frames(3)
	var pointer = InteractionPointer.find_on(hand)
	expect_eq(pointer.get_panel(), panel)
	var beam = pointer.get_node("Beam")
	expect(beam.visible, "a beam")
	pointer.color = Color.RED
	await frames(2)
	expect_eq(beam.get_node("Dot").material_override.albedo_color, Color.RED)
	panel.free()
	await frames(2)
	expect(not beam.visible, "no beam")


func _add_door():
	var options: Array[InteractionOption] = [option]
	var settings = {"size": SMALL, "interactable.options": options}
	return await add_door(RIGHT + Vector3.FORWARD * 0.1, settings)
