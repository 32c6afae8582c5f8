extends "recipe_case.gd"

var gun: RigidBody3D


func before_each():
	await super()
	gun = await build()


func test_it_fires_until_it_is_empty_and_reloads():
	await add_desktop_player()
	await use_at(gun.global_position)
	expect_held(gun)
	var shown = copies(gun).map(func(copy): return watch(copy.interactable.use_shown))
	await tap(key(KEY_R))
	expect_eq(hand.get_refusal_text(), "Full", "the refusal")
	await tap(mouse_button(MOUSE_BUTTON_LEFT), 1.4)
	_expect_ammo(0)
	for shots in shown:
		expect_eq(shots.count, 12, "the shots shown")
	await tap(mouse_button(MOUSE_BUTTON_LEFT))
	expect_eq(hand.get_refusal_text(), "Empty", "the refusal")
	await tap(key(KEY_R))
	_expect_ammo(0)
	await seconds(0.8)
	_expect_ammo(12)


func test_a_shot_pushes_what_is_under_the_crosshair():
	await add_desktop_player()
	await use_at(gun.global_position)
	var crate = await add_crate(Vector3(2, 1.6, -8))
	await look_at_point(crate.global_position)
	await tap(mouse_button(MOUSE_BUTTON_LEFT))
	expect_less(server(crate).linear_velocity.z, -0.5, "the crate's velocity")
	_expect_ammo(11)


func test_a_vr_shot_follows_the_barrel():
	await add_vr_player()
	await reach(right, gun.global_position)
	await squeeze(right)
	await reach(right, Vector3(0.2, 1.3, 0.2))
	expect_held(gun)
	var ahead = -gun.muzzle.global_basis.z
	var crate = await add_crate(gun.muzzle.global_position + ahead)
	await squeeze(right, 1.0, &"trigger")
	expect_more(server(crate).linear_velocity.dot(ahead), 0.5, "the crate's velocity")


func _expect_ammo(count):
	for copy in copies(gun):
		expect_eq(copy.interactable.get_shared_value(&"ammo"), count, "the ammunition")
