class_name RoughCase
extends GripCase
## A [GripCase] whose player, as a client, is on a [RoughWire].

const NOT_REACHABLE := InteractionSystem.REJECT_NOT_REACHABLE
const CLAIMED := InteractionSystem.REJECT_CLAIMED
const BLEND_TIME := 0.1
const RUNNING_SPEED := 5.0

## The player's connection.
var wire := RoughWire.new()
## "direct" or "physics": how [method add_box] makes its item move.
var movement := "direct"


func variants() -> Array:
	return [{mode = "client"}]


func before_each() -> void:
	var online := mode == "client"
	mode = "offline"
	await super()
	if online:
		mode = "client"
		stage.join(wire)
		configure(pawn, {player = stage.local.id})
		await until(stage.local.is_online)


func settle() -> void:
	await super()
	if stage.get_audience().any(_awaits_reliable):
		await deliver()
		await seconds(SETTLE_TIME)


## Waits until no reliable packet is on its way, however often it has to be sent.
func deliver() -> void:
	var quiet := 0
	while quiet < 3:
		await frames()
		quiet = 0 if stage.get_audience().any(_awaits_reliable) else quiet + 1


## Adds a weightless 20 cm item with this test's [member movement].
func add_box(at := AHEAD, profile := {}, settings := {}) -> Prop:
	var moving := {movement = PHYSICS if movement == "physics" else DIRECT}
	var box := place_item(at, profile.merged(moving), settings)
	await deliver()
	return box


func hold_box(at := AHEAD, profile := {}, settings := {}) -> Prop:
	var box := await add_box(at, profile, settings)
	hand.request_grab_target(box)
	await deliver()
	expect_held(box)
	return box


## Adds a dock, and a small item that is seated in it.
func add_docked(at := AHEAD) -> Array:
	var dock := stage.place(func(): return Dock.new(), stage.local.level, {position = at})
	configure(dock, {required_group = &""})
	var part := await add_box(at, {}, {size = Vector3.ONE * 0.1})
	await settle()
	expect_eq(dock.get_occupant(), part, "occupant")
	return [dock, part]


## Adds a drawer that slides 30 cm to the right.
func add_drawer(at := AHEAD, settings := {}) -> Prop:
	var slider := {
		constraint = ManipulationProfile.CONSTRAINT_LINEAR,
		constraint_axis = Vector3.RIGHT,
		maximum_hands = 1,
	}
	return await add_item(at, slider, settings)


## Makes [member pawn] a new one, which a [MultiplayerSynchronizer] moves on the other machines.
func use_synchronized_pawn(at := Vector3.ZERO) -> void:
	for copy: Node in copies(pawn):
		copy.free()
	# The stage itself moves only the pawns that are directly under the level.
	var players := stage.place(func(): return Node3D.new(), stage.local.level)
	pawn = stage.place(PAWN, players, {player = stage.local.id, position = at})
	hand = pawn.hand
	stage.place(_create_synchronizer, pawn)
	await settle()


## Calls [param step] at the start of each frame, as [method during] does, and returns what
## [param measure] gives as each of those frames is drawn.
func film(duration: float, measure: Callable, step := func(_time): pass) -> Array:
	var samples := []
	for frame in roundi(duration / TICK):
		step.call(frame * TICK)
		await end_of_frame()
		samples.append(measure.call())
		await frames()
	return samples


## The differences between neighbouring [param samples].
func steps_of(samples: Array) -> Array:
	return range(1, samples.size()).map(func(i): return samples[i] - samples[i - 1])


func longest_step(places: Array) -> float:
	return steps_of(places).map(func(step): return step.length()).max()


## Checks that every machine shows [param item] within 2 mm and 0.2° of the server's, in the same
## hands.
func expect_agreed(item: Prop) -> void:
	var truth: Prop = server(item)
	var millimetres := 0.0
	var degrees := 0.0
	for copy: Prop in copies(item):
		millimetres = maxf(millimetres, millimetres_between(pose_of(copy), pose_of(truth)))
		degrees = maxf(degrees, degrees_between(pose_of(copy), pose_of(truth)))
	expect_figure("disagreement in mm", millimetres, 2.0)
	expect_figure("disagreement in degrees", degrees, 0.2)
	expect_hands(item, InteractionSystem.find_hands(truth))


## Checks a figure that must be exceeded, and prints it under [code]--verbose[/code].
func expect_figure_over(what: String, actual: float, limit: float) -> void:
	if "--verbose" in OS.get_cmdline_user_args():
		print("      %s: %.3f (over %s)" % [what, actual, limit])
	expect_more(actual, limit, what)


func _awaits_reliable(machine: Machine) -> bool:
	if machine.wire == null:
		return false
	var packets := machine.wire.up.in_flight + machine.wire.down.in_flight
	return packets.any(func(pair): return pair[1].mode == MultiplayerPeer.TRANSFER_MODE_RELIABLE)


func _create_synchronizer() -> MultiplayerSynchronizer:
	var synchronizer := MultiplayerSynchronizer.new()
	synchronizer.replication_config = SceneReplicationConfig.new()
	for property: NodePath in [^".:position", ^".:rotation"]:
		synchronizer.replication_config.add_property(property)
	return synchronizer
