class_name Axe
extends RigidBody3D
## Decides what a blow does, and swings when it is used. Its StrikeNode finds and measures blows.
##
## Both of its components broadcast their events, so the handlers run on every peer.

const RAISED_ANGLE := deg_to_rad(35.0)
const STRUCK_ANGLE := deg_to_rad(-45.0)
## From the grip to where the edge lands, in metres.
const LENGTH := 0.5
## The farthest that a swing takes the grip from the eyes.
const REACH := 1.6

## A slower blow does nothing.
@export_range(0.0, 10.0, 0.1, "suffix:m/s") var good_speed := 2.5
@export var damage := 20.0

var _swing: Tween
# What the swing has done to the axe so far, in the hand's own axes.
var _shift := Vector3.ZERO
var _angle := 0.0

@onready var _readout: Label3D = $Readout
@onready var _readout_timer: Timer = $Readout/Timer


func _on_struck(target: Node3D, hit: Dictionary, speed: float) -> void:
	var place: Vector3 = hit["position"]
	var is_good := speed >= good_speed
	_readout.text = ("%.1f m/s" if is_good else "%.1f m/s: too slow") % speed
	_readout.global_position = place + Vector3.UP * 0.3
	_readout.show()
	_readout_timer.start()
	if is_good and multiplayer.is_server():
		var destructible := target.get_node_or_null(^"DestructibleNode") as DestructibleNode
		if destructible:
			destructible.apply_impact_damage(damage, place)


func _on_used(hand: InteractorNode) -> void:
	if not hand or not hand.is_locally_controlled() or (_swing and _swing.is_valid()):
		return
	# A tracked hand does its own swinging.
	if hand.search_mode == InteractorNode.SEARCH_NEAR:
		return
	_shift = Vector3.ZERO
	_angle = 0.0
	var lunge := _find_swinging_place(hand) - hand.to_local(global_position)
	var move := _move.bind(hand)
	var turn := _turn.bind(hand)
	_swing = hand.create_tween().set_trans(Tween.TRANS_SINE)
	_swing.tween_method(move, Vector3.ZERO, lunge, 0.18)
	_swing.parallel().tween_method(turn, 0.0, RAISED_ANGLE, 0.18)
	_swing.tween_method(turn, RAISED_ANGLE, STRUCK_ANGLE, 0.13).set_ease(Tween.EASE_IN)
	_swing.tween_interval(0.1)
	_swing.tween_method(move, lunge, Vector3.ZERO, 0.25)
	_swing.parallel().tween_method(turn, STRUCK_ANGLE, 0.0, 0.25)


func _on_hands_changed(_hands: Array) -> void:
	if _swing:
		_swing.kill()


# Where the grip must be, in the hand's axes, for the edge to land under the crosshair.
func _find_swinging_place(hand: InteractorNode) -> Vector3:
	var far := hand.to_global(Vector3.FORWARD * (REACH + LENGTH))
	var ray := PhysicsRayQueryParameters3D.create(hand.global_position, far)
	ray.exclude = [get_rid()]
	var point: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray).get("position", far)
	return Vector3(0.0, -0.1, minf(hand.to_local(point).z + LENGTH, -0.3))


# What a hand does to its item travels with its pose, so the server sees the swing as any other.
func _move(shift: Vector3, hand: InteractorNode) -> void:
	hand.move_held(hand.global_basis * (shift - _shift))
	_shift = shift


func _turn(angle: float, hand: InteractorNode) -> void:
	hand.turn_held(hand.global_basis.x, angle - _angle)
	_angle = angle
