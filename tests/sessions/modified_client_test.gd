extends SessionCase
## A client that edits its packets, or poses as the server.

const RELIABLE := MultiplayerPeer.TRANSFER_MODE_RELIABLE
## A number that is easy to find among a packet's bytes.
const MARKER := 1.2345

var crate: Prop
var cheat: InteractorNode
var its_machine: Machine


func before_each():
	await super()
	crate = await add_crate()
	cheat = await add_rival()
	its_machine = stage.machine_of(cheat)


func test_a_velocity_that_is_not_finite_gives_a_drop():
	for number in [NAN, INF]:
		for velocities in [
			[Vector3.UP * MARKER, Vector3.ZERO], [Vector3.ZERO, Vector3.UP * MARKER]
		]:
			expect_answer(await grab(crate, cheat), ACCEPTED)
			var endings = watch(server(crate).manipulation.grip_ended)
			cheat.request_release(velocities[0], velocities[1])
			await _forge(number, 0.4)
			expect_dropped(endings, InteractionSystem.RELEASE_CANCELLED)
			expect_near(server(crate).position, AHEAD)


func test_a_pose_that_is_not_finite_moves_nothing():
	await grab(crate, cheat)
	var before = server(cheat).global_transform
	cheat.position.x = MARKER
	await _forge(NAN, 0.5)
	for machine in [stage.server, stage.local]:
		expect_near(stage.copy(cheat, machine).global_transform, before, 0.002)
		expect_near(stage.copy(crate, machine).position, AHEAD, 0.002)


func test_a_grab_from_a_pose_that_is_not_finite_is_refused():
	cheat.position.x = MARKER
	cheat.look_at(AHEAD)
	var answers = watch(cheat.action_completed)
	cheat.request_grab_target(stage.copy(crate, its_machine))
	await _forge(NAN, 0.3)
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_INVALID_POSE])
	expect_free(crate)


func test_the_servers_own_words_count_for_nothing_through_the_relay():
	var door = await add_door(FAR)
	var lane = stage.local.wire.down
	var start = lane.history.size()
	server(door).interactable.state = &"open"
	server(crate).free()
	await during(0.2, func(_time): lane.in_flight.clear())
	var news = Payloads.of(lane, start, RELIABLE)

	var relayed = lane.bytes
	await _send(news, its_machine)
	expect_more(lane.bytes - relayed, 2 * Payloads.size_of(news), "bytes that reached the player")
	expect_eq([door.interactable.state, is_instance_valid(crate)], [&"", true], "from a client")
	await _send(news, stage.server)
	expect_eq([door.interactable.state, is_instance_valid(crate)], [&"open", false], "from peer 1")


## Swaps [constant MARKER] for [param number] in all that the cheat sends for a while.
func _forge(number, duration):
	var marker = PackedFloat32Array([MARKER]).to_byte_array()
	var forged = []
	var edit = func(_time):
		for entry in its_machine.wire.up.in_flight:
			var packet = entry[1]
			for place in packet.bytes.size() - 3:
				if packet.bytes.slice(place, place + 4) == marker:
					packet.bytes.encode_float(place, number)
					forged.append(place)
	await during(duration, edit)
	expect(not forged.is_empty(), "a packet to have been edited")


func _send(payloads, sender):
	for payload in payloads:
		sender.hub.rpc_id(stage.local.id, "reliable", payload)
		sender.hub.rpc_id(stage.local.id, "unreliable", payload)
	await settle()
