extends SpearCase
## A handler of embedded_changed may call any method or free any node.

var _board: Prop
var _shaft: Prop


func before_each():
	await super()
	tolerate_error("while a signal is being emitted", 2)
	_board = add_board()
	_shaft = await add_spear()


func test_it_may_free_the_spear():
	var path = NodePath(_shaft.name)
	await _fly_into(server(_shaft).free)
	for machine in stage.machines:
		expect(not machine.level.has_node(path), "the spear to be gone")


func test_it_may_free_the_spear_node():
	await _fly_into(server(_shaft).spear.queue_free)
	expect_eq(server(_shaft).spear, null)
	expect_answer(await grab(_shaft), ACCEPTED)


func test_it_may_free_the_surface():
	await _fly_into(server(_board).free)
	expect_embedded(_shaft, false)
	expect_free(_shaft)


func test_it_may_launch_the_spear_again():
	configure(_board, {size = Vector3(4, 2, 0.02)})
	configure(_shaft.spear, {penetration_depth = 0.0, align_to_velocity = false})
	await _fly_into(server(_shaft).spear.launch.bind(Vector3(0, 3, 1)))
	expect_embedded(_shaft, false)
	expect_near(server(_shaft).linear_velocity, Vector3(0, 3, 1), 0.1)


func _fly_into(deed):
	server(_shaft).spear.embedded_changed.connect(func(_surface): deed.call(), CONNECT_ONE_SHOT)
	await fly(_shaft, Vector3.FORWARD * 20.0)
