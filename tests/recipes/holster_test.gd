extends "recipe_case.gd"


func test_the_pistol_is_drawn_and_comes_back():
	await play_as(await build())
	var pistol = part("Pistol")
	var holster = part("Holster")
	await settle()
	expect_eq(holster.get_occupant(), pistol, "the first occupant")
	expect_near(-pistol.global_basis.z, Vector3.DOWN, 0.01, "the barrel")
	await reach(right, pistol.global_position, 0.0)
	await squeeze(right)
	expect_held(pistol)
	await reach(right, Vector3(0.2, 1.4, -0.6))
	await squeeze(right, 0.0)
	player.teleport_to(Transform3D(Basis(), Vector3(2, 0, 0)))
	await seconds(0.6)
	for copy in copies(holster):
		expect(copy.get_occupant() != null, "the pistol to be back on every machine")
	expect_near(pistol.global_position, holster.global_position, 0.01, "the pistol")
