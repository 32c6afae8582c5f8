extends BowCase
## An arrow leaves its archer and bow untouched, and is solid to them afterwards.

const SHOTS := 100

var _contacts := 0


func test_a_slow_arrow_ignores_the_bow_until_it_is_clear():
	configure(bow, {full_draw_speed = 1.0})
	await nock_and_draw()
	await drop(right)
	await seconds(1.0)
	expect_near(server(arrow).linear_velocity, Vector3.FORWARD, 0.01)


func test_an_arrow_that_comes_back_hits_the_archer():
	await nock_and_draw()
	await drop(right)
	await seconds(0.4)
	expect_eq(server(arrow).get_collision_exceptions(), [], "exceptions")
	var changes = watch(server(arrow).spear.embedded_changed)
	server(arrow).transform = Transform3D(Basis(), Vector3(0, 0.6, 1.5))
	await fly(arrow, Vector3.FORWARD * 10.0)
	expect_eq(changes.all("surface"), [server(pawn)])


func test_shots_from_inside_the_capsule_touch_nothing():
	# The viewer. An offline archer becomes its host.
	await join_late()
	for copy in copies(arrow):
		copy.contact_monitor = true
		copy.max_contacts_reported = 4
		copy.body_entered.connect(func(_body): _contacts += 1)
	# A pawn that walks is pushed aside by anything that it overlaps.
	configure(pawn, {walks = true, collision_mask = 0b11})
	configure(arrow, {collision_layer = 0b10})
	var worst = 0.0
	for shot in SHOTS if mode == "offline" else 4:
		await _shoot(shot * 0.13)
		var aim = -pawn.global_basis.z
		for velocity in [shots.last("velocity"), server(arrow).linear_velocity]:
			worst = maxf(worst, rad_to_deg(aim.angle_to(velocity)))
			expect_near(velocity.length(), FULL_SPEED, 0.22, "speed")
		await _fetch_arrow()
	expect_figure("launch direction error, degrees", worst, 1.0)
	expect_eq(_contacts, 0, "contacts")
	expect_everywhere_at(pawn, Vector3.ZERO)


func _shoot(yaw):
	var before = shots.count
	pawn.rotation.y = yaw
	right.position = REST
	await until(func(): return bow.get_nocked_arrow() == arrow)
	right.position = drawn_to(1.0)
	await frames(2)
	right.request_release()
	await until(func(): return shots.count > before)
	await frames(5)


func _fetch_arrow():
	right.position = QUIVER
	server(arrow).spear.launch(Vector3.ZERO)
	server(arrow).transform = right.global_transform.translated_local(Vector3(0, 0, -HALF_LENGTH))
	await until(func(): return gap(arrow.transform, server(arrow).transform) < 0.002)
	right.request_grab_target(arrow)
	await until(func(): return right.get_held_target() == arrow)
