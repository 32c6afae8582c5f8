extends PlayCase
## Home poses, resets, and game code that moves an item.

const ELSEWHERE := Transform3D(Basis(Vector3.UP, 1.0), Vector3(4, 2, -3))


func test_home_is_where_the_item_started():
	var crate = await add_crate(AHEAD, {rotation = Vector3(0.1, 0.2, 0.3)})
	var start = crate.global_transform
	await grab(crate)
	await throw(Vector3.FORWARD)
	expect_near(crate.manipulation.get_home_transform(), start)


func test_a_reset_stops_a_flying_item_at_home():
	var crate = await hold_crate()
	await throw(Vector3(0, 1, -5), Vector3.ONE)
	server(crate).manipulation.reset_manipulation()
	await settle()
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))
	expect_near(server(crate).linear_velocity, Vector3.ZERO)


func test_a_reset_takes_the_item_out_of_the_hand():
	var crate = await hold_crate()
	pawn.aim_at(ASIDE)
	await settle()
	server(crate).manipulation.reset_manipulation()
	await settle()
	expect_empty()
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))


func test_a_reset_restores_the_authored_freeze():
	var crate = await hold_crate(AHEAD, {freeze = true})
	await drop()
	server(crate).manipulation.reset_manipulation()
	await settle()
	expect(server(crate).freeze, "a frozen body")


func test_a_new_home_moves_nothing_until_the_reset():
	var crate = await add_crate()
	server(crate).manipulation.set_home_transform(ELSEWHERE)
	await settle()
	expect_near(crate.manipulation.get_home_transform(), ELSEWHERE, 0.002)
	expect_everywhere_at(crate, AHEAD)
	server(crate).manipulation.reset_manipulation()
	await settle()
	expect_everywhere_at(crate, ELSEWHERE)


func test_reset_all_sends_every_item_home():
	var thrown = await hold_crate()
	await throw(Vector3.UP)
	pawn.aim_at(ASIDE)
	var held = await hold_crate(ASIDE)
	pawn.position.z = 1.0
	await settle()
	InteractionSystem.reset_all(stage.server.level)
	await settle()
	expect_empty()
	expect_everywhere_at(thrown, AHEAD)
	expect_everywhere_at(held, ASIDE)


func test_sync_transform_shows_everyone_where_the_game_put_an_item():
	var crate = await add_crate(AHEAD, {freeze = true})
	server(crate).global_transform = ELSEWHERE
	server(crate).manipulation.sync_transform()
	await settle()
	expect_everywhere_at(crate, ELSEWHERE)
