extends Tour
## Plays part of the VR lab through a real OpenXR runtime: Monado, with its remote driver.
##
## [code]cargo xtask test --openxr[/code] starts it. Nothing here touches a tracker: every pose and
## button goes to Monado, and comes back through Godot's OpenXR interface and default action map.
## It needs [code]--fixed-fps[/code], as a pose comes back a frame after it is sent.

const LAB := "res://labs/vr/vr_lab.tscn"
const PORT_VARIABLE := "MONADO_REMOTE_PORT"
const HEAD := MonadoRemote.Device.HEAD
const LEFT := MonadoRemote.Device.LEFT
const RIGHT := MonadoRemote.Device.RIGHT
## In real seconds: the runtime paces the frames.
const REAL_TIME_LIMIT := 480.0
## These three are in the play area.
const EYES := Vector3(0.0, 1.6, 0.0)
const LEFT_REST := Vector3(-0.25, 1.3, -0.2)
const RIGHT_REST := Vector3(0.25, 1.3, -0.2)
const THROW_SPEED := 3.0
const PULL_FRAMES := 15

var _remote := MonadoRemote.new()
var _lab: VRLab
var _player: InteractionVRPlayer
# Where each palm was last sent, in the world.
var _sent: Dictionary[MonadoRemote.Device, Transform3D] = {}
# The reason and the velocity of each grip that has ended on the item being watched.
var _reasons: Array[int] = []
var _velocities: Array[Vector3] = []


func _ready() -> void:
	await get_tree().process_frame
	if await _start():
		await _shoot_the_rifle()
		await _throw_the_piston()
		await _lose_tracking()
		await _pass_the_pistol()
		await _press_a_button()
		await _climb()
		await _leave_the_lab()
	await _fall_silent()
	_finish()


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() > REAL_TIME_LIMIT * 1000.0 and not _is_finished:
		check("The tour ends within %d s" % REAL_TIME_LIMIT, false)
		_finish()


func _start() -> bool:
	chapter("Start OpenXR")
	var openxr := XRServer.find_interface("OpenXR")
	var is_running := openxr != null and openxr.is_initialized()
	check("OpenXR is running (it needs a runtime, and --xr-mode on)", is_running)
	if not is_running:
		return false
	var runtime: String = openxr.get_system_info().get("XRRuntimeName", "")
	check('The runtime is Monado: "%s"' % runtime, "Monado" in runtime)
	var answers := _remote.open(OS.get_environment(PORT_VARIABLE).to_int())
	check("Its remote driver answers at the port in %s" % PORT_VARIABLE, answers)
	if not answers:
		return false
	_remote.set_pose(HEAD, Transform3D(Basis.IDENTITY, EYES))
	_remote.set_pose(LEFT, Transform3D(Basis.IDENTITY, LEFT_REST))
	_remote.set_pose(RIGHT, Transform3D(Basis.IDENTITY, RIGHT_REST))
	_remote.set_tracked(LEFT, true)
	_remote.set_tracked(RIGHT, true)
	_remote.send()
	get_tree().change_scene_to_file(LAB)
	await get_tree().scene_changed
	_lab = get_tree().current_scene
	_player = _lab.spawner.local_player
	return await _check_the_devices()


func _check_the_devices() -> bool:
	var failures := _failed
	await expect(
		"Both controllers are tracked, where Monado has them",
		func() -> bool: return _is_at(LEFT, LEFT_REST) and _is_at(RIGHT, RIGHT_REST)
	)
	check("So is the head", _player.head.position.distance_to(EYES) < 0.01)
	check("The emulator is off", not _player.emulator.is_running())
	await RenderingServer.frame_post_draw
	var objects := get_viewport().get_render_info(
		Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_OBJECTS_IN_FRAME
	)
	check("The lab is drawn in the headset", get_viewport().use_xr and objects > 0)
	# Drawing two eyes in software for every frame would take many minutes.
	get_viewport().disable_3d = true
	return _failed == failures


func _shoot_the_rifle() -> void:
	chapter("Grab the rifle, and use it with two hands")
	await _press_a()
	check("The A button goes to the first station", _lab.travel.station == _find("Rifle"))
	var rifle: Firearm = _find("Rifle/Rifle")
	var shots: Array[Node3D] = []
	rifle.fired.connect(func(body: Node3D) -> void: shots.append(body))
	await _move(RIGHT, _find("Rifle/Rifle/Main").global_transform)
	await _squeeze(RIGHT, 0.5)
	check("Half a squeeze takes nothing", not _player.right_hand.has_requested_grip())
	await _squeeze(RIGHT, 1.0)
	await expect("A full squeeze takes the rifle", _holds.bind(RIGHT, rifle))
	var main := _player.global_transform.translated_local(Vector3(0.15, 1.3, -0.3))
	await _move(RIGHT, main, 0.3)
	await _wait(0.3)
	await _move(LEFT, main.translated_local(_find("Rifle/Rifle/Support").position))
	await _squeeze(LEFT, 1.0)
	await expect("The left hand joins it", _holds.bind(LEFT, rifle))
	var can := _find("Rifle/Can1")
	var mark := can.global_position + Vector3.UP * 0.13
	var aim := main.looking_at(mark - Vector3.UP * rifle.muzzle.position.y)
	check("It does not point at the can yet", _miss(rifle, mark) > 0.3)
	await _move(LEFT, aim.translated_local(_find("Rifle/Rifle/Support").position), 0.2)
	await expect("The left hand alone aims it", func() -> bool: return _miss(rifle, mark) < 0.04)
	_remote.set_trigger(RIGHT, 1.0)
	await _send()
	_remote.set_trigger(RIGHT, 0.0)
	await _send()
	check("The trigger fires one shot, which hits the can", shots.size() == 1 and shots[0] == can)
	await _squeeze(LEFT, 0.0)
	await _squeeze(RIGHT, 0.0)
	check("Opening both hands lets it go", not InteractionSystem.is_claimed(rifle))
	await _move(LEFT, _player.origin.global_transform.translated_local(LEFT_REST))


