class_name RoughWire
extends Wire
## A [Wire] with a round trip of 150 ms, 30 ms of jitter each way, 5% loss and reordering.

## How late a straggler is. Jitter alone cannot reorder packets that are sent at 30 Hz.
const DETOUR := 0.05

## The share of unreliable packets that later ones overtake.
var stragglers := 0.05

var _dark_until := 0.0


func _init() -> void:
	super(0.075, 0.03, 0.05)


func send(lane: WireLane, packet: WirePacket) -> void:
	if packet.mode == MultiplayerPeer.TRANSFER_MODE_RELIABLE:
		super(lane, packet)
	elif _now >= _dark_until:
		var usual := lag
		lag += DETOUR if _random.randf() < stragglers else 0.0
		super(lane, packet)
		lag = usual


## Leaves only the lag.
func calm() -> void:
	jitter = 0.0
	loss = 0.0
	stragglers = 0.0


## Keeps back the reliable packets that are put on [param lane] in the next seconds.
func hold_up(lane: WireLane, duration: float) -> void:
	lane.last_arrival[MultiplayerPeer.TRANSFER_MODE_RELIABLE] = _now + duration + lag


## Lets nothing through for some seconds. Reliable packets come afterwards.
func black_out(duration: float) -> void:
	_dark_until = _now + duration
	hold_up(up, duration)
	hold_up(down, duration)
