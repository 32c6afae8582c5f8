extends "res://vr_player/furnished_player_case.gd"
## The VR player before a wall to climb.

## The wall's face, and how high a hand is at the start and at the end of a pull.
const FACE := -0.45
const HIGH := 1.7
const LOW := 1.2

var wall: Node3D
var climbable: InteractionClimbable
var climber: InteractionClimber
var endings: Recorder


func before_each():
	await super()
	climber = player.get_node("InteractionClimber")
	endings = watch(climber.climb_ended)
	move(left, grip_of(left, LOW))
	move(right, grip_of(right, LOW))


func add_climbing_wall(height := 8.0, parent: Node = null, is_mesh := true):
	var at = Vector3(0, height / 2.0, FACE - 1.0)
	wall = place_solid(StaticBody3D, at, Vector3(4, height, 2), parent, is_mesh)
	climbable = place_node(InteractionClimbable, wall)
	await settle()


## Where a controller touches the wall, in the play area.
func grip_of(tracker, height: float) -> Vector3:
	return Vector3(-0.2 if tracker == left else 0.2, height, FACE + 0.05)


func take_hold(tracker, height := HIGH):
	await reach(tracker, grip_of(tracker, height), 0.15)
	await frames(2)
	tracker.set_input(&"grip", 1.0)
	await frames(2)


## Climbs hand over hand, half a metre with each pull, and hangs on the last hand.
func climb(pulls: int, step := func(): pass):
	for pull in pulls:
		var pair = [right, left] if pull % 2 == 0 else [left, right]
		await take_hold(pair[0])
		pair[1].set_input(&"grip", 0.0)
		await reach(pair[0], grip_of(pair[0], LOW), 0.25, step)
		await frames(2)
