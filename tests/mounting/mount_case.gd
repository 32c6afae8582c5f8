class_name MountCase
extends PlayCase
## A [PlayCase] with a [member base] to mount things on, placed in one of several awkward ways.
##
## The player rides with the level, so positions in these tests are relative to the level.

## Each of these is also tilted.
const MOUNTS: Array[String] = ["enlarged", "shrunk", "moving", "far"]
const SCALES := {enlarged = 2.0, shrunk = 0.5}
const TILT := Vector3(0.4, 0.5, 1.1)
const FAR := Vector3(800, 0, -600)
const CATCH_UP_TIME := 0.5

## "plain", or one of [constant MOUNTS].
var mount := "plain"
## An empty node at [constant AHEAD].
var base: Node3D
## How fast the whole level travels and yaws, as a ship does.
var ship_velocity := Vector3.ZERO
var ship_spin := 0.0

var _ship := Transform3D()


func before_each() -> void:
	await super()
	var pose := Transform3D(Basis() if mount == "plain" else Basis.from_euler(TILT), AHEAD)
	pose = pose.scaled_local(Vector3.ONE * SCALES.get(mount, 1.0))
	base = stage.place(func(): return Node3D.new(), stage.local.level, {transform = pose})
	if mount == "far":
		configure(stage.local.level, {position = FAR})
	elif mount == "moving":
		ship_velocity = Vector3(2, 0.5, -2)
		ship_spin = 0.5


func _physics_process(delta: float) -> void:
	if ship_velocity or ship_spin:
		_ship = _ship.translated(ship_velocity * delta).rotated_local(Vector3.UP, ship_spin * delta)
		for machine in stage.machines:
			machine.level.transform = _ship


## The place in the level that is [param offset] from the base, in metres along the base's axes.
func on_base(offset: Vector3) -> Vector3:
	return base.transform.orthonormalized() * offset


## Where [param node] is in the level of its own machine.
func in_level(node: Node3D) -> Transform3D:
	return stage.machine_of(node).level.global_transform.affine_inverse() * node.global_transform


## Carries a hand of the player in a straight line, and waits until everyone has seen it.
func move_hand(to: Vector3, by := hand, duration := 0.1) -> void:
	var from := by.position
	var steps := ceili(duration / TICK)
	for step in steps:
		by.position = from.lerp(to, (step + 1.0) / steps)
		await frames()
	await settle()


## Connects one more machine, hosting first if need be, and gives it the time to catch up.
func join_late() -> Machine:
	var late := start_joining()
	await catch_up(late)
	return late


## The first half of [method join_late], for tests that watch the newcomer's signals.
func start_joining() -> Machine:
	if not stage.server.is_online():
		stage.host()
	return stage.add_client(Wire.new())


func catch_up(machine: Machine) -> void:
	await until(machine.is_online)
	await seconds(CATCH_UP_TIME)


## Checks that every machine draws [param item] at [param offset] from its own [param carrier].
func expect_riding(item: Node3D, carrier: Node3D, offset := Transform3D()) -> void:
	await end_of_frame()
	for machine in stage.get_audience():
		var drawn: Transform3D = stage.copy(item, machine).global_transform.orthonormalized()
		var frame: Transform3D = stage.copy(carrier, machine).global_transform.orthonormalized()
		expect_near(frame.inverse() * drawn, offset, 0.002, "the offset on peer %d" % machine.id)
	await frames()


## Checks what a getter of [param node] gives on every machine. A node stands for its copy there.
func expect_everywhere(node: Node, getter: StringName, expected: Variant) -> void:
	for machine in stage.get_audience():
		var its_value: Variant = stage.copy(expected, machine) if expected is Node else expected
		var actual: Variant = stage.copy(node, machine).call(getter)
		expect_eq(actual, its_value, "%s on peer %d" % [getter, machine.id])


## Checks a promised figure, and prints it if the runner is verbose.
func expect_figure(what: String, measured: float, limit: float) -> void:
	expect_less(measured, limit, what)
	if "--verbose" in OS.get_cmdline_user_args():
		print("      %s [%s, %s]: %.4f, limit %s" % [what, mode, mount, measured, limit])
