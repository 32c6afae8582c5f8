class_name SpearCase
extends MountCase
## A [MountCase] with spears and a board to hit. The board's face looks at the player.

const SPEAR := preload("res://spears/spear.tscn")
const HALF_LENGTH := 0.35
const DEPTH := 0.15
## The middle of the board's face.
const BULL := Vector3(0, 1.5, -2.5)
const BOARD := Vector3(4, 2, 0.4)


func add_board(settings := {}, source: Variant = WALL) -> Prop:
	var size: Vector3 = settings.get("size", BOARD)
	var placement := {size = size, position = BULL + Vector3.FORWARD * size.z / 2.0}
	return stage.place(source, stage.local.level, settings.merged(placement))


## The direction that is [param degrees] off the board's normal, into the board.
func heading(degrees: float) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees))


## A spear that points at the bull along [param direction], with its tip [param distance] from it.
func add_spear(direction := Vector3.FORWARD, settings := {}, distance := 1.0) -> Prop:
	var at := BULL - direction * (distance + HALF_LENGTH)
	return await add(SPEAR, at, settings.merged({basis = Basis.looking_at(direction)}))


## Launches [param shaft], and waits until it has flown 1.5 m and everyone has seen that.
func fly(shaft: Prop, velocity: Vector3) -> void:
	server(shaft).spear.launch(velocity)
	await seconds(1.5 / velocity.length())
	await settle()


## Adds a spear and lodges it in whatever is at the bull.
func lodge(settings := {}) -> Prop:
	var shaft := await add_spear(Vector3.FORWARD, settings)
	await fly(shaft, Vector3.FORWARD * 20.0)
	expect_embedded(shaft)
	return shaft


func expect_embedded(shaft: Prop, embedded := true) -> void:
	expect_everywhere(shaft.spear, &"is_embedded", embedded)
	expect_everywhere(shaft.manipulation, &"is_attached", embedded)


## Checks that [param shaft] has met the board, and is loose on the near side of it.
func expect_bounced(shaft: Prop, incoming: Vector3) -> void:
	expect_embedded(shaft, false)
	expect_free(shaft)
	expect_more(gap(server(shaft).linear_velocity, incoming), -0.2 * incoming.z, "lost velocity")
	for copy: Prop in copies(shaft):
		expect_more(copy.position.z, BULL.z, "z of %s" % copy.get_path())


func degrees_off(shaft: Node3D, direction: Vector3) -> float:
	return rad_to_deg(direction.angle_to(-shaft.global_basis.z))
