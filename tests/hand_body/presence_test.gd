extends "hand_body_case.gd"
## The hand is there for areas that are new or that move, and for nothing else.


func variants():
	return [{mode = "offline"}]


func test_an_area_that_comes_to_a_still_hand_sees_it_on_its_layer():
	await settle()
	var area = place_solid(Area3D, ABOVE, Vector3.ONE * 0.2)
	await frames(4)
	expect_eq(area.get_overlapping_bodies(), [shown], "in a new area")
	area.position.x += 30.0
	await seconds(1.0)
	for step in 60:
		area.position.x -= 0.5
		await frames()
	await frames(3)
	expect_eq(area.get_overlapping_bodies(), [shown], "in an area that has come")
	shown.collision_layer = 2
	await frames(4)
	expect_eq(area.get_overlapping_bodies(), [], "on another layer")
	shown.collision_layer = 3
	await frames(4)
	shown.free()
	await frames(3)
	expect_eq(area.get_overlapping_bodies(), [], "once it is freed")


func test_no_ray_character_or_missile_meets_it():
	var area = place_solid(Area3D, ABOVE, Vector3.ONE * 3.0)
	configure(area, {collision_layer = 0})
	await settle()
	expect(server(shown) in server(area).get_overlapping_bodies(), "the hand to be in the area")
	var query = PhysicsRayQueryParameters3D.create(ABOVE + Vector3.UP, ABOVE + Vector3.DOWN * 0.2)
	await get_tree().physics_frame
	expect_eq(hand.get_world_3d().direct_space_state.intersect_ray(query), {}, "a ray")

	var walker = place_solid(CharacterBody3D, ABOVE + Vector3.RIGHT, Vector3.ONE * 0.2)
	await get_tree().physics_frame
	expect_eq(walker.move_and_collide(Vector3.LEFT * 2.0), null, "a character's collision")
	copies(walker).map(func(copy): copy.free())

	for speed in [2.0, 50.0]:
		var from = ABOVE + Vector3.RIGHT * speed * 0.1
		var missile = server(place_solid(RigidBody3D, from, Vector3.ONE * 0.05))
		Stage.apply(missile, {gravity_scale = 0.0, continuous_cd = true})
		missile.linear_velocity = Vector3.LEFT * speed
		await seconds(0.25)
		expect_near(missile.linear_velocity / speed, Vector3.LEFT, 0.04, "at %s m/s" % speed)
		missile.free()
