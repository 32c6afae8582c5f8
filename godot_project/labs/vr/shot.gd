class_name Shot
extends Node3D
## The flash, streak and spark of one shot. It stays where it was fired.

@onready var _streak: Node3D = $Streak
@onready var _spark: Node3D = $Spark
@onready var _sound: AudioStreamPlayer3D = $Sound
@onready var _timer: Timer = $Timer


func play(muzzle: Transform3D, length: float) -> void:
	global_transform = muzzle
	_streak.scale.z = maxf(length, 0.01)
	_spark.position.z = -length
	show()
	_sound.play()
	_timer.start()
