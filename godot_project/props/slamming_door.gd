class_name SlammingDoor
extends Node3D
## Makes a slam heard and seen. The door swings without this script.

## A door that shuts at this speed or faster, in radians a second, slams.
const SLAM_SPEED := 1.0

var _fade: Tween

@onready var bang: Label3D = $Bang
@onready var _sound: AudioStreamPlayer3D = $Sound


# Fires on every peer.
func _on_limit_reached(_at_maximum: bool, speed: float) -> void:
	_sound.volume_linear = minf(speed / SLAM_SPEED, 2.0)
	_sound.play()
	if speed < SLAM_SPEED:
		return
	if _fade:
		_fade.kill()
	_fade = create_tween().set_parallel().set_trans(Tween.TRANS_EXPO).set_ease(Tween.EASE_IN)
	_fade.tween_property(bang, ^"modulate:a", 0.0, 1.0).from(1.0)
	_fade.tween_property(bang, ^"outline_modulate:a", 0.0, 1.0).from(1.0)
