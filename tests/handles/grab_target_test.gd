extends MountCase
## A [GrabTargetNode] leaves the rules and the motion to a script.

const UNAVAILABLE := InteractionSystem.REJECT_UNAVAILABLE
const BESIDE := AHEAD + Vector3(0.3, 0, 0.08)

var ladder: Prop
var rung: Rung


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	ladder = stage.place(WALL, base)
	rung = stage.place(func(): return Rung.new(), ladder)
	await settle()


func test_every_peer_knows_its_hands_and_only_the_server_runs_its_script():
	var changes = watch(rung.hands_changed)
	expect_eq(hand.get_focused_target(), ladder)
	expect_answer(await grab(ladder), ACCEPTED)
	var late = await join_late()
	expect_eq(stage.copy(rung, late).get_hands(), [stage.copy(hand, late)])
	expect_everywhere(rung, &"get_hand_count", 1)
	expect_everywhere(rung, &"is_held", true)
	expect_everywhere(hand, &"get_held_target", ladder)
	expect_eq(InteractionSystem.find_hands(server(ladder)), [server(hand)])
	await drop()
	expect_eq(changes.all("hands"), [[hand], []])
	for copy in copies(rung):
		expect_eq(copy.beginnings, [[server(hand)]] if copy == server(rung) else [])


func test_it_never_moves_its_parent():
	await grab(ladder)
	pawn.aim_at(ASIDE)
	hand.push_held(0.5)
	await settle()
	await throw(Vector3.UP)
	expect_everywhere_at(ladder, Transform3D(Basis(), AHEAD))


func test_it_leaves_a_rigid_parent_to_the_physics_engine():
	var body = func():
		var crate = CRATE.instantiate()
		crate.manipulation.free()
		crate.add_child(GrabTargetNode.new(), true)
		return crate
	var crate = await add(body, ASIDE)
	pawn.aim_at(ASIDE)
	expect_answer(await grab(crate), ACCEPTED)
	expect(not server(crate).freeze, "a live body")
	expect_answer(await use(crate), UNAVAILABLE)


func test_a_release_passes_on_the_clamped_velocities():
	await grab(ladder)
	await throw(Vector3(0, 100, 0), Vector3(0, 0, 2))
	if expect_eq(server(rung).endings.size(), 1, "endings"):
		var ending = server(rung).endings[0]
		expect_eq(ending.slice(0, 2), [server(hand), InteractionSystem.RELEASE_RELEASED])
		expect_near(ending[2], Vector3(0, 25, 0), 0.01)
		expect_near(ending[3], Vector3(0, 0, 2), 0.01)


func test_cancelling_and_disabling_end_the_grip_with_no_throw():
	await grab(ladder)
	server(rung).cancel_all_grips()
	await settle()
	expect_answer(await grab(ladder), ACCEPTED)
	server(rung).grab_enabled = false
	await join_late()
	expect_empty()
	var ending = [server(hand), InteractionSystem.RELEASE_CANCELLED, Vector3.ZERO, Vector3.ZERO]
	expect_eq(server(rung).endings, [ending, ending])
	expect(copies(rung).all(func(copy): return not copy.grab_enabled), "it to be off everywhere")
	expect_answer(await grab(ladder), UNAVAILABLE)


func test_a_veto_takes_the_focus_away_and_refuses_the_grip():
	configure(rung, {admits = false})
	await settle()
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await grab(ladder), UNAVAILABLE)
	expect_eq(server(rung).beginnings, [])


func test_a_grip_that_the_script_does_not_begin_never_was():
	var changes = watch(rung.hands_changed)
	server(rung).begins = false
	expect_answer(await grab(ladder), UNAVAILABLE)
	expect_empty()
	expect_eq([server(rung).endings, changes.calls], [[], []])
	expect(not InteractionSystem.is_claimed(server(ladder)), "no claim")
	server(rung).begins = true
	expect_answer(await grab(ladder), ACCEPTED)


func test_the_script_decides_a_use():
	await grab(ladder)
	expect_answer(await ask(hand.request_interaction), ACCEPTED)
	server(rung).handles_use = false
	expect_answer(await ask(hand.request_interaction), UNAVAILABLE)
	expect_eq(server(rung).uses, [server(hand), server(hand)])
	expect_everywhere(rung, &"get_hand_count", 1)
	expect_everywhere(rung, &"is_held", true)


func test_a_second_hand_needs_room_and_the_same_pawn():
	var second = await add_near_hand(BESIDE)
	await grab(ladder)
	expect_answer(await grab(ladder, second), UNAVAILABLE)
	configure(rung, {maximum_hands = 2})
	expect_answer(await grab(ladder, await add_rival()), InteractionSystem.REJECT_CLAIMED)
	expect_answer(await grab(ladder, second), ACCEPTED)
	expect_eq(rung.get_hands(), [hand, second])
	await drop()
	expect_eq(rung.get_hands(), [second])


func test_its_tags_meet_the_hands_filter():
	configure(hand, {required_tags = ["Climb"]})
	expect_answer(await grab(ladder), UNAVAILABLE)
	configure(rung, {tags = ["Climb.Ladder"]})
	expect_answer(await grab(ladder), ACCEPTED)


func test_a_freed_hand_ends_its_grip():
	await grab(ladder)
	for copy in copies(hand):
		copy.free()
	await settle()
	var ending = [null, InteractionSystem.RELEASE_CANCELLED, Vector3.ZERO, Vector3.ZERO]
	expect_eq(server(rung).endings, [ending])
	expect_everywhere(rung, &"get_hand_count", 0)


func test_freeing_the_component_empties_the_hand():
	await grab(ladder)
	for copy in copies(rung):
		copy.free()
	await settle()
	expect_empty()