func _throw_the_piston() -> void:
	chapter("Turn, and throw the piston")
	var piston := await _take_the_piston()
	var before := _player.head.global_basis
	_remote.set_stick(RIGHT, Vector2.LEFT)
	await _send()
	_remote.set_stick(RIGHT, Vector2.ZERO)
	await _send()
	var turn := before.z.signed_angle_to(_player.head.global_basis.z, Vector3.UP)
	check("The thumbstick turns the player 45° to the left", absf(turn - PI / 4.0) < 0.01)
	check("The piston is still in the hand", _holds(RIGHT, piston))
	await _move(RIGHT, _player.right_hand.get_grip_transform())
	var velocity := _player.head.global_basis * Vector3(0.0, 0.6, -0.8) * THROW_SPEED
	await _swing(velocity, 0.2)
	_remote.set_grip(RIGHT, 0.0)
	await _swing(velocity, 0.1)
	check("Letting go in a swing is a throw", _reasons == [InteractionSystem.RELEASE_RELEASED])
	var error := _velocities[0].distance_to(velocity) if _velocities else INF
	check("It leaves at the hand's 3 m/s, off by %.2f m/s" % error, error < 0.15 * THROW_SPEED)
	check("It flies that way", piston.linear_velocity.dot(velocity) > 0.5 * THROW_SPEED ** 2)


func _lose_tracking() -> void:
	chapter("Lose tracking")
	InteractionSystem.reset_all(_lab)
	var piston := await _take_the_piston()
	_remote.set_tracked(RIGHT, false)
	await _send(0.1)
	check("The hand knows that it is lost", not _player.right_hand.has_valid_tracking())
	check("The other is still tracked", _player.left_hand.has_valid_tracking())
	_remote.set_tracked(RIGHT, true)
	await _send(0.4)
	check("A loss of 0.1 s keeps the piston", _holds(RIGHT, piston) and _reasons.is_empty())
	await _swing(Vector3.UP * 2.0, 0.15)
	_remote.set_tracked(RIGHT, false)
	await _send(0.4)
	check("A loss of 0.4 s drops it", _reasons == [InteractionSystem.RELEASE_TRACKING_LOST])
	check("It is not thrown, though the hand was moving", _velocities == [Vector3.ZERO])
	_remote.set_tracked(RIGHT, true)
	await _send()
	check("The hand comes back empty", _holds(RIGHT, null) and _hand(RIGHT).has_valid_tracking())


func _pass_the_pistol() -> void:
	chapter("Pass the pistol between the hands")
	await _squeeze(RIGHT, 0.0)
	_lab.travel.go_to(_find("Pistol"))
	var pistol := _find("Pistol/Pistol")
	await _move(
		RIGHT, Transform3D(_player.global_basis, pistol.global_position + Vector3.UP * 0.03)
	)
	await _squeeze(RIGHT, 1.0)
	await expect("The right hand takes it", _holds.bind(RIGHT, pistol))
	var ahead := _player.global_transform.translated_local(Vector3(0.0, 1.3, -0.35))
	await _move(RIGHT, ahead, 0.15)
	var beside := ahead.translated_local(Vector3.LEFT * 0.04)
	await _move(LEFT, beside)
	await _squeeze(LEFT, 1.0)
	check("The left takes it over", _holds(LEFT, pistol) and _holds(RIGHT, null))
	await _squeeze(RIGHT, 0.0)
	await expect(
		"It comes to the left palm",
		func() -> bool: return pistol.global_position.distance_to(beside.origin) < 0.005
	)
	await _squeeze(LEFT, 0.0)


func _press_a_button() -> void:
	chapter("Press a button")
	_lab.travel.go_to(_find("Console"))
	var cap := _find("Console/Console/Face/Power").global_transform
	var robot: Robot = _find("Console/Console/Robot")
	var flat := Basis(Vector3.FORWARD, Vector3.RIGHT, Vector3.DOWN)
	var above := cap * Transform3D(flat, Vector3.BACK * 0.1)
	await _move(LEFT, above)
	check("A palm above it does nothing", not robot.is_awake)
	await _move(LEFT, cap * Transform3D(flat, Vector3.BACK * 0.03), 0.1)
	await _move(LEFT, above, 0.1)
	check("One push of the palm leaves the robot on", robot.is_awake)


