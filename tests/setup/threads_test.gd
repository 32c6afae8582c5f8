extends PlayCase
## A game may load and instantiate its scenes off the main thread.

## Never preloaded, so that the loader's thread is the one to make its profile.
const SCENE := "res://setup/threaded_crate.tscn"


func test_a_scene_loaded_and_instantiated_on_threads_works():
	expect(not ResourceLoader.has_cached(SCENE), "the scene not to be loaded yet")
	ResourceLoader.load_threaded_request(SCENE)
	while ResourceLoader.load_threaded_get_status(SCENE) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		OS.delay_msec(1)
		await frames()
	var crate = await add(_instantiate_on_a_thread.bind(ResourceLoader.load_threaded_get(SCENE)))
	expect_near(crate.manipulation.profile.blend_time, 0.05)
	expect_answer(await grab(crate), ACCEPTED)
	expect_held(crate)


func _instantiate_on_a_thread(scene):
	var thread = Thread.new()
	thread.start(scene.instantiate)
	return thread.wait_to_finish()
