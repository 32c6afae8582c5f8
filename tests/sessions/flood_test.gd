extends SessionCase
## While one client floods the server, another's answers take not a tick longer, and the log gets
## one line for each kind of fault.

var crate: Prop
var vandal: InteractorNode
var its_machine: Machine
## What the vandal sends in each frame.
var salvo: Array[PackedByteArray] = []


func before_each():
	await super()
	stage.local.wire.jitter = 0.0
	crate = await add_crate()
	vandal = await add_rival(Wire.new(0.03, 0.0))
	its_machine = stage.machine_of(vandal)


func _process(_delta):
	for payload in salvo:
		its_machine.hub.rpc_id(1, "reliable", payload)


func test_too_many_packets():
	expect_error(str(its_machine.id), "was refused")
	await _flood(Payloads.of(its_machine.wire.up).back(), 600)


func test_garbage():
	expect_error(str(its_machine.id), "malformed")
	var garbage = Payloads.of(its_machine.wire.up).back().slice(0, 1)
	garbage.append_array(range(255, 155, -1))
	await _flood(garbage, 20)


func test_packets_that_are_too_long():
	expect_error(str(its_machine.id), "1201 bytes", "1200")
	var packet = Payloads.of(its_machine.wire.up).back()
	packet.resize(1201)
	await _flood(packet, 2)


func test_requests_for_the_item_that_the_player_wants():
	server(vandal).trace_distance = 0.1
	var start = its_machine.wire.up.history.size()
	expect_answer(await grab(crate, vandal), InteractionSystem.REJECT_NOT_REACHABLE)
	var sent = Payloads.of(its_machine.wire.up, start, MultiplayerPeer.TRANSFER_MODE_RELIABLE)
	expect_error(str(its_machine.id), "was refused")
	await _flood(sent[0], 30)


func _flood(payload, per_frame):
	var calm = await _time_grab_and_drop()
	salvo.resize(per_frame)
	salvo.fill(payload)
	await frames(12)
	expect_eq(await _time_grab_and_drop(), calm, "seconds to each answer")
	salvo.clear()
	await settle()
	await expect_playable(crate)


func _time_grab_and_drop():
	var times = []
	for request in [hand.request_grab, hand.request_release]:
		var answers = watch(hand.action_completed)
		request.call()
		times.append(await until(func(): return answers.count > 0))
		expect_eq(answers.all("reason"), [ACCEPTED], "answers")
	return times
