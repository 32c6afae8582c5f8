extends PlayCase
## A game may load and instantiate its scenes off the main thread.

## Never preloaded, so that another thread is the one to make its profile.
const SCENE := "res://setup/threaded_crate.tscn"


func test_a_scene_loaded_and_instantiated_on_threads_works():
	expect(not ResourceLoader.has_cached(SCENE), "the scene not to be loaded yet")
	var scene = _on_a_thread(ResourceLoader.load.bind(SCENE))
	var crate = await add(_on_a_thread.bind(scene.instantiate))
	expect_near(crate.manipulation.profile.blend_time, 0.05)
	expect_answer(await grab(crate), ACCEPTED)
	expect_held(crate)


func _on_a_thread(work):
	var thread = Thread.new()
	thread.start(work)
	return thread.wait_to_finish()
