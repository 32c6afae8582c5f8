class_name Payloads
## Picks the addon's packets out of what a [WireLane] has carried.

## Godot sends an RPC of plain bytes as this mark, a byte for the node, two for the method, and the
## payload.
const SHORT_RPC := 0xC0
const SHORT_HEADER := 4
## Until the receiver has confirmed the node, its path follows the payload. Four bytes say where.
const LONG_RPC := 0xE0
const LONG_HEADER := 7


## The payloads from packet number [param start] on, of one transfer mode or of all.
static func of(lane: WireLane, start := 0, mode := -1) -> Array[PackedByteArray]:
	var payloads: Array[PackedByteArray] = []
	for packet: WirePacket in lane.history.slice(start):
		var bytes := packet.bytes
		if bytes.is_empty() or mode not in [-1, packet.mode]:
			continue
		if bytes[0] == SHORT_RPC:
			payloads.append(bytes.slice(SHORT_HEADER))
		elif bytes[0] == LONG_RPC:
			payloads.append(bytes.slice(LONG_HEADER, bytes.decode_u32(1) & 0x7FFF_FFFF))
	return payloads


static func size_of(payloads: Array[PackedByteArray]) -> int:
	return payloads.reduce(func(sum: int, payload: PackedByteArray): return sum + payload.size(), 0)
