class_name ManipulationTour
extends TourRoute
## The stations on the side walls: handles, a scalable engine with docks, and weights.

## Where to stand, from an item on the west wall.
const FROM_EAST := Vector3(1.5, 0.0, 0.0)


func play() -> void:
	await _open_a_drawer()
	await _turn_the_wheel()
	await _dock_the_piston()
	await _inspect_the_engine()
	await _lift_the_weights()


func check_reset() -> void:
	var engine := _item("Engine/Engine")
	var dock := _item("Engine/Engine/LeftDock") as Dock
	await _expect_travel("The wheel is back at zero", _item("Handles/Valve/Wheel"), 0.0)
	_tour.check("The engine is its own size", _manipulation_of(engine).get_scale_factor() == 1.0)
	_tour.check("Its first piston is seated", _is_seated(_item("Engine/SeatedPiston"), dock))
	_tour.check("The second is loose", not _manipulation_of(_item("Engine/Piston")).is_attached())


func _open_a_drawer() -> void:
	_tour.chapter("Open a drawer")
	var drawer := _item("Handles/Cabinet/TopDrawer")
	await _approach(drawer, Vector3(-1.8, 0.0, 0.6))
	await _take(drawer)
	await _expect_prompt("[E] Let go")
	await _expect_prompt("Slide")
	await _pilot.scroll(-3)
	await _expect_travel("Three notches pull it out by 30 cm", drawer, 0.3)
	await _tour.picture("drawer")
	await _pilot.tap(KEY_E)
	await _expect_travel("It stays open", drawer, 0.3)
	await _expect_travel("The next stays shut", _item("Handles/Cabinet/MiddleDrawer"), 0.0)


func _turn_the_wheel() -> void:
	_tour.chapter("Turn the wheel twice round")
	var wheel := _item("Handles/Valve/Wheel")
	var needle := _item("Handles/Valve/Needle")
	await _pilot.walk_to(wheel.global_position + Vector3(-2.6, 0.0, 0.0))
	await _pilot.look_at(wheel.global_position + Vector3(0.0, 0.3, 0.0))
	await _take(wheel)
	await _pilot.scroll(24)
	await _expect_travel("Scrolling makes the first turn", wheel, TAU)
	await _pilot.right_drag(Vector2(1500.0, 0.0))
	await _expect_travel("Dragging makes the second, and there it stops", wheel, 2.0 * TAU)
	_tour.check("The gauge is at the top", absf(needle.position.y - 0.4) < 0.01)
	await _tour.picture("wheel")
	await _pilot.tap(KEY_E)


func _dock_the_piston() -> void:
	_tour.chapter("Put the piston into the engine")
	var piston := _item("Engine/Piston")
	var dock := _item("Engine/Engine/RightDock") as Dock
	var glow := _item("Engine/Engine/RightDock/Glow")
	var other_dock := _item("Engine/Engine/LeftDock") as Dock
	_tour.check("One is seated already", other_dock.get_occupant() == _item("Engine/SeatedPiston"))
	await _approach(piston, FROM_EAST)
	await _pilot.look_at(piston.global_position + Vector3(0.0, 0.15, 0.0))
	await _take(piston)
	await _pilot.look_at(dock.global_position + Vector3(0.0, 0.25, -0.1))
	await _tour.expect("The socket glows", glow.is_visible)
	await _tour.picture("hover")
	await _pilot.tap(KEY_E)
	await _tour.expect("Let go, it seats itself", _is_seated.bind(piston, dock))
	_tour.check("The glow is gone", not glow.visible)


func _inspect_the_engine() -> void:
	_tour.chapter("Turn and enlarge the engine")
	var engine := _item("Engine/Engine")
	var dock := _item("Engine/Engine/RightDock") as Dock
	await _approach(engine, FROM_EAST * 1.4)
	await _take(engine)
	await _pilot.look_at(engine.global_position + Vector3(0.0, 0.5, 0.0))
	var view := _hand.global_basis
	var facing := engine.global_basis.z
	await _pilot.right_drag(Vector2(110.0, 30.0), 5)
	_tour.check("Dragging turns it", engine.global_basis.z.angle_to(facing) > 0.5)
	_tour.check("The view keeps still", _hand.global_basis.is_equal_approx(view))
	_tour.check("Scrolling enlarges it", _manipulation_of(engine).get_scale_factor() > 1.5)
	await _tour.picture("engine")
	var place := engine.global_position
	await _pilot.tap(KEY_E)
	await _pilot.wait(0.3)
	_tour.check("It stays where it is let go", engine.global_position.distance_to(place) < 0.001)
	_tour.check("The piston came along", _is_seated(_item("Engine/Piston"), dock))


func _lift_the_weights() -> void:
	_tour.chapter("Lift the weights")
	_tour.check("100 kg stays on the floor", await _lift("Huge") < 0.15)
	_tour.check("50 g comes up", await _lift("Light") > 0.4)
	_tour.check("So does 20 kg", await _lift("Heavy") > 0.4)


# Takes a weight, looks half a metre higher and lets go. Returns how far the weight rose.
func _lift(title: String) -> float:
	var weight := _item("Weight/" + title)
	var start := weight.global_position
	await _approach(weight, FROM_EAST * 1.3)
	await _take(weight)
	await _pilot.look_at(start + Vector3(0.0, 0.55, 0.0))
	await _pilot.wait(0.7)
	var rise := weight.global_position.y - start.y
	await _tour.picture(title.to_lower())
	await _pilot.tap(KEY_E)
	return rise


func _expect_travel(claim: String, handle: Node3D, travel: float) -> void:
	var manipulation := _manipulation_of(handle)
	await _tour.expect(
		claim, func() -> bool: return absf(manipulation.get_handle_value() - travel) < 0.01
	)


func _is_seated(part: Node3D, dock: Dock) -> bool:
	var distance := part.global_position.distance_to(dock.global_position)
	return dock.get_occupant() == part and distance < 0.002


func _manipulation_of(item: Node3D) -> ManipulationNode:
	return item.get_node("ManipulationNode")
