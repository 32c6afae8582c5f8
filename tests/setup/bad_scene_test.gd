extends PlayCase
## A wrong scene gets one message that names the node and the fix, and harms nothing else.

var type: String


func variants():
	return combine({mode = ["offline"], type = ["ManipulationNode", "InteractableNode"]})


func test_a_parent_that_is_no_node_3d_is_reported_once():
	var component = _add_component(Node.new())
	expect_error("Node3D", component.get_path())
	await seconds(1.0)
	if component is ManipulationNode:
		expect("Node3D" in component.validate_setup(), "validate_setup to name the fault")
		expect_eq(component.get_manipulated_node(), null)
	await hold_crate()


func test_a_second_component_that_is_freed_at_once_is_no_fault():
	var gadget = await add_gadget()
	var second = ClassDB.instantiate(type)
	gadget.add_child(second)
	second.free()
	await frames(2)
	expect_answer(await grab(gadget), ACCEPTED)


func test_a_missing_collider_is_reported_once():
	var component = _add_component(Node3D.new())
	expect_error("collider", component.get_path())
	await seconds(1.0)
	if component is ManipulationNode:
		expect("collider" in component.validate_setup(), "validate_setup to name the fault")
	expect(await _request(component.get_parent()) != ACCEPTED, "a refusal")
	expect_empty()


func test_a_body_without_a_shape_has_no_collider():
	var component = _add_component(StaticBody3D.new())
	expect_error("collider", component.get_path())
	await settle()


func test_a_collider_added_in_the_same_frame_is_in_time():
	var component = _add_component(Node3D.new())
	component.get_parent().add_child(WALL.instantiate())
	await settle()
	if component is ManipulationNode:
		expect_eq(component.validate_setup(), "")
	expect_answer(await _request(component.get_parent()), ACCEPTED)


func test_a_collider_added_later_mends_the_target():
	var component = _add_component(Node3D.new())
	expect_error("collider", component.get_path())
	await settle()
	component.get_parent().add_child(WALL.instantiate())
	await settle()
	expect_answer(await _request(component.get_parent()), ACCEPTED)


func _add_component(parent):
	var component = ClassDB.instantiate(type)
	parent.set("position", AHEAD)
	parent.add_child(component, true)
	stage.local.level.add_child(parent, true)
	return component


func _request(target):
	return await grab(target) if type == "ManipulationNode" else await use(target)
