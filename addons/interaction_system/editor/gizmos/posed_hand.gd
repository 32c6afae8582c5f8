@tool
extends RefCounted
# One hand of a grip point's gizmo. It keeps its mesh until the hand would lie otherwise.

const HandModel := preload("hand_model.gd")

# An item's shapes change with no signal, and a fit is too slow to repeat in every frame.
const _SELECTED_REFIT_MSEC := 200
const _UNSELECTED_REFIT_MSEC := 3000
const _UNSEEN := 0.0002

var _model: HandModel
var _side: int
var _mesh: Mesh
var _bones: Array[Transform3D] = []
var _fitted_at := 0
var _pose: InteractionHandPose
var _is_stale := true


func _init(model: HandModel, side: int) -> void:
	_model = model
	_side = side
	_mesh = model.stock.glove


# As a right hand at the origin. `place` is where it will be drawn, in the point's space.
func get_mesh(point: GripPoint, place: Transform3D, is_selected: bool) -> Mesh:
	_follow(point.hand_pose)
	var interval := _SELECTED_REFIT_MSEC if is_selected else _UNSELECTED_REFIT_MSEC
	if not _is_stale and Time.get_ticks_msec() - _fitted_at < interval:
		return _mesh
	var inward := (point.global_transform * place * HandModel.get_mirror(_side)).affine_inverse()
	var bones: Array[Transform3D] = []
	for bone in _model.stock.modifier.preview_grip(point, _side == InteractionSystem.HAND_LEFT):
		bones.append(inward * bone)
	if not bones.is_empty() and not _has_bones(bones):
		_bones = bones
		_mesh = _model.make_mesh(bones)
	_is_stale = false
	_fitted_at = Time.get_ticks_msec()
	return _mesh


func _follow(pose: InteractionHandPose) -> void:
	if pose == _pose:
		return
	if _pose:
		_pose.changed.disconnect(_on_pose_changed)
	if pose:
		pose.changed.connect(_on_pose_changed)
	_pose = pose
	_is_stale = true


func _has_bones(bones: Array[Transform3D]) -> bool:
	for index in _bones.size():
		if bones[index].origin.distance_to(_bones[index].origin) > _UNSEEN:
			return false
	return not _bones.is_empty()


func _on_pose_changed() -> void:
	_is_stale = true
