extends PlayCase
## Bytes that no honest peer would send harm nobody else.

var random := RandomNumberGenerator.new()
var crate: Prop
var vandal: InteractorNode


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	random.seed = 11
	# The log may name the culprit, but must not be flooded.
	tolerate_error("was refused", 5)
	crate = await hold_crate()
	vandal = await add_rival()


func test_the_server_shrugs_off_random_bytes():
	await _send_to(MultiplayerPeer.TARGET_PEER_SERVER, _make_noise())
	await _expect_no_harm()


func test_the_server_shrugs_off_damaged_messages():
	await grab(crate, vandal)
	await throw(Vector3.ONE, Vector3.ONE, vandal)
	var genuine = Payloads.of(stage.machine_of(vandal).wire.up)
	await _send_to(MultiplayerPeer.TARGET_PEER_SERVER, _damage(genuine))
	await _expect_no_harm()


func test_the_server_ignores_one_players_messages_from_another():
	await drop()
	await grab(crate)
	await _send_to(MultiplayerPeer.TARGET_PEER_SERVER, Payloads.of(stage.local.wire.up))
	await _expect_no_harm()


func test_a_client_ignores_another_client_that_plays_the_server():
	await drop()
	var old_news = Payloads.of(stage.local.wire.down)
	await grab(crate)
	await _send_to(stage.local.id, _make_noise() + old_news)
	await _expect_no_harm()


func test_a_client_survives_a_server_that_talks_nonsense():
	var victim = stage.machine_of(vandal)
	var nonsense = _make_noise() + _damage(Payloads.of(victim.wire.down))
	await _send_to(victim.id, nonsense, stage.server)
	victim.hang_up()
	await _expect_no_harm()


func _expect_no_harm():
	pawn.aim_at(ASIDE)
	await settle()
	expect_held(crate)
	expect_everywhere_at(crate, ASIDE)
	expect_answer(await drop(), ACCEPTED)


func _send_to(peer, payloads, sender = stage.machine_of(vandal)):
	for i in payloads.size():
		sender.hub.rpc_id(peer, "reliable", payloads[i])
		sender.hub.rpc_id(peer, "unreliable", payloads[i].slice(0, 1000))
		if i % 10 == 0:
			await frames()
	await settle()


## Never empty: Godot turns that into a call with no argument, which does not reach the addon.
func _make_noise():
	var payloads = []
	for size in range(1, 200) + [1000, 60_000]:
		payloads.append(PackedByteArray(range(size).map(func(_i): return random.randi() % 256)))
		payloads.append(PackedByteArray(range(size).map(func(_i): return 0xFF)))
	return payloads


func _damage(payloads):
	var damaged = []
	for repeat in 400:
		var bytes = payloads[random.randi() % payloads.size()].duplicate()
		var place = random.randi() % bytes.size()
		bytes[place] = random.randi() % 256
		damaged += [bytes, bytes.slice(0, place + 1)]
	return damaged
