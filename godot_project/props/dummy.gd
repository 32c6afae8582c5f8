extends Node3D
## Shows the dummy standing again once a reset or a load has ended its simulation, on every peer.
##
## A Skeleton3D updates its meshes only when a pose changes, and stopping changes none.

var _was_limp := false

@onready var _skeleton: Skeleton3D = $Skeleton3D
@onready var _simulator: PhysicalBoneSimulator3D = $Skeleton3D/Simulator


func _process(_delta: float) -> void:
	var is_limp := _simulator.is_simulating_physics()
	if _was_limp and not is_limp:
		_skeleton.reset_bone_poses()
	_was_limp = is_limp
