@tool
extends RefCounted
# "Fit fingers to item". It is one step of the edited scene's undo history, and returns what the
# user should be told.

const Edit := preload("edit.gd")
const StockHand := preload("../stock_hand.gd")

const TITLE := "Fit fingers to item"

const _NOTHING_THERE := (
	'"%s" has no collision shape of its item in reach. Put it under a grabbable item, and move it'
	+ " to where the hand should be."
)


static func fit(nodes: Array) -> PackedStringArray:
	var messages := PackedStringArray()
	var edit := Edit.new(TITLE)
	var hand := StockHand.new()
	for point: GripPoint in nodes.filter(func(node: Node) -> bool: return node is GripPoint):
		var fitted := hand.modifier.fit_grip(point)
		if fitted.is_empty():
			messages.append(_NOTHING_THERE % point.name)
			continue
		edit.make_editable(point)
		# A new pose, since other points may share the old one.
		edit.change(point, &"hand_pose", fitted["hand_pose"])
		_move_anchor(point, fitted["anchor"], edit)
		edit.select(point)
	edit.commit()
	return messages


static func _move_anchor(point: GripPoint, to: Transform3D, edit: Edit) -> void:
	var from: Transform3D = point.resolve_anchor()
	var unscaled := Transform3D(from.basis.get_rotation_quaternion(), from.origin)
	if unscaled.is_equal_approx(to):
		return
	var step := from.affine_inverse() * to * unscaled.inverse() * from
	# A point whose socket is missing may stand in for that.
	var is_own := from.is_equal_approx(point.global_transform)
	if point.source == GripPoint.SOURCE_SOCKET:
		edit.change(point, &"socket_offset", point.socket_offset * step)
	if is_own:
		edit.change(point, &"transform", point.transform * step)
