extends DockCase
## What is docked, attached or built in is exactly in its place on every drawn frame.

const FRAMES := 45
const TOLERANCE := 0.001

## "plain" or "interpolated".
var physics: String

var _each_frame := func(_delta): pass
var _each_tick := func(_delta): pass


func variants():
	return combine({mode = ["offline", "client"], physics = ["plain", "interpolated"]})


func before_each():
	get_tree().physics_interpolation = physics == "interpolated"
	await super()


func after_each():
	super()
	get_tree().physics_interpolation = false


func _process(delta):
	_each_frame.call(delta)


func _physics_process(delta):
	_each_tick.call(delta)


func test_a_part_in_the_holster_of_a_walking_player():
	var holster = add_dock({position = Vector3(0.4, 1, 0)}, pawn)
	var part = await add_part(holster.position)
	_each_tick = _travel.bind(pawn)
	await _expect_drawn_on(part, holster)


func test_a_part_in_an_item_that_the_camera_carries():
	var dock = add_dock({position = Vector3(0.25, 0, 0)}, await hold_crate())
	var part = await add_part(dock.global_position)
	pawn.camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_each_frame = pawn.camera.rotate_y
	await _expect_drawn_on(part, dock)


func test_a_part_in_an_item_that_flies():
	var engine = await hold_crate()
	var dock = add_dock({position = Vector3(0.25, 0, 0)}, engine)
	var part = await add_part(dock.global_position)
	await throw(Vector3(0, 1, -4), Vector3(0, 3, 0))
	await _expect_drawn_on(part, dock)


func test_an_item_on_a_surface_that_a_tween_moves():
	base.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	var crate = await add_crate()
	server(crate).manipulation.attach_to_surface(server(base))
	await settle()
	base.create_tween().tween_property(base, "position:x", 10.0, 2.0)
	await _expect_drawn_on(crate, base)


func test_a_held_drawer_on_a_moving_ship():
	var slider = {constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 1}
	var drawer = stage.place(CRATE, base, with_profile(slider))
	await move_hand(AHEAD + Vector3(0, 0, -0.1), await take(drawer))
	_each_tick = _travel.bind(stage.local.level)
	await _expect_drawn_on(drawer, base, Transform3D(Basis(), Vector3(0, 0, -0.1)))


func _expect_drawn_on(item, carrier, offset = Transform3D()):
	var start = carrier.global_transform
	var worst = 0.0
	for frame in FRAMES:
		await end_of_frame()
		var place = carrier.get_global_transform_interpolated() * offset
		worst = maxf(worst, gap(item.get_global_transform_interpolated(), place))
		await frames()
	expect_less(worst, TOLERANCE, "largest gap")
	expect_more(gap(carrier.global_transform, start), 0.4, "the carrier's travel")


func _travel(delta, node):
	node.position.z += 5.0 * delta
	node.rotation.y += delta
