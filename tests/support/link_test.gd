extends TestCase
## The simulated link is as bad as the network tests ask it to be.

const PACKETS := 200


func test_reliable_packets_all_arrive_in_order():
	expect_eq(
		_send(Wire.new(0.05, 0.1, 0.3), MultiplayerPeer.TRANSFER_MODE_RELIABLE), range(PACKETS)
	)


func test_unreliable_packets_get_lost_and_reordered():
	var received = _send(Wire.new(0.05, 0.1, 0.3), MultiplayerPeer.TRANSFER_MODE_UNRELIABLE)
	expect_near(received.size(), 0.7 * PACKETS, 0.1 * PACKETS, "packets received")
	expect(not _is_sorted(received), "some packets to overtake others")


func test_ordered_packets_are_dropped_rather_than_reordered():
	var received = _send(Wire.new(0.05, 0.1), MultiplayerPeer.TRANSFER_MODE_UNRELIABLE_ORDERED)
	expect_less(received.size(), PACKETS, "packets received")
	expect(_is_sorted(received), "the order to be kept")


func test_the_seed_decides_what_happens():
	var mode = MultiplayerPeer.TRANSFER_MODE_UNRELIABLE
	var first = _send(Wire.new(0.05, 0.1, 0.3), mode, 7)
	expect_eq(_send(Wire.new(0.05, 0.1, 0.3), mode, 7), first)
	expect(_send(Wire.new(0.05, 0.1, 0.3), mode, 8) != first, "another seed to differ")


func test_bytes_are_counted_by_direction():
	var wire = Wire.new()
	_send(wire, MultiplayerPeer.TRANSFER_MODE_RELIABLE)
	expect_eq([wire.up.bytes, wire.down.bytes], [PACKETS, 0])


func test_connecting_takes_a_round_trip():
	var link = SimulatedLink.new()
	var client = link.connect_client(Wire.new(0.05, 0.0))
	_pass_ticks(link, client, 5)
	expect_eq(client.get_connection_status(), MultiplayerPeer.CONNECTION_CONNECTING)
	_pass_ticks(link, client, 1)
	expect_eq(client.get_connection_status(), MultiplayerPeer.CONNECTION_CONNECTED)


## Sends numbered packets from a client, one a tick, and returns the numbers that the server got.
func _send(wire, mode, random_seed = 1):
	var link = SimulatedLink.new(random_seed)
	var client = link.connect_client(wire)
	_pass_ticks(link, client, 120)
	client.transfer_mode = mode
	for number in PACKETS:
		client.put_packet([number])
		_pass_ticks(link, client, 1)
	_pass_ticks(link, client, 120)
	var received = []
	while link.server.get_available_packet_count() > 0:
		received.append(link.server.get_packet()[0])
	return received


func _pass_ticks(link, client, count):
	for tick in count:
		link.advance(TICK)
		link.server.poll()
		client.poll()


func _is_sorted(numbers):
	return range(1, numbers.size()).all(func(i): return numbers[i - 1] < numbers[i])
