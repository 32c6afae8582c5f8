extends Node3D
## Slides a target to and fro on the server. Its ManipulationNode shows that to every peer.

## How far it goes to each side.
@export_range(0.0, 5.0, 0.1, "suffix:m") var travel := 1.1
@export_range(1.0, 30.0, 0.1, "suffix:s") var period := 7.0

var _time := 0.0

@onready var _manipulation: ManipulationNode = $Target/ManipulationNode
@onready var _middle := ($Target as Node3D).transform


func _physics_process(delta: float) -> void:
	if not multiplayer.is_server():
		return
	# A reset ends the driving, and so does joining another game.
	if not _manipulation.is_externally_driven():
		_manipulation.set_external_driver(self)
		_time = 0.0
	_time += delta
	var shift := Vector3.RIGHT * travel * sin(TAU * _time / period)
	_manipulation.set_external_pose(global_transform * _middle.translated(shift))
