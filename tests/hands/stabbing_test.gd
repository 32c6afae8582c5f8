extends "hands_case.gd"
## A knife that sticks while it is held.

## Where the hand has the knife's tip 20 cm from the board.
const READY := Vector3(0.2, 1.2, -0.3)
const BOARD_Z := -0.7

var movement: int
var board: Prop
var knife: Prop
var tip: SpearNode


func variants():
	return combine({mode = ["offline", "client"], movement = [0, 1]})


func before_each():
	await super()
	board = place_box(StaticBody3D, Vector3(0, 1.3, BOARD_Z - 0.15), Vector3(1.5, 1.0, 0.3))
	knife = place_item(READY, Vector3(0.02, 0.03, 0.1), {movement = movement, break_distance = 0.6})
	add_shape(knife, Vector3.FORWARD * 0.125, Vector3(0.004, 0.03, 0.15))
	var settings = {position = Vector3.FORWARD * 0.2, penetration_depth = 0.12}
	tip = place_node(SpearNode, knife, settings.merged({embed_while_held = true}))
	await squeeze_at(right, READY)


func test_a_thrust_sticks_and_the_blade_leaves_only_along_its_shaft():
	var changes = watch(tip.embedded_changed)
	await _thrust()
	expect_near(tip.get_tip_position().z, BOARD_Z - 0.12, 0.002, "the holder's tip, at once")
	await settle()
	expect_held(knife)
	var line = func():
		var off = func(copy):
			return (
				copy.get_tip_position().slide(Vector3.BACK).distance_to(READY.slide(Vector3.BACK))
				+ copy.global_basis.z.angle_to(Vector3.BACK)
			)
		return copies(tip).map(off).max()
	var wrenched = Transform3D(Basis.from_euler(Vector3(0.5, 0.8, 0)), Vector3(0.4, 1.35, -0.56))
	glide(right, wrenched, 0.2)
	expect_figure("off its shaft, m", await worst_of(0.8, line), 0.002)
	for copy in copies(tip):
		expect(copy.is_embedded(), "it to stick")
		expect_near(copy.get_tip_position().z, BOARD_Z - 0.06, 0.002, "the tip, half way out")
	await glide(right, Transform3D(Basis(), READY + Vector3.LEFT * 0.1), 0.3)
	await settle()
	await seconds(0.2)
	expect_everywhere_at(knife, READY + Vector3.LEFT * 0.1, 0.005)
	expect_eq(changes.all("surface"), [board, null], "surfaces")


func test_a_slap_a_slash_and_a_slow_push_do_not_stick():
	var changes = watch(server(tip).embedded_changed)
	var flat = Basis(Vector3.UP, PI / 2.0)
	var moves = [
		[Transform3D(flat, READY), Transform3D(flat, READY + Vector3.FORWARD * 0.45), 0.1],
		[
			Transform3D(Basis(), Vector3(0.5, 1.2, -0.45)),
			Transform3D(Basis(), Vector3(0, 1.2, -0.55)),
			0.1
		],
		[Transform3D(Basis(), READY), Transform3D(Basis(), READY + Vector3.FORWARD * 0.3), 0.5],
	]
	for each in moves:
		await glide(right, each[0], 0.4)
		await glide(right, each[1], each[2])
		await seconds(0.1)
		await glide(right, each[0], 0.3)
	await settle()
	expect_eq(changes.count, 0, "times that it stuck")


func test_it_stays_when_let_go_has_to_be_pulled_out_and_is_saved():
	var changes = watch(server(tip).embedded_changed)
	await _thrust()
	await settle()
	var stuck = Transform3D(Basis(), Vector3(READY.x, READY.y, BOARD_Z + 0.08))
	var saved = save()
	await open(right)
	expect_everywhere_at(knife, stuck)
	expect(knife.manipulation.is_attached(), "it to ride on the board")
	await squeeze_at(right, stuck.origin)
	await glide(right, stuck.origin + Vector3.RIGHT * 0.2)
	await settle()
	expect_held(knife)
	expect_everywhere_at(knife, stuck)
	expect_eq(changes.all("surface"), [server(board)], "surfaces so far")

	await glide(right, READY, 0.3)
	await settle()
	await glide(right, stuck.origin + Vector3.RIGHT * 0.1, 0.6)
	await settle()
	expect(not tip.is_embedded(), "it to be out")
	restore(saved)
	await settle()
	await seconds(0.3)
	expect_everywhere_at(knife, stuck)
	# Walking off leaves it behind.
	await glide(right, stuck.origin + Vector3.RIGHT * 0.7, 0.3)
	await settle()
	expect_empty()
	expect_everywhere_at(knife, stuck)
	expect(tip.is_embedded(), "it to stick")


func test_a_desktop_player_runs_it_in_and_walks_it_out():
	await open(right)
	configure(player, {position = Vector3(-3, 0, 0)})
	configure(pawn, {position = Vector3(READY.x, READY.y - EYES.y, 1.0)})
	server(knife).position = READY + Vector3.BACK * 0.3
	await settle()
	expect_answer(await grab(knife, pawn.hand), ACCEPTED)
	for step in [-0.05, 0.05]:
		for frame in 11:
			pawn.position.z += step
			await frames()
		await settle()
		for copy in copies(tip):
			expect_eq(copy.is_embedded(), step < 0.0, "stuck after steps of %s m" % step)


func test_it_comes_free_when_what_it_sticks_in_is_freed():
	await _thrust()
	await settle()
	stage.call_on(board, func(copy): copy.free())
	await glide(right, READY + Vector3(0.2, 0, -0.3))
	await settle()
	expect(not tip.is_embedded(), "it to be free")
	expect_everywhere_at(knife, READY + Vector3(0.2, 0, -0.3), 0.005)


func _thrust():
	await glide(right, READY + Vector3.FORWARD * 0.36, 0.1)
	await frames(2)
