extends PlayCase
## A near hand's search, with its short cuts, against measuring the distance to every item.

const PALM := Vector3(0, 1.0, -0.6)
const ITEMS := 12
const ROUNDS := 40
const HALF := Vector3.ONE * 0.02
## In metres. Physics engines round the corners of a box.
const SLACK := 0.004
const HYSTERESIS := 0.015

var random := RandomNumberGenerator.new()
var near_hand: InteractorNode
var crates := []


func before_each():
	await super()
	random.seed = 8
	near_hand = await add_near_hand(PALM)
	crates = []
	for i in ITEMS:
		crates.append(await add_crate(Vector3(i, 5, 0), {size = 2 * HALF, freeze = true}))


func test_the_focus_is_the_nearest_of_all_wherever_the_game_moves_them():
	var empty_rounds = 0
	for i in ROUNDS:
		_scatter(random.randf_range(0.15, 0.45))
		await settle()
		var nearest: float = crates.map(_distance_to).min()
		var kept = near_hand.get_focused_target()
		near_hand.clear_focus()
		near_hand.refresh_focus()
		var found = near_hand.get_focused_target()
		if nearest > near_hand.near_radius + SLACK:
			empty_rounds += 1
			expect_eq([kept, found], [null, null], "focus in round %d" % i)
		elif nearest < near_hand.near_radius - SLACK:
			expect_less(_distance_to(found), nearest + SLACK, "round %d" % i)
			expect_less(_distance_to(kept), nearest + HYSTERESIS + SLACK, "kept, round %d" % i)
	expect(empty_rounds > 3 and empty_rounds < ROUNDS / 2.0, "rounds of both kinds")


func test_an_item_that_has_rested_is_found_in_the_frame_that_the_game_moves_it():
	await seconds(2.0)
	for copy in copies(crates[0]):
		copy.global_position = PALM + Vector3(0.1, 0, 0)
	expect_answer(await grab(crates[0], near_hand), ACCEPTED)


func _scatter(spread):
	for crate in crates:
		var place = Transform3D(Basis.from_euler(_roll(PI)), EYES)
		while _hides_the_hand(place.origin):
			place.origin = PALM + _roll(spread)
		for copy in copies(crate):
			copy.global_transform = place


func _hides_the_hand(centre):
	var sight = Geometry3D.get_closest_point_to_segment(centre, EYES, PALM)
	return sight.distance_to(centre) < HALF.length() + SLACK


func _distance_to(crate):
	if crate == null:
		return INF
	var palm: Vector3 = crate.to_local(PALM)
	return palm.distance_to(palm.clamp(-HALF, HALF))


func _roll(most):
	return (Vector3(random.randf(), random.randf(), random.randf()) * 2.0 - Vector3.ONE) * most
