extends SpearCase
## No arrow at 25 m/s passes through a 2 cm wall, however it meets it.

const SPEED := 25.0
const COLUMNS := 16
const SPACING := 2.0
## High enough for the floor to play no part.
const MIDDLE := Vector3(0, 60, -5)

var _random := RandomNumberGenerator.new()
var _volley_size := 250


func before_each():
	await super()
	_random.seed = 1
	# The 1,000 arrows fly offline. A client watches a few of each kind.
	if mode == "client":
		_volley_size = 16
	add_board({size = Vector3(100, 100, 0.02), position = MIDDLE + Vector3(0, 0, -0.01)})


func test_arrows_that_come_head_on_all_embed():
	expect_eq(await _shoot(0.0, 58.0, 0.0, 0.0), _volley_size, "embedded")


func test_arrows_that_glance_all_bounce():
	expect_eq(await _shoot(62.0, 85.0, 0.0, 0.0), 0, "embedded")


func test_arrows_that_come_side_on_all_bounce():
	expect_eq(await _shoot(0.0, 10.0, 80.0, 0.0), 0, "embedded")


func test_arrows_that_tumble_stay_on_their_side():
	await _shoot(0.0, 80.0, 0.0, 20.0)


## Flies a volley at between [param least] and [param most] degrees off the normal, with shafts at
## least [param yaw] degrees off their paths, and returns how many embedded.
func _shoot(least, most, yaw, spin):
	var velocities = {}
	for i in _volley_size:
		var roll = Basis(Vector3.BACK, _random.randf() * TAU)
		var path = roll * heading(_random.randf_range(least, most))
		var facing = Basis.looking_at(path).rotated(path, _random.randf() * TAU)
		if yaw:
			facing *= Basis(Vector3.UP, deg_to_rad(_random.randf_range(yaw, 180.0 - yaw)))
		if spin:
			facing = Basis(_any_direction(), _random.randf() * TAU)
		var lane = Vector3(i % COLUMNS, floori(float(i) / COLUMNS), 0) - Vector3(8, 8, 0)
		var clearance = 0.03 + HALF_LENGTH * (1.0 if spin else absf(facing.z.z))
		var run_up = path * _random.randf() * 3.0 * SPEED * TICK
		var at = MIDDLE + lane * SPACING + Vector3.BACK * clearance - run_up
		# The arrows meet only the wall.
		var settings = {transform = Transform3D(facing, at), collision_layer = 0b10}
		settings["spear.align_to_velocity"] = not (yaw or spin)
		velocities[stage.place(SPEAR, stage.local.level, settings)] = path * SPEED
	await settle()
	for shaft in velocities:
		server(shaft).spear.launch(velocities[shaft])
		server(shaft).angular_velocity = _any_direction() * spin
	await seconds(0.1)
	await settle()
	return _count_embedded(velocities)


func _count_embedded(velocities):
	var embedded = 0
	var through = 0
	var unhindered = 0
	for shaft in velocities:
		embedded += int(shaft.spear.is_embedded())
		through += int(copies(shaft).any(func(copy): return copy.position.z < MIDDLE.z - 0.02))
		unhindered += int(gap(server(shaft).linear_velocity, velocities[shaft]) < 0.1)
	expect_eq(through, 0, "arrows behind the wall")
	expect_eq(unhindered, 0, "arrows that met nothing")
	return embedded


func _any_direction():
	return Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()
