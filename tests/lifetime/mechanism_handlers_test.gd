extends DockCase
## A handler of a dock's, handle's or grab target's signal, or a grab target's virtual, may call
## any method or free any node.

const CUES: Array[String] = [
	"occupant_changed",
	"hover_changed",
	"attachment_changed",
	"handle_changed",
	"hands_changed",
	"_can_begin_grip",
	"_begin_grip",
	"_end_grip",
	"_use",
]
const DEEDS: Array[String] = ["call_everything", "free_item", "free_mechanism", "free_pawn"]
## Just over the cooldown, and over a round trip.
const STEP_TIME := 0.1

var cue: String
var deed: String

var _meddled := {}


func variants():
	return combine({mode = ["offline", "client"], cue = CUES, deed = DEEDS})


func test_nothing_panics_or_stays_stuck():
	if deed.begins_with("free"):
		tolerate_error("while a signal is being emitted", 2)
		tolerate_error("locked", 4)
	var item = stage.place(WALL if _is_scripted() else CRATE, stage.local.level, {position = AHEAD})
	var mechanism = _equip(item)
	var item_path = NodePath(item.name)
	for machine in stage.machines:
		var nodes = [item, mechanism, pawn].map(stage.copy.bind(machine))
		_lie_in_wait(nodes[0], nodes[1], _meddle.bind(machine, nodes))

	for request in ["grab", "push", "interaction", "release"]:
		await seconds(STEP_TIME * (2.0 if request == "grab" else 1.0))
		if is_instance_valid(hand) and request == "push":
			hand.position.z -= 0.05
		elif is_instance_valid(hand):
			hand.call("request_" + request)
	await seconds(3.0 * STEP_TIME)

	expect(not _meddled.is_empty(), "the handler to have run")
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [], "claims")
	if is_instance_valid(hand):
		expect_eq(hand.get_held_target(), null, "held target")
		expect(not hand.has_requested_grip(), "no requested grip")
	var survivor = stage.server.level.get_node_or_null(item_path)
	for dock in stage.server.level.find_children("*", "Dock", true, false):
		var is_seated = survivor != null and survivor.manipulation.is_attached()
		expect_eq(dock.get_occupant(), survivor if is_seated else null, "the occupant")


func _is_scripted():
	return cue == "hands_changed" or cue.begins_with("_")


## Returns the node that makes [param item] dock, slide or obey a script.
func _equip(item):
	if _is_scripted():
		return stage.place(func(): return Rung.new(), item)
	if cue != "handle_changed":
		return add_dock({required_group = &""})
	configure(
		item, with_profile({constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 1})
	)
	return item.manipulation


func _lie_in_wait(item, mechanism, react):
	if cue.begins_with("_"):
		mechanism.meddle = func(virtual, _hand):
			if virtual == cue:
				react.call()
	else:
		var emitter = mechanism if mechanism.has_signal(cue) else item.manipulation
		emitter.connect(cue, func(..._arguments): react.call())


func _meddle(machine, nodes):
	if machine.id in _meddled:
		return
	_meddled[machine.id] = true
	if deed == "call_everything":
		_read(nodes[1])
		if machine == stage.server:
			_command(nodes[0], nodes[1])
	else:
		nodes[DEEDS.find(deed) - 1].free()


func _read(node):
	for method in ClassDB.class_get_method_list(node.get_class(), true):
		if method.name.get_slice("_", 0) in ["get", "is"] and method.args.is_empty():
			node.call(method.name)


func _command(item, mechanism):
	if mechanism is Dock:
		mechanism.locked = true
		mechanism.undock()
		mechanism.locked = false
		mechanism.try_dock(item)
	elif mechanism is GrabTargetNode:
		mechanism.cancel_all_grips()
		mechanism.grab_enabled = false
		mechanism.grab_enabled = true
	else:
		mechanism.set_handle_value(0.2)
		mechanism.set_external_driver(item.get_parent())
		mechanism.set_external_pose(item.global_transform)
	InteractionSystem.reset_all(item)
