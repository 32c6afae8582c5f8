extends GripCase
## The base of the tests of the ready-made scenes, whose items all make a sound.

const KNOCK := preload("res://addons/interaction_system/scenes/parts/knock.tres")

var _idle_references: int


func before_each() -> void:
	_idle_references = KNOCK.get_reference_count()
	await super()


## Sound plays in real time, and a playback that outlives its test would count as a leak.
func fall_silent() -> void:
	stage.shut_down()
	while KNOCK.get_reference_count() > _idle_references:
		OS.delay_msec(5)
		await frames()
