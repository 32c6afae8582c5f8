class_name MonadoRemote
extends RefCounted
## A client of Monado's remote driver, which stands for a headset and two Index controllers.
##
## Change the state, then [method send] all of it.

## Each is the place of that device's state in the packet.
enum Device { HEAD = 104, LEFT = 136, RIGHT = 256 }

const _ADDRESS := "127.0.0.1"
const _SIGNATURE := "mndrmt3"
const _SIZE := 376
const _CONNECT_TIME_MSEC := 5000
# Places in a controller's state, which begins with its pose.
const _TRIGGER := 72
const _SQUEEZE := 76
const _STICK_X := 84
const _STICK_Y := 88
const _ACTIVE := 105
const _A_CLICK := 108

var _peer := StreamPeerTCP.new()
var _state: PackedByteArray


## Returns whether the driver answered, in the version of the protocol that this speaks.
func open(port: int) -> bool:
	if port <= 0 or port > 0xFFFF or _peer.connect_to_host(_ADDRESS, port) != OK:
		return false
	var deadline := Time.get_ticks_msec() + _CONNECT_TIME_MSEC
	while Time.get_ticks_msec() < deadline and _peer.poll() == OK:
		# It greets with two packets: the reset state and the latest one.
		var is_connected_now := _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED
		if is_connected_now and _peer.get_available_bytes() >= 2 * _SIZE:
			_peer.set_no_delay(true)
			var greeting: PackedByteArray = _peer.get_data(2 * _SIZE)[1]
			_state = greeting.slice(0, _SIZE)
			return _state.slice(0, _SIGNATURE.length()).get_string_from_ascii() == _SIGNATURE
		OS.delay_msec(5)
	return false


func set_pose(device: Device, pose: Transform3D) -> void:
	var turn := pose.basis.get_rotation_quaternion()
	var at := pose.origin
	var values: PackedFloat32Array = [turn.x, turn.y, turn.z, turn.w, at.x, at.y, at.z]
	for index in values.size():
		_state.encode_float(device + 4 * index, values[index])


func set_tracked(controller: Device, tracked: bool) -> void:
	_state.encode_u8(controller + _ACTIVE, int(tracked))


func set_grip(controller: Device, value: float) -> void:
	_state.encode_float(controller + _SQUEEZE, value)


func set_trigger(controller: Device, value: float) -> void:
	_state.encode_float(controller + _TRIGGER, value)


func set_stick(controller: Device, tilt: Vector2) -> void:
	_state.encode_float(controller + _STICK_X, tilt.x)
	_state.encode_float(controller + _STICK_Y, tilt.y)


func set_a_button(controller: Device, pressed: bool) -> void:
	_state.encode_u8(controller + _A_CLICK, int(pressed))


func send() -> void:
	_peer.put_data(_state)
