class_name StrikeCase
extends ThrowCase
## A [ThrowCase] whose player holds an axe above a log. The edge is 30 cm ahead of the palm.
##
## The log is farther away than the palm ever goes, so it never hides the hand.

const RAISED := Vector3(0, 2.1, -0.6)
const REACH := Vector3(0, 0, -0.3)
## The middle of the log's upper face.
const TOP := Vector3(0, 1.3, -0.9)
const LOG := Vector3(0.6, 0.1, 0.2)
const CHOP := 1.4

var axe: Prop
var edge: StrikeNode
## The server's [signal StrikeNode.struck].
var strikes: Recorder


func before_each() -> void:
	await super()
	right.position = RAISED
	axe = place_item(RAISED, {}, {size = Vector3.ONE * 0.1})
	edge = add_edge()
	strikes = watch(server(edge).struck)
	await settle()
	await grab(axe, right)


func add_edge(settings := {}) -> StrikeNode:
	return stage.place(func(): return StrikeNode.new(), axe, settings)


func add_log(settings := {}, source: Variant = WALL) -> Prop:
	var size: Vector3 = settings.get("size", LOG)
	var placement := {size = size, position = TOP + Vector3.DOWN * size.y / 2.0}
	return stage.place(source, stage.local.level, settings.merged(placement))


## Gives [param parent] a box-shaped collider.
func add_box(parent: Node, at := Vector3.ZERO, size := LOG) -> void:
	var box := BoxShape3D.new()
	box.size = size
	stage.place(func(): return CollisionShape3D.new(), parent, {shape = box, position = at})


## Carries the palm in a straight line at a steady [param speed].
func carry(to: Vector3, speed: float) -> void:
	var from := right.transform
	var path := func(time: float):
		return from.translated(from.origin.direction_to(to) * speed * time)
	await swing(path, from.origin.distance_to(to) / speed)


## Swings straight down through the log, from [param extra] above [constant RAISED].
func chop(speed := 4.0, extra := 0.0) -> void:
	await raise(Transform3D(Basis(), RAISED + Vector3.UP * extra))
	await carry(RAISED + Vector3.DOWN * CHOP, speed)
	await settle()


## Jumps to [param pose] without a sweep.
func raise(pose := Transform3D(Basis(), RAISED)) -> void:
	if right.transform != pose:
		right.transform = pose
		right.notify_teleported()
		await settle()


## Turns the palm in place at 6 rad/s, so that an edge 0.8 m out meets the log when level.
func pivot() -> void:
	configure(edge, {position = Vector3(0, 0, -0.5)})
	var palm := TOP + Vector3(0, 0.02, 0.8)
	var turn := func(time: float): return Transform3D(Basis(Vector3.RIGHT, 1.3 - 6.0 * time), palm)
	await raise(turn.call(0.0))
	await swing(turn, 0.35)
	await settle()


## Checks that a 4 m/s chop strikes once and reads within 10%, whenever between poses it lands.
func expect_true_chops(trials: int) -> void:
	var worst := 0.0
	for trial in trials:
		strikes.calls.clear()
		await chop(4.0, 0.137 * trial / trials)
		if expect_eq(strikes.count, 1, "strikes"):
			worst = maxf(worst, absf(strikes.last("speed") / 4.0 - 1.0))
	expect_figure("strike speed error [%s, %s, %d], %%" % [mode, clock, rate], 100.0 * worst, 10.0)


func expect_one_strike(speed: float) -> void:
	if expect_eq(strikes.count, 1, "strikes"):
		var error := absf(strikes.last("speed") / speed - 1.0)
		expect_figure("error at %s m/s [%s], %%" % [speed, mode], 100.0 * error, 10.0)


## Gives a client a round trip of 150 ms, and 5% loss.
func worsen_the_link() -> void:
	if mode == "client":
		stage.local.wire.lag = 0.075
		stage.local.wire.loss = 0.05
		await seconds(0.5)
