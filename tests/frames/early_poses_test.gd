extends "res://vr_player/player_case.gd"
## An XR interface moves the hands at the start of a frame, so that frame's ticks see them first.

var runtime := Runtime.new()


class Runtime:
	extends XRInterfaceExtension

	var step := Callable()

	func _is_initialized():
		return true

	func _process():
		if step:
			step.call()


func after_each():
	XRServer.remove_interface(runtime)
	runtime.step = Callable()
	super()


func variants():
	return [{mode = "offline"}, {mode = "client"}]


func test_a_throw_has_the_hands_speed_whichever_frame_lets_go():
	XRServer.add_interface(runtime)
	var step = Vector3.FORWARD * 3.0 * get_process_delta_time()
	for length in range(15, 21):
		move(right, RIGHT)
		var item = await take_item()
		var endings = watch(server(item).manipulation.grip_ended)
		var start = Engine.get_process_frames()
		runtime.step = func():
			var frame = Engine.get_process_frames() - start
			move(right, RIGHT + step * frame)
			right.set_input(&"grip", float(frame < length))
		await frames(length + 5)
		runtime.step = Callable()
		await settle()
		expect_near(endings.last("linear"), Vector3(0, 0, -3), 0.2)
		for copy in copies(item):
			copy.free()
