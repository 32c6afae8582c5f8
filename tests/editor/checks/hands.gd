@tool
extends "checklist.gd"
## Checks the hand that a grip point shows, and "Fit fingers to item".

const COMMAND := "Fit fingers to item"

var _point: GripPoint


func run() -> void:
	await open("res://can.tscn")
	_point = at("Grip")
	await select(_point)
	await _check_preview()
	await _check_command()
	await _check_warning()
	await close()


func _check_preview() -> void:
	await check_soon("a hand with no pose lies on the item", _lies_on_can.bind(0.033))
	at("Shape").shape.radius = 0.05
	await check_soon("the hand follows the item's shape", _lies_on_can.bind(0.05))
	at("Shape").shape.radius = 0.033
	_point.hand_pose = InteractionHandPose.new()
	await check_soon("a new pose has straight fingers", func(): return _reach() > 0.1)
	for finger: String in ["index", "middle", "ring", "little"]:
		_point.hand_pose.set(finger + "_curl", 1.0)
	await check_soon("the hand follows an edit of its pose", func(): return _reach() < 0.05)
	_point.hand_pose = null

	_point.position.x = 0.01
	_point.mirror_for_left_hand = true
	await check_soon("a mirrored point shows two hands", func(): return _hands().size() == 2)
	var left: Transform3D = _point.global_transform * _hands()[InteractionSystem.HAND_LEFT]
	check("the left one is across the item", left.origin.is_equal_approx(Vector3(-0.01, 0, 0)))
	await check_soon("both lie on the item", _lies_on_can.bind(0.033))
	await select(at("Shape"))
	await check_soon("unselected, it shows one", func(): return _hands().size() == 1)
	_point.mirror_for_left_hand = false
	_point.position.x = 0.0


func _check_command() -> void:
	var menu := open_context_menu()
	check("only a grip point offers the command", find_entry(menu, COMMAND) < 0)
	menu.hide()
	await _fit()
	check("the command gives the point a pose", _point.hand_pose.middle_curl > 0.3)
	check("it moves the point to where the palm lies", _point.position.x > 0.01)
	await check_soon("the posed hand lies on the item", _lies_on_can.bind(0.033))
	await undo()
	check("undo restores both", _point.hand_pose == null and _point.position == Vector3.ZERO)
	await redo()
	check("redo brings the pose back", _point.hand_pose != null)
	await undo()

	_point.symmetry = GripPoint.SYMMETRY_AXIS
	await _fit()
	check("a symmetric point stays", _point.hand_pose != null and _point.position == Vector3.ZERO)
	await check_soon("its hand lies on the item too", _lies_on_can.bind(0.033))
	await undo()

	_point.position.y = 2.0
	await _fit()
	var is_ours := func(dialog: AcceptDialog) -> bool: return dialog.title == COMMAND
	var dialog: AcceptDialog = find_controls("AcceptDialog", get_tree().root).filter(is_ours)[0]
	check(
		"far from its item it is refused", "in reach" in dialog.dialog_text and not _point.hand_pose
	)
	dialog.get_ok_button().pressed.emit()


func _check_warning() -> void:
	var skeleton := Skeleton3D.new()
	var modifier := InteractionHandModifier.new()
	skeleton.add_child(modifier)
	root.add_child(skeleton)
	skeleton.owner = root
	modifier.owner = root
	await select(modifier)
	await check_soon("a rig that lacks bones is warned of", _warns.bind("RightThumbMetacarpal"))


func _warns(text: String) -> bool:
	var item := scene_dock().get_selected()
	var has_text := func(button: int) -> bool:
		return text in item.get_button_tooltip_text(0, button)
	return item != null and range(item.get_button_count(0)).any(has_text)


func _fit() -> void:
	await select(_point)
	var menu := open_context_menu()
	menu.id_pressed.emit(menu.get_item_id(find_entry(menu, COMMAND)))
	menu.hide()
	await frames()


func _hands() -> Dictionary:
	return gizmo_of(_point).sketch.hands


## The vertices of one of the hands that were last drawn, in the world.
func _skin(index: int) -> PackedVector3Array:
	var side: int = _hands().keys()[index]
	var place: Transform3D = _point.global_transform * _hands()[side]
	if side == InteractionSystem.HAND_LEFT:
		place *= Transform3D.FLIP_X
	return place * gizmo_of(_point).hand_meshes[index].surface_get_arrays(0)[Mesh.ARRAY_VERTEX]


func _reach() -> float:
	return Array(_skin(0)).map(func(vertex: Vector3) -> float: return -vertex.z).max()


## Whether each hand's skin comes to the can and not far into it.
func _lies_on_can(radius: float) -> bool:
	for index in _hands().size():
		var nearest := INF
		for vertex in _skin(index):
			nearest = minf(
				nearest, maxf(Vector2(vertex.x, vertex.z).length() - radius, vertex.y - 0.07)
			)
		if nearest > 0.001 or nearest < -0.007:
			return false
	return true
