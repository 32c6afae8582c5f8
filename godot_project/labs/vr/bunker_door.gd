class_name BunkerDoor
extends Node3D
## Opens once its wheel has been turned all the way, and shuts when a reset turns that back.
##
## The wheel is a child of the leaf, and a handle moves in its parent's frame, so it rides along.
## Every peer knows the wheel's travel, so the door needs no state of its own.

## How far the bolts slide, in metres.
const BOLT_TRAVEL := 0.16

@export_range(0.0, 180.0, 1.0, "radians_as_degrees") var open_angle := deg_to_rad(75.0)
@export_range(0.0, 5.0, 0.05, "suffix:s") var swing_time := 1.2

var is_open := false

var _swing: Tween

@onready var leaf: AnimatableBody3D = $Leaf
@onready var wheel: ManipulationNode = $Leaf/Wheel/ManipulationNode
@onready var _bolts: Node3D = $Leaf/Bolts
@onready var _counter: Label3D = $Leaf/Counter
@onready var _open_lamp: Node3D = $OpenLamp


func _on_handle_changed(angle: float, fraction: float) -> void:
	_bolts.position.x = -BOLT_TRAVEL * fraction
	_counter.text = "%.1f of 2 turns" % (angle / TAU)
	if is_open == is_equal_approx(fraction, 1.0):
		return
	is_open = not is_open
	_open_lamp.visible = is_open
	if multiplayer.is_server():
		wheel.grab_enabled = not is_open
	if _swing:
		_swing.kill()
	_swing = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_swing.set_trans(Tween.TRANS_SINE)
	_swing.tween_property(leaf, ^"rotation:y", open_angle if is_open else 0.0, swing_time)
