extends PhysicalCase
## A player who walks into loose things.

const AT := Vector3(0, 0.3, -1.0)
const BOX := Vector3(1, 0.6, 0.6)


func test_a_light_box_is_walked_nearly_as_far_as_the_player_would_go():
	var box = place_load(AT, BOX, 2)
	await seconds(1.0)
	await walk("forward", 2.0)
	await seconds(2.5)
	# Unhindered, the player would push it this far. Offline it goes no farther than that and a slide.
	var most = 2.0 * player.walk_speed - 0.4
	var gone = AT.z - server(box).position.z
	expect_figure("short of an unhindered walk", 1.0 - gone / most, 0.2)
	expect_less(gone, most + 1.5, "the way gone")
	expect_more(player.position.z, server(box).position.z + 0.55, "the player's place")
	expect_everywhere_at(box, server(box).global_transform)


func test_a_player_who_accelerates_pushes_too():
	var box = place_load(AT, BOX, 5)
	await seconds(1.0)
	player.set_physics_process_internal(false)
	var step = func(_time):
		player.velocity.y -= 9.8 * TICK
		player.velocity.z = move_toward(player.velocity.z, -3.5, 14.0 * TICK)
		player.move_and_slide()
	await during(3.0, step)
	await seconds(1.0)
	expect_more(AT.z - server(box).position.z, 1.0, "the way gone")


func test_500_kg_do_not_move():
	var safe = place_load(AT, BOX, 500)
	await seconds(1.0)
	await walk("forward", 2.0)
	await seconds(1.5)
	expect_everywhere_at(safe, server(safe).global_transform)
	expect_figure("moved, m", absf(server(safe).position.z - AT.z), 0.002)
	expect_more(player.position.z, -0.41, "the player's place")


func test_a_box_against_a_wall_stops_the_player():
	place_box(StaticBody3D, Vector3(0, 1, -2.35), Vector3(6, 2, 0.1))
	var box = place_load(AT, BOX, 2)
	await seconds(1.0)
	var nearest = []
	await walk("forward", 1.5, func(_time): nearest.append(box.position.z))
	expect_more(nearest.min(), -2.03, "the box, as it is seen")
	expect_near(player.position.z, -1.4, 0.05, "the player's place")


func test_with_no_force_nothing_moves():
	configure(player.get_node("InteractionPusher"), {push_force = 0.0})
	var box = place_load(AT, BOX, 20)
	await seconds(1.0)
	await walk("forward", 1.0)
	expect_near(box.position.z, AT.z, 0.02)


func test_a_modified_client_pushes_no_harder_and_nothing_out_of_its_reach():
	if mode == "offline":
		return expect(player.is_local(), "no other peer to distrust")
	var safe = place_load(AT, BOX, 500)
	var aside = place_load(AT + Vector3.RIGHT * 1.5, BOX, 2)
	await seconds(1.0)
	# It has all the force that it likes, and collides with nothing.
	player.get_node("InteractionPusher").push_force = 100000.0
	player.set_physics_process_internal(false)
	await during(1.5, func(time): player.position.z = -1.0 + cos(time * 6))
	await settle()
	expect_figure("500 kg moved, m", server(safe).position.distance_to(AT), 0.025)
	expect_near(server(aside).position, AT + Vector3.RIGHT * 1.5, 0.025, "the box out of reach")


func test_it_needs_a_character():
	expect_error("InteractionPusher", "CharacterBody3D")
	var pusher = InteractionPusher.new()
	add_child(pusher)
	expect_error("push_force")
	pusher.push_force = -1
	expect_eq(pusher.push_force, 300.0)
