extends "fingers_case.gd"
## What fingers cost on the wire.


func variants():
	return combine({mode = ["client"]})


func test_fingers_add_at_most_eight_bytes_to_a_pose():
	player.get_node("MultiplayerSynchronizer").public_visibility = false
	player.left_hand.active = false
	await settle()
	var with_fingers = await _measure()
	hand.set_finger_pose(null)
	var without = await _measure()
	expect_more(with_fingers, without, "bytes a pose")
	expect_less(with_fingers - without, 8.001, "bytes a pose")


# The mean size of the packets of a hand that moves.
func _measure():
	var lane = stage.local.wire.up
	var before = Vector2(lane.bytes, lane.history.size())
	await during(1.0, func(time): move(right, RIGHT + Vector3.UP * 0.1 * sin(time * TAU)))
	return (lane.bytes - before.x) / (lane.history.size() - before.y)
