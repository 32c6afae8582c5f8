extends PlayCase
## [method InteractorNode.move_held], with a hand whose axes are not the world's.

var crate: Prop


func before_each():
	await super()
	pawn.aim_at(ASIDE)
	crate = await hold_crate(ASIDE)


func test_it_moves_the_item_in_world_space():
	var offset = Vector3(-0.5, 0.2, 0.4)
	hand.move_held(offset)
	await settle()
	expect_everywhere_at(crate, ASIDE + offset)


func test_it_stops_a_metre_sideways():
	hand.move_held(Vector3(0, 3, 4))
	await settle()
	expect_everywhere_at(crate, ASIDE + Vector3(0, 0.6, 0.8))


func test_nan_gives_one_error_and_moves_nothing():
	expect_error("move_held()", "finite")
	hand.move_held(Vector3(0.5, NAN, 0))
	await settle()
	expect_everywhere_at(crate, ASIDE)
	expect_held(crate)