func _climb() -> void:
	chapter("Climb")
	_lab.travel.go_to(_find("Climb"))
	await _pull_up(LEFT, "Hold2", 0.4)
	await _pull_up(RIGHT, "Hold3", 0.8)
	await _squeeze(RIGHT, 0.0)
	await expect("Letting go drops the player", func() -> bool: return _player.position.y < 0.02)


# Takes a hold, lets go with the other hand, and pulls until the feet should be at a height.
func _pull_up(device: MonadoRemote.Device, hold: String, height: float) -> void:
	var palm := Transform3D(_player.global_basis, _find("Climb/Holds/" + hold).global_position)
	await _move(device, palm)
	await _squeeze(device, 1.0)
	await expect("A hand takes " + hold, _holds.bind(device, _find("Climb/Holds")))
	await _squeeze(RIGHT if device == LEFT else LEFT, 0.0)
	# In the play area, which rises as the hand comes down.
	var start := _player.origin.global_transform.affine_inverse() * palm
	var pull := Vector3.DOWN * (height - _player.position.y)
	for frame in PULL_FRAMES:
		_remote.set_pose(device, start.translated(pull * (frame + 1.0) / PULL_FRAMES))
		_remote.send()
		await get_tree().process_frame
	await _send()
	check("Pulling lifts the feet to %.1f m" % height, absf(_player.position.y - height) < 0.02)


func _leave_the_lab() -> void:
	chapter("Go back to the start menu")
	_lab.menu.go_to_start_menu()
	await get_tree().scene_changed
	await _wait(0.1)
	var lobby := (get_tree().current_scene as Start).lobby
	var camera := get_viewport().get_camera_3d()
	check(
		"Its lobby has the headset", lobby and camera == lobby.player.head and get_viewport().use_xr
	)


func _take_the_piston() -> RigidBody3D:
	_lab.travel.go_to(_find("Engine"))
	var piston: RigidBody3D = _find("Engine/Piston")
	await _move(
		RIGHT, Transform3D(_player.global_basis, piston.global_position + Vector3.UP * 0.08)
	)
	await _squeeze(RIGHT, 1.0)
	await expect("The right hand takes the piston", _holds.bind(RIGHT, piston))
	var item: ManipulationNode = piston.get_node(^"ManipulationNode")
	if not item.grip_ended.is_connected(_on_grip_ended):
		item.grip_ended.connect(_on_grip_ended)
	_reasons.clear()
	_velocities.clear()
	await _move(RIGHT, _player.global_transform.translated_local(RIGHT_REST), 0.2)
	return piston


func _on_grip_ended(
	_by: InteractorNode, _last: bool, reason: int, linear: Vector3, _angular: Vector3
) -> void:
	_reasons.append(reason)
	_velocities.append(linear)


# Takes a palm to a pose in the world.
func _move(device: MonadoRemote.Device, goal: Transform3D, duration := 0.0) -> void:
	var start := _hand(device).get_grip_transform()
	var time := 0.0
	while time < duration:
		time += get_process_delta_time()
		_place(device, start.interpolate_with(goal, smoothstep(0.0, duration, time)))
		await get_tree().process_frame
	_place(device, goal)
	await _send()


# Moves the right palm on from where it was last sent.
func _swing(velocity: Vector3, duration: float) -> void:
	for frame in roundi(duration / get_process_delta_time()):
		_place(RIGHT, _sent[RIGHT].translated(velocity * get_process_delta_time()))
		await get_tree().process_frame


func _place(device: MonadoRemote.Device, palm: Transform3D) -> void:
	_sent[device] = palm
	_remote.set_pose(device, _player.origin.global_transform.affine_inverse() * palm)
	_remote.send()


func _squeeze(device: MonadoRemote.Device, value: float) -> void:
	_remote.set_grip(device, value)
	await _send()


func _press_a() -> void:
	for pressed: bool in [true, false]:
		_remote.set_a_button(RIGHT, pressed)
		await _send()


# Sends the state, and gives the game time to act on it.
func _send(duration := 0.12) -> void:
	_remote.send()
	await _wait(duration)


func _wait(duration: float) -> void:
	for frame in roundi(duration / get_process_delta_time()):
		await get_tree().process_frame


func _find(path: NodePath) -> Node3D:
	return _lab.get_node(^"Stations").get_node(path)


func _hand(device: MonadoRemote.Device) -> InteractorNode:
	return _player.left_hand if device == LEFT else _player.right_hand


func _holds(device: MonadoRemote.Device, item: Node3D) -> bool:
	return _hand(device).get_held_target() == item


func _is_at(device: MonadoRemote.Device, place: Vector3) -> bool:
	var palm := _player.origin.to_local(_hand(device).global_position)
	return _hand(device).has_valid_tracking() and palm.distance_to(place) < 0.01


# How far from a point a shot would pass.
func _miss(rifle: Firearm, point: Vector3) -> float:
	return rifle.muzzle.to_local(point).slide(Vector3.BACK).length()
