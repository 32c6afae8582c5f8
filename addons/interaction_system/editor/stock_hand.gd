@tool
extends RefCounted
# The ready-made player's hand, outside any tree, for the editor to pose.

const _RIG := preload("../scenes/parts/hand_rig.tscn")

var skeleton: Skeleton3D = _RIG.instantiate()
var modifier := InteractionHandModifier.new()
var glove := (skeleton.get_node(^"Glove") as MeshInstance3D).mesh


func _init() -> void:
	skeleton.add_child(modifier)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		skeleton.free()
