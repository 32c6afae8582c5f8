extends "hand_body_case.gd"
## The server's copy of a hand pushes loose items.

const START := Vector3(-0.1, TOP + 0.06, -0.6)
const END := Vector3(0.5, TOP + 0.06, -0.6)


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	move(right, START)
	await add_table()


func test_a_fist_pushes_an_item_and_an_open_hand_reaches_into_it():
	var crate = await _add_load(0.5, 0.1)
	await _sweep()
	expect_near(server(crate).position.x, 0.2, 0.001, "after an open hand")
	await reach(right, START)
	await _close_hand()
	await _sweep()
	for copy in copies(crate):
		expect_near(copy.position.x, 0.6, 0.06, "ahead of the fist")


func test_200_kg_stop_the_hand_and_stay_where_they_are():
	configure(shown, {push_only_when_closed = false})
	var crate = await _add_load(200.0, 0.3)
	await reach(right, END - Vector3.RIGHT * 0.2, 0.05)
	await settle()
	expect_figure("moved, m", absf(server(crate).position.x - 0.2), 0.005)
	for copy in copies(shown):
		expect_near(copy.global_position.x, 0.05 - 0.02, 0.01, "the shown hand")


func test_it_spares_an_item_that_it_closes_in():
	var crate = await _add_load(0.5, 0.1)
	server(crate).manipulation.grab_enabled = false
	await reach(right, Vector3(0.17, START.y, -0.6))
	await settle()
	await _close_hand()
	await _sweep()
	expect_near(server(crate).position.x, 0.2, 0.001, "the item")


func test_a_throw_is_as_it_would_be_with_no_hand_body():
	configure(shown, {push_only_when_closed = false})
	# An area nearby puts the hand into the physics world too.
	place_solid(Area3D, Vector3.UP, Vector3.ONE * 4.0)
	await reach(right, ABOVE + Vector3.UP * 0.3)
	await settle()
	var item = await take_item({}, {linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE})
	var endings = watch(server(item).manipulation.grip_ended)
	await reach(right, ABOVE + Vector3(0.2, 0.3, 0), 0.2)
	right.set_input(&"grip", 0.0)
	await reach(right, ABOVE + Vector3(0.22, 0.3, 0), 0.02)
	# The hand overtakes it.
	await reach(right, ABOVE + Vector3(0.8, 0.3, 0), 0.15)
	await settle()
	expect_more(endings.last("linear").x, 0.5, "the throw")
	expect_near(server(item).linear_velocity, endings.last("linear"), 0.001, "its flight")


func _add_load(mass, size):
	var settings = {size = Vector3(size, 0.06, size), mass = mass, gravity_scale = 1.0}
	var crate = await add_crate(Vector3(0.2, TOP + 0.03, -0.6), settings)
	await seconds(0.2)
	return crate


func _close_hand():
	var fist = InteractionHandPose.new()
	for finger in ["index", "middle", "ring", "little"]:
		fist.set(finger + "_curl", 1.0)
	hand.get_node("InteractionXRInput").process_mode = Node.PROCESS_MODE_DISABLED
	hand.set_finger_pose(fist)
	await settle()


func _sweep():
	await reach(right, END, 0.8)
	await settle()
