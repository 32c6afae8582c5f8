extends "recipe_case.gd"

const FIRST_PERSON := 0
const THIRD_PERSON := 1
const TRAILED := 2

var camera: Camera3D


func test_a_first_person_player_takes_and_throws():
	await _play(FIRST_PERSON)
	await _expect_taken_and_thrown(await add_crate(Vector3(0.5, 1.2, -0.5)))


func test_a_third_person_player_aims_with_the_camera():
	await _play(THIRD_PERSON)
	var far = await add_crate(Vector3(-3.5, 1.5, 3))
	camera.look_at(far.global_position)
	await settle()
	expect_eq(hand.get_focused_target(), null, "the focus out of the character's reach")
	await _expect_taken_and_thrown(await add_crate(Vector3(1, 1.2, -0.5)))


func test_a_player_who_cannot_aim_takes_what_it_faces_with_a_wall_before_the_camera():
	await _play(TRAILED)
	place_box(StaticBody3D, Vector3(0, 3, 4), Vector3(6, 6, 0.2))
	var crate = await add_crate(Vector3(0.7, 0.6, 0.2))
	await settle()
	await tap(key(KEY_E))
	expect_held(crate)


func _play(tree):
	var body = await build(tree)
	var controller = stage.local.id
	stage.call_on(body, func(copy): copy.set_multiplayer_authority(controller))
	hand = part("InteractorNode")
	camera = part("Camera3D")
	camera.make_current()
	expect_eq(hand.find_pawn(), body, "the pawn")


func _expect_taken_and_thrown(crate):
	camera.look_at(crate.global_position)
	await settle()
	expect_eq(part("InteractionPrompt").get_text(), "[E] Take", "the prompt")
	await tap(key(KEY_E))
	expect_held(crate)
	await tap(key(KEY_F))
	expect_free(crate)
	expect_less(server(crate).linear_velocity.z, -3.0, "the throw")
