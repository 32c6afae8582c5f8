@tool
extends "checklist.gd"
## Checks that each gizmo is drawn where the game will have it, and follows every kind of edit.


func run() -> void:
	await open("res://gallery.tscn")
	await _check_hands()
	await _check_grip_points()
	await _check_handles()
	await _check_mechanisms()
	await _check_options()
	await _check_odd_values()
	await close()


func _check_hands() -> void:
	await _draws("a ray's reach", "Ray", Vector3(0, 0, -1))
	await _draws("a ray's radius", "Ray", Vector3(0.05, 0, -1))
	at("Ray").trace_distance = 2.0
	await _draws("a changed reach", "Ray", Vector3(0, 0, -2))
	await _draws("the near radius", "Near", Vector3(2.15, 0, 0))
	at("Near").palm_offset = Transform3D(Basis(), Vector3.UP)
	await _draws("the near radius round the palm", "Near", Vector3(2.15, 1, 0))
	at("Near").scale = Vector3.ONE * 3.0
	await frames(10)
	await _draws("the near radius in metres at any scale", "Near", Vector3(2.15, 1, 0))
	at("Cone").interaction_angle = PI / 3.0
	await _draws("half of the cone's angle to each side", "Cone", Vector3(3.5, 0, -sqrt(0.75)))


func _check_grip_points() -> void:
	var point: GripPoint = at("Bar/Left")
	var anchor := point.global_transform
	check("a left grip has a left hand", _hands(point) == {anchor: InteractionSystem.HAND_LEFT})
	check("a grip's radius is left out until it is selected", _points("Bar/Left").is_empty())
	await select(at("Bar"))
	await _draws("a grip's radius once its item is selected", "Bar/Left", Vector3(-0.2, 0.2, 2))
	point.allowed_hand = InteractionSystem.HAND_RIGHT
	point.source = GripPoint.SOURCE_SOCKET
	point.socket_name = &"Socket"
	await _draws("a grip at its socket", "Bar/Left", Vector3(0, 0.7, 2))
	at("Bar/Socket").rotation.y = 1.0
	await check_soon(
		"the hand turns with the socket",
		func(): return _hands(point).keys()[0].is_equal_approx(at("Bar/Socket").global_transform)
	)
	check("the hand changes sides", _hands(point).values() == [InteractionSystem.HAND_RIGHT])
	point.socket_name = &"Missing"
	await check_soon("a missing socket has no hand", func(): return _hands(point).is_empty())


func _check_handles() -> void:
	check("a free item draws nothing", _points("Bar/Item").is_empty())
	await _draws("a crank's axis", "Crank/Item", Vector3(2, 0, 1.7))
	await _draws("the end of a crank's travel", "Crank/Item", Vector3(1.7, 0, 2))
	await _draws("a crank's detent", "Crank/Item", Vector3(2, -0.32, 2))
	at("Crank/Item").profile.maximum_angle = PI / 2.0
	await _lacks("travel that the profile no longer has", "Crank/Item", Vector3(1.7, 0, 2))
	await _draws("a turn by the right-hand rule", "Crank/Item", Vector3(2.3, 0, 2))
	await _draws("the end of a drawer's travel", "Drawer/Item", Vector3(4.6, 0, 2))
	await _draws("a drawer's detent", "Drawer/Item", Vector3(4.2, 0.02, 2))
	at("Drawer/Item").position = Vector3.ONE
	at("Drawer/Item").profile.constraint_axis = Vector3(0, 5, 0)
	await _draws("a new axis, from the part and not the node", "Drawer/Item", Vector3(4, 0.6, 2))
	at("Drawer/Item").profile = null
	await _lacks("a profile that was taken away", "Drawer/Item", Vector3(4, 0.6, 2))


func _check_mechanisms() -> void:
	await _draws("a dock's radius", "Dock", Vector3(6.12, 0, 0))
	await _draws("a pouch's radius", "Pouch", Vector3(6.2, 0, -2))
	at("Pouch").capture_radius = 0.0
	await check_soon("a plain inventory draws nothing", func(): return _points("Pouch").is_empty())
	await _draws("a bow's string", "Bow/Bow", Vector3(6, 0, 2.15))
	await _draws("a bow's guide", "Bow/Bow", Vector3(6.025, 0, 1.85))
	await _draws("a full draw", "Bow/Bow", Vector3(6, 0, 2.7))
	at("Bow/Bow").string_rest_point = at("Bow/String")
	await _draws("a string at its marker", "Bow/Bow", Vector3(6, 0, 2.85))
	await _draws("an edge", "Axe/Edge", Vector3(0.05, 0, 3.7))
	await _draws("an edge's thickness", "Axe/Edge", Vector3(0.07, 0, 3.7))
	await _draws("a spear's tip", "Spear/Tip", Vector3(2, 0, 3.5))
	await _draws("a spear's depth", "Spear/Tip", Vector3(2.04, 0, 3.65))


func _check_options() -> void:
	var option: InteractionOption = at("Chest/Usable").options[0]
	await _draws("the front side", "Chest/Usable", Vector3(4, 0, 3.5))
	option.side_from = PI / 2.0
	option.side_to = PI
	await _draws("a side that was edited in the option", "Chest/Usable", Vector3(3.5, 0, 4))
	await _lacks("the side opposite", "Chest/Usable", Vector3(4.5, 0, 4))
	await _draws("an approach point", "Chest/Usable", Vector3(4, 0, 3))
	at("Chest/Approach").position = Vector3(2, 0, 0)
	await _draws("an approach point that was moved", "Chest/Usable", Vector3(6, 0, 4))


## An engine error from any of these fails the run.
func _check_odd_values() -> void:
	at("Chest/Usable").options.append(null)
	at("Chest/Approach").free()
	at("Bow/String").free()
	at("Bow/Bow").arrow_guide_local = at("Bow/Bow").string_rest_local
	at("Axe/Edge").edge_end = at("Axe/Edge").edge_start
	at("Dock").capture_radius = 0.0
	at("Ray").trace_distance = 0.0
	at("Cone").interaction_angle = TAU
	at("Cone").triggers.append(null)
	at("Crank/Item").profile.maximum_angle = 1e6
	at("Crank/Item").profile.detents = 1_000_000
	await select(root)
	await frames(10)
	check("endless travel is drawn with few lines", _points("Crank/Item").size() < 4000)
	at("Crank/Item").profile.constraint_axis = Vector3.ZERO
	await check_soon("no axis draws nothing", func(): return _points("Crank/Item").is_empty())
	for path: String in ["Chest/Usable", "Bow/Bow", "Axe/Edge", "Dock", "Ray", "Cone"]:
		check("%s survives odd values" % path, _points(path).all(func(p): return p.is_finite()))


func _draws(what: String, path: String, point: Vector3) -> void:
	await check_soon("a gizmo shows %s" % what, _has_point.bind(path, point))


func _lacks(what: String, path: String, point: Vector3) -> void:
	await check_soon("a gizmo leaves out %s" % what, func(): return not _has_point(path, point))


func _has_point(path: String, point: Vector3) -> bool:
	return _points(path).any(func(end: Vector3) -> bool: return end.distance_to(point) < 0.001)


## The ends of the lines that were last drawn, in the world.
func _points(path: String) -> Array:
	return Array(at(path).global_transform * gizmo_of(at(path)).sketch.lines)


func _hands(point: GripPoint) -> Dictionary:
	var hands := {}
	var drawn: Dictionary = gizmo_of(point).sketch.hands
	for side: int in drawn:
		hands[point.global_transform * drawn[side]] = side
	return hands
