class_name WeightTour
extends TourRoute
## The annex's north wall: boxes to push, a piano, a plank and a ragdoll.

## Where to stand, from a prop on the north wall.
const FROM_SOUTH := Vector3(0.0, 0.0, 1.8)

var _starts: Dictionary[Node3D, Vector3] = {}


func play() -> void:
	for body: Node3D in [_item("Push/Light"), _item("Piano/Piano"), _bone("Head")]:
		_starts[body] = body.global_position
	await _push_the_boxes()
	await _lift_the_piano()
	await _lift_the_plank()
	await _drag_the_dummy()


## Checks that [param guest] sees things where the host has them.
func check_guest(guest: Lab) -> void:
	for body: Node3D in [_item("Push/Light"), _shown_head()]:
		var copy: Node3D = guest.get_node(_lab.get_path_to(body))
		await _tour.expect(
			"The guest agrees on %s" % _lab.get_path_to(body),
			func() -> bool: return copy.global_position.distance_to(body.global_position) < 0.05
		)


## Call after a reset, with a save from before it.
func check_load() -> void:
	_tour.check("The dummy is down again", _shown_head().global_position.y < 0.4)


func check_reset() -> void:
	for body in _starts:
		var is_back := body.global_position.distance_to(_starts[body]) < 0.05
		_tour.check("%s is back" % _lab.get_path_to(body), is_back)
	_tour.check("The dummy is seen to stand", _shown_head().global_position.y > 1.4)


func _push_the_boxes() -> void:
	_tour.chapter("Walk into the boxes")
	_tour.check("500 kg does not move", await _walk_into(_item("Push/Heavy")) < 0.01)
	_tour.check("2 kg slides away", await _walk_into(_item("Push/Light")) > 0.5)
	await _picture_of("push", "Push")


# Returns how far the box went.
func _walk_into(box: Node3D) -> float:
	var start := box.global_position
	await _pilot.walk_to(start + FROM_SOUTH)
	await _pilot.look_at(start)
	await _walk_with(KEY_W, 0.7)
	var distance := box.global_position.distance_to(start)
	await _pilot.walk_to(start + FROM_SOUTH)
	return distance


func _lift_the_piano() -> void:
	_tour.chapter("Lift the piano")
	var piano := _item("Piano/Piano")
	var grip := piano.to_global(Vector3(-0.6, 0.9, 0.03))
	await _pilot.walk_to(grip + FROM_SOUTH)
	await _pilot.look_at(grip)
	await _take(piano)
	await _pilot.look_at(grip + Vector3.UP * 0.5)
	await _pilot.wait(0.5)
	_tour.check("One hand cannot", piano.global_position.y < 0.1 and _hand.get_load() > 0.8)
	await _pilot.look_at(grip)
	var porters: Array[TourPorter] = [
		await _call_porter(2, Vector3(1.0, 0.0, 1.3), Vector3(0.6, 0.9, 0.03)),
		await _call_porter(3, Vector3(-1.6, 0.0, -0.3), Vector3(-0.73, 0.9, -0.2)),
		await _call_porter(4, Vector3(1.6, 0.0, -0.3), Vector3(0.73, 0.9, -0.2)),
	]
	for porter in porters:
		porter.create_tween().tween_property(porter.hand, ^"rotation:x", 0.4, 0.3).as_relative()
	await _pilot.look_at(grip + Vector3.UP * 0.5)
	await _tour.expect("Four can", func() -> bool: return piano.global_position.y > 0.35)
	await _picture_of("piano", "Piano")
	for porter in porters:
		porter.queue_free()
	await _tour.expect("Without them it sinks", func() -> bool: return piano.position.y < 0.1)
	await _pilot.tap(KEY_E)


# Both places are in the piano's axes.
func _call_porter(number: int, place: Vector3, grip: Vector3) -> TourPorter:
	var piano := _item("Piano/Piano")
	var porter := TourPorter.new(number)
	porter.position = piano.to_global(place) * Vector3(1.0, 0.0, 1.0)
	_lab.add_child(porter)
	porter.hand.look_at(piano.to_global(grip))
	await _pilot.wait(TourPilot.REACTION_TIME)
	porter.hand.request_grab()
	await _tour.expect(
		"%s adds a hand" % porter.name,
		func() -> bool: return porter.hand.get_held_target() == piano
	)
	return porter


func _lift_the_plank() -> void:
	_tour.chapter("Lift the plank by one end")
	var plank := _item("Plank/Plank")
	var end := Vector3(1.1, 0.07, 0.0)
	var start := plank.to_global(end)
	await _pilot.walk_to(start + FROM_SOUTH)
	await _pilot.look_at(start)
	await _take(plank)
	await _pilot.look_at(start + Vector3.UP * 0.8)
	await _tour.expect("It comes up", func() -> bool: return plank.to_global(end).y > start.y + 0.4)
	_tour.check("The other end stays down", plank.to_global(-end).y < start.y + 0.05)
	await _picture_of("plank", "Plank")
	await _pilot.look_at(start)
	await _pilot.tap(KEY_E)


func _drag_the_dummy() -> void:
	_tour.chapter("Drag the dummy by its arm")
	var arm := _bone("LeftLowerArm")
	var hips := _bone("Hips")
	var simulator: PhysicalBoneSimulator3D = hips.get_parent()
	var start := hips.global_position
	await _approach(arm, FROM_SOUTH)
	await _expect_prompt("[E] Take the dummy")
	await _tour.picture("dummy")
	await _take(simulator)
	_tour.check("It goes limp", simulator.is_simulating_physics())
	await _walk_with(KEY_S, 1.0)
	await _pilot.wait(0.5)
	_tour.check("The whole body follows", hips.global_position.z > start.z + 0.7)
	await _tour.picture("drag")
	await _pilot.tap(KEY_E)
	await _tour.expect(
		"Let go, it falls", func() -> bool: return _shown_head().global_position.y < 0.4
	)
	await _pilot.wait(1.0)
	await _tour.picture("fallen")


func _bone(title: String) -> PhysicalBone3D:
	return _item("Ragdoll/Dummy/Skeleton3D/Simulator/" + title) as PhysicalBone3D


func _shown_head() -> Node3D:
	return _item("Ragdoll/Dummy/Skeleton3D/Head")
