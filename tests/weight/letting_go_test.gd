extends GripCase
## Two hands let go of an item one after the other, and leave its body as it was authored.

const AUTHORED := {
	collision_layer = 5,
	collision_mask = 3,
	linear_damp = 0.05,
	angular_damp = 0.5,
	continuous_cd = false,
	can_sleep = true,
	custom_integrator = false,
	freeze = false,
	gravity_scale = 1.0,
	mass = 2.0,
}
const RAISE := Vector3(0, 0.6, -0.4)

var movement: String
var first_off: String


func variants():
	return [
		{mode = "offline", movement = "direct", first_off = "left"},
		{mode = "offline", movement = "physics", first_off = "right"},
		{mode = "client", movement = "physics", first_off = "left"},
	]


func test_the_body_is_restored_and_falls():
	await _expect_restored(await _add_bar_on_a_stand())


func test_a_body_taken_from_a_dock_is_restored_and_falls():
	var bar = await _add_bar_on_a_stand()
	var dock = await add(func(): return Dock.new(), MIDDLE, {required_group = &""})
	await settle()
	expect_eq(dock.get_occupant(), bar, "occupant")
	await _expect_restored(bar)


func test_a_bar_stays_still_between_releases_50_ms_apart():
	await add_hands(MIDDLE, Vector3(0.5, 0, 0))
	var bar = server(await hold_bar(_profile(), {size = Vector3(1, 0.05, 0.05), mass = 2.0}))
	bar.gravity_scale = 1.0
	await seconds(0.3)
	var endings = watch(bar.manipulation.grip_ended)
	var start = pose_of(bar)
	var distance = 0.0
	var angle = 0.0
	_in_order()[0].request_throw()
	for tick in 20:
		if tick == 3:
			_in_order()[1].request_throw()
		await frames()
		if endings.count < 2:
			distance = maxf(distance, millimetres_between(pose_of(bar), start))
			angle = maxf(angle, degrees_between(pose_of(bar), start))
	expect_eq(endings.count, 2, "endings")
	expect_figure("between two releases, mm", distance, 5.0)
	expect_figure("between two releases, degrees", angle, 1.0)
	expect_less(endings.last("linear").length(), 0.1, "launch speed")


func _expect_restored(bar):
	var body = server(bar)
	var material = body.physics_material_override
	expect_answer(await grab(bar, left), ACCEPTED)
	expect_answer(await grab(bar, right), ACCEPTED)
	await glide({left: left.position + RAISE, right: right.position + RAISE})
	await drop(_in_order()[0])
	_in_order()[1].request_release()
	await until(func(): return not InteractionSystem.is_claimed(body))
	var height = body.position.y
	await seconds(0.5)
	expect_near(height - body.position.y, 1.2, 0.1, "fall in half a second")
	for property in AUTHORED:
		expect_near(float(body.get(property)), float(AUTHORED[property]), 1e-6, property)
	expect_eq([body.physics_material_override, material.friction], [material, 0.75], "material")
	expect_eq(body.get_collision_exceptions(), [], "collision exceptions")


func _add_bar_on_a_stand():
	await add_hands()
	await add_wall(MIDDLE + Vector3(0, -0.06, 0), {size = Vector3(0.3, 0.02, 0.2)})
	var material = PhysicsMaterial.new()
	material.friction = 0.75
	var settings = AUTHORED.merged({size = BAR, physics_material_override = material})
	return await add_item(MIDDLE, _profile(), settings)


func _profile():
	return {movement = DIRECT if movement == "direct" else PHYSICS}


func _in_order():
	return [left, right] if first_off == "left" else [right, left]
