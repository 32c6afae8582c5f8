class_name VRRoute
extends RefCounted
## A part of the VR lab's tour. It holds the steps that every part needs.
##
## Points are in the present station's own space, where the player faces -Z.

const LEFT := TourHeadset.Hand.LEFT
const RIGHT := TourHeadset.Hand.RIGHT
const CLOSE_UP_SIZE := Vector2i(600, 480)

var _tour: Tour
var _headset: TourHeadset
## The lab of the player in the headset.
var _lab: VRLab
## That lab, and the other machine's if there is one.
var _labs: Array[VRLab]


func _init(tour: Tour, headset: TourHeadset, labs: Array[VRLab]) -> void:
	_tour = tour
	_headset = headset
	_labs = labs
	_lab = labs[0]


func _go_on_to(station: String) -> void:
	_tour.chapter("%s, %s" % [station, "offline" if _labs.size() == 1 else "online"])
	_headset.rest()
	await _headset.tap(RIGHT, &"ax_button")
	_check_arrival("A", station)


func _check_arrival(button: String, station: String) -> void:
	var place: Node3D = _lab.get_node("Stations/%s/Places/Front" % station)
	var head := _headset.player.head.global_transform
	var offset := (head.origin - place.global_position).slide(Vector3.UP)
	var is_there := offset.length() < 0.05 and head.basis.z.dot(place.global_basis.z) > 0.99
	_tour.check("%s goes to the station %s" % [button, station], is_there)


## Checks that [param condition] comes true for every machine's lab.
func _expect(claim: String, condition: Callable) -> void:
	await _tour.expect(claim, func() -> bool: return _labs.all(condition))


func _take(side: TourHeadset.Hand, path: String, palm: Transform3D) -> void:
	await _headset.move(side, palm)
	await _headset.set_grip(side, true)
	var claim := "The %s hand takes %s" % ["left" if side == LEFT else "right", _item(path).name]
	await _expect(claim, func(lab: VRLab) -> bool: return _held(side, lab) == _item(path, lab))


func _let_go() -> void:
	_headset.set_grip(LEFT, false)
	await _headset.set_grip(RIGHT, false)


## Through the player's eyes when alone, and otherwise from the side, on the other machine.
func _picture(title: String, gaze: Vector3) -> void:
	_headset.look_at(_point(gaze))
	if _labs.size() == 1:
		await _tour.picture("vr_" + title)
	else:
		var eye := _pose(Vector3(1.55, 1.75, 2.3)).looking_at(_point(Vector3(0.0, 1.45, -0.2)))
		await _tour.picture_from("vr_%s_online" % title, _labs[1], eye)


## A hand and what it is on, from [param view] in the right palm's axes, or their mirror image.
func _close_up(title: String, side: TourHeadset.Hand, view := Vector3(-0.24, 0.14, -0.2)) -> void:
	if _labs.size() > 1:
		return
	var hand := _hand(side, _lab)
	var on_item: Variant = hand.get_palm_on_item()
	var palm: Transform3D = on_item if on_item else hand.get_grip_transform()
	var eye := palm * (view * Vector3(1.0 if side == RIGHT else -1.0, 1.0, 1.0))
	var camera := Transform3D(Basis(), eye).looking_at(palm.origin)
	await _tour.picture_from("vr_hand_" + title, _lab, camera, CLOSE_UP_SIZE)


## A node of the present station.
func _item(path: String, lab: VRLab = _lab) -> Node3D:
	return lab.get_node("Stations/%s/%s" % [_lab.travel.station.name, path])


## That machine's copy of the player in the headset.
func _player(lab: VRLab) -> BeltedPlayer:
	return lab.get_node("Players/%s" % _headset.player.name)


func _hand(side: TourHeadset.Hand, lab: VRLab) -> InteractorNode:
	return _player(lab).left_hand if side == LEFT else _player(lab).right_hand


func _held(side: TourHeadset.Hand, lab: VRLab) -> Node3D:
	return _hand(side, lab).get_held_target()


func _point(local: Vector3) -> Vector3:
	return _lab.travel.station.to_global(local)


## A palm that points ahead, at a point of the station.
func _pose(local: Vector3) -> Transform3D:
	return _lab.travel.station.global_transform.translated_local(local)


## A palm that points ahead, at [param offset] from a node in the station's axes.
func _pose_at(path: String, offset := Vector3.ZERO) -> Transform3D:
	return _pose(_lab.travel.station.to_local(_item(path).global_position) + offset)


func _is_near(lab: VRLab, path: String, point: Vector3, tolerance := 0.01) -> bool:
	return _item(path, lab).global_position.distance_to(point) < tolerance


func _is_aimed_at(lab: VRLab, path: String, point: Vector3, tolerance: float) -> bool:
	var seen := _item(path, lab).to_local(point)
	return seen.z < 0.0 and Vector2(seen.x, seen.y).length() < tolerance


func _scale_of(path: String, lab: VRLab) -> float:
	return (_item(path + "/ManipulationNode", lab) as ManipulationNode).get_scale_factor()
