class_name TrafficCase
extends PlayCase
## Counts what the addon puts on the simulated link, with the player as a client.

const UNRELIABLE := MultiplayerPeer.TRANSFER_MODE_UNRELIABLE


func variants():
	return [{mode = "client"}]


## Places weightless crates in rows of ten from [param corner] on, and returns the server's.
func add_crates(count: int, corner: Vector3) -> Array:
	var crates := []
	for i in count:
		var place := corner + 0.6 * Vector3(i % 10, 0, floori(i / 10.0))
		crates.append(server(stage.place(CRATE, stage.local.level, {position = place})))
	await settle()
	return crates


## Has [param crates] rise at 1 m/s, spinning.
func launch(crates: Array) -> void:
	for crate: RigidBody3D in crates:
		crate.linear_velocity = Vector3.UP
		crate.angular_velocity = Vector3(1, 2, 3)


func halt(crates: Array) -> void:
	for crate: RigidBody3D in crates:
		crate.linear_velocity = Vector3.ZERO
		crate.angular_velocity = Vector3.ZERO


## The bytes that each of [param lanes] carries while [param activity] is awaited.
func count_bytes(lanes: Array, activity: Callable) -> Array:
	var before := lanes.map(func(lane: WireLane): return lane.bytes)
	await activity.call()
	return range(lanes.size()).map(func(i: int): return lanes[i].bytes - before[i])
