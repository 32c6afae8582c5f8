extends PlayCase
## The main paths of a match over real sockets on the loopback address.

const ADDRESS := "127.0.0.1"
const SlowProxy := preload("slow_proxy.gd")

## "ENet" or "WebSocket".
var transport: String

var _port: int
var _proxy: SlowProxy


func _init():
	time_limit = 120.0


func variants():
	return combine({mode = ["sockets"], transport = ["ENet", "WebSocket"]})


func before_each():
	stage = Stage.new()
	add_child(stage)
	stage.join(Wire.new())
	stage.server.api.multiplayer_peer = _listen()
	await _connect(stage.local)
	pawn = stage.place(PAWN, stage.local.level, {player = stage.local.id})
	hand = pawn.hand
	await settle()


func _process(_delta):
	if _proxy:
		_proxy.pump()
	# The frames come far faster than real time, and the sockets' threads and timers need some.
	OS.delay_usec(200)


func test_an_item_is_taken_carried_used_and_thrown():
	var crate = await hold_crate(AHEAD, {linear_damp = 8.0})
	expect_held(crate)
	pawn.aim_at(ASIDE)
	await settle()
	expect_everywhere_at(crate, ASIDE)
	expect_answer(await ask(hand.request_interaction), ACCEPTED)
	expect_answer(await throw(Vector3.LEFT * 4.0), ACCEPTED)
	await seconds(2.0)
	expect_free(crate)
	expect_less(crate.position.x, ASIDE.x - 0.2, "x")
	expect_everywhere_at(crate, server(crate).position, 0.005)


func test_a_held_button_opens_a_door_for_a_late_joiner_too():
	var option = InteractionOption.new()
	Stage.apply(option, {use_time = 0.3, next_state = &"open"})
	var door = await add_door(AHEAD, {"interactable.options": [option]})
	var eaten = NodePath((await add_crate(ASIDE)).name)
	expect_answer(await use(door), ACCEPTED)
	stage.server.level.get_node(eaten).free()
	var late = await _add_machine()
	await settle()
	expect_eq(
		copies(door).map(func(copy): return copy.interactable.state), ["open", "open", "open"]
	)
	expect(not late.level.has_node(eaten), "the freed crate to be gone")


func test_one_of_two_clients_wins_and_drops_the_item_by_leaving():
	var crate = await add_crate()
	var other = await _add_machine()
	var rival = await add_player(other)
	expect_answer(await grab(crate, rival), ACCEPTED)
	expect_answer(await grab(crate), InteractionSystem.REJECT_CLAIMED)
	other.hang_up()
	await until(func(): return not crate.manipulation.is_held())
	expect_answer(await grab(crate), ACCEPTED)


func test_nothing_is_sent_to_a_peer_that_is_being_closed():
	var crate = await hold_crate()
	var moving = await add_crate(ASIDE)
	server(moving).linear_velocity = Vector3.UP
	await frames(5)
	stage.server.api.multiplayer_peer.disconnect_peer(stage.local.id)
	await until(func(): return not server(crate).manipulation.is_held())
	await settle()
	expect(not stage.local.is_online(), "the client to be offline")


func test_a_join_to_10000_moved_items_over_a_slow_link_loses_none():
	stage.local.hang_up()
	var field = stage.place(_make_field, stage.local.level)
	await settle()
	for item in server(field).get_children():
		item.position.y = 2.0
	await seconds(0.5)
	_proxy = SlowProxy.new(ADDRESS, _port, transport == "ENet")
	await _connect(stage.local, _proxy.port)
	await until(func(): return field.get_child(-1).position.y > 1.0, 60.0)
	await settle()
	var lost = field.get_children().filter(func(item): return absf(item.position.y - 2.0) > 0.01)
	expect_eq(lost.size(), 0, "items left behind")
	expect_more(_proxy.passed, 400_000, "bytes through the link")
	# ENet has no such buffer, and on a busy machine it adds copies of what is acknowledged late.
	if transport == "WebSocket":
		expect_less(_proxy.most_waiting, 65_535, "bytes under way, against a WebSocket's buffer")


func _listen():
	if transport == "ENet":
		var enet = ENetMultiplayerPeer.new()
		enet.set_bind_ip(ADDRESS)
		enet.create_server(0)
		_port = enet.host.get_local_port()
		return enet
	# A WebSocket server cannot say which port it was given.
	var probe = TCPServer.new()
	probe.listen(0, ADDRESS)
	_port = probe.get_local_port()
	probe.stop()
	var sockets = WebSocketMultiplayerPeer.new()
	sockets.create_server(_port, ADDRESS)
	return sockets


func _connect(machine, port = _port):
	var peer = ENetMultiplayerPeer.new() if transport == "ENet" else WebSocketMultiplayerPeer.new()
	if transport == "ENet":
		peer.set_bind_ip(ADDRESS)
		peer.create_client(ADDRESS, port)
	else:
		peer.create_client("ws://%s:%d" % [ADDRESS, port])
	machine.api.multiplayer_peer = peer
	await until(machine.is_online, 20.0)
	machine.id = peer.get_unique_id()


func _add_machine():
	var machine = stage.add_client(Wire.new())
	await _connect(machine)
	return machine


func _make_field():
	var field = Node3D.new()
	var shape = SphereShape3D.new()
	for index in 10_000:
		var item = StaticBody3D.new()
		item.name = str(index)
		item.position = Vector3(10 + 2 * (index % 100), 0.6, 2 * floorf(index / 100.0))
		item.shape_owner_add_shape(item.create_shape_owner(item), shape)
		item.add_child(ManipulationNode.new())
		field.add_child(item)
		item.owner = field
	return field
