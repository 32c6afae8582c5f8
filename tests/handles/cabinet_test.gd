extends HandleCase
## Several movable parts in one object, which can itself be carried.

const UPPER := Vector3(0, 0.15, 0.22)
const LOWER := Vector3(0, -0.15, 0.22)
const REACH := Vector3(0, 0, 0.08)

var cabinet: Prop
var upper: Prop
var lower: Prop


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	# The drawers overlap the cabinet's own box, as they do in most models.
	cabinet = stage.place(CRATE, base, {size = Vector3.ONE * 0.5})
	var drawer = as_drawer()
	upper = stage.place(CRATE, cabinet, drawer.merged({position = UPPER}))
	palm.position = on_base(UPPER + REACH)
	lower = await add_handle(drawer.merged({position = LOWER}), cabinet)


func test_two_hands_work_two_drawers_that_share_a_profile():
	var other = await add_near_hand(on_base(LOWER + REACH))
	expect_eq([palm.get_focused_target(), other.get_focused_target()], [upper, lower])
	await grab(upper, palm)
	await grab(lower, other)
	other.position.z += 0.25
	await pull(0.1)
	await join_late()
	expect_open(upper, 0.1, UPPER)
	expect_open(lower, 0.25, LOWER)
	expect_everywhere_at(cabinet, AHEAD)


func test_two_players_work_a_drawer_each():
	server(lower).manipulation.set_handle_value(0.2)
	var rival = await add_rival()
	rival.look_at(lower.global_position)
	expect_answer(await grab(upper, palm), ACCEPTED)
	expect_answer(await grab(lower, rival), ACCEPTED)
	expect(not InteractionSystem.is_claimed(server(cabinet)), "the cabinet to be unclaimed")


func test_an_open_drawer_rides_in_a_carried_cabinet():
	server(upper).manipulation.set_handle_value(0.2)
	expect_answer(await grab(cabinet), ACCEPTED)
	var errors = []
	for step in 30:
		pawn.camera.rotation += Vector3(0.01, 0.05, 0.02)
		await end_of_frame()
		errors.append(distance_error(upper, 0.2, UPPER))
		await frames()
	expect_less(errors.max(), DISTANCE_TOLERANCE, "the largest error")
	await join_late()
	expect_open(upper, 0.2, UPPER)
	expect_open(lower, 0.0, LOWER)


func test_one_hand_opens_a_drawer_of_the_cabinet_that_the_other_carries():
	await grab(cabinet)
	expect_answer(await grab(upper, palm), ACCEPTED)
	await pull(0.1)
	var errors = []
	for step in 30:
		pawn.position += Vector3(0.02, 0, 0.05)
		pawn.rotation.y += 0.03
		await end_of_frame()
		errors.append(distance_error(upper, 0.1, UPPER))
		await frames()
	expect_less(errors.max(), DISTANCE_TOLERANCE, "the largest error while walking")


func test_pulling_the_cabinet_away_from_a_held_drawer_opens_it():
	await grab(cabinet)
	await grab(upper, palm)
	await move_hand(Vector3(0, 0, -0.2))
	expect_open(upper, 0.2, UPPER)


func test_a_thrown_cabinet_is_not_pushed_by_its_own_drawers():
	server(upper).manipulation.set_handle_value(0.05)
	await grab(cabinet)
	await throw(Vector3(0, 0, 0.3))
	await seconds(0.5)
	expect_near(server(cabinet).linear_velocity, Vector3(0, 0, 0.3), 0.01)
	expect_near(server(cabinet).angular_velocity, Vector3.ZERO, 0.01)
	expect_open(upper, 0.05, UPPER)


func test_reset_all_closes_the_drawers_and_sends_the_cabinet_home():
	server(lower).manipulation.set_handle_value(0.2)
	await grab(cabinet)
	pawn.aim_at(ASIDE)
	await settle()
	InteractionSystem.reset_all(stage.server.level)
	await settle()
	expect_everywhere_at(cabinet, Transform3D(Basis(), AHEAD))
	expect_open(lower, 0.0, LOWER)


func test_freeing_the_cabinet_ends_the_grip_on_its_drawer():
	await grab(upper, palm)
	server(cabinet).free()
	await settle()
	expect_empty(palm)
