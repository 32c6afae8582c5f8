extends "recipe_case.gd"

var spear: RigidBody3D


func before_each():
	await super()
	spear = await build(0, Vector3.UP * 0.02)
	place_box(StaticBody3D, Vector3(0, 1.5, -3), Vector3(3, 3, 0.5))


func test_a_thrown_spear_sticks_until_it_is_taken():
	await add_desktop_player(Vector3(0, 0, 1))
	await use_at(spear.global_position)
	await look_at_point(Vector3(0, 1.8, -3))
	await tap(key(KEY_F))
	await until(part("SpearNode").is_embedded)
	await settle()
	expect_less(part("SpearNode").global_position.z, -2.75, "the tip")
	await use_at(spear.to_global(Vector3.BACK * 0.7))
	expect_held(spear)
	expect(not part("SpearNode").is_embedded(), "the spear to be out")


func test_a_trap_throws_it():
	var trap = page.create("trap.gd")
	server(spear).position.y = 1.5
	trap.fire(server(spear))
	trap.free()
	await until(part("SpearNode").is_embedded)
	await settle()
	expect_less(part("SpearNode").global_position.z, -2.75, "the tip")
