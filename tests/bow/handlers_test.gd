extends BowCase
## A handler of a bow's signal may call any method or free any node, on the server and on a client.

var cue: String
var deed: String

var _meddled := false


func variants():
	var cues = ["nocked_arrow_changed", "draw_changed", "shot"]
	var deeds = ["call_everything", "free_arrow", "free_stave", "free_bow", "free_pawn"]
	return combine({mode = ["client"], cue = cues, deed = deeds})


func test_nothing_panics_or_stays_stuck():
	tolerate_error("while a signal is being emitted", 2)
	configure(bow, {broadcast_events = true})
	for machine in stage.machines:
		var nodes = {arrow = arrow, stave = stave, bow = bow, pawn = pawn}
		for role in nodes:
			nodes[role] = stage.copy(nodes[role], machine)
		var react = func(..._arguments): _meddle(nodes, machine == stage.server)
		nodes.bow.connect(cue, react, CONNECT_ONE_SHOT)

	for place in [REST, drawn_to(1.0)]:
		if is_instance_valid(right):
			await move_hand(place, right, TICK)
	for palm in [right, left]:
		if is_instance_valid(palm):
			palm.request_release()
			await frames(2)
	await settle()

	expect(_meddled, "the handler to have run")
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [], "claims")
	expect_unnocked()


func _meddle(nodes, on_server):
	_meddled = true
	if deed == "free_bow":
		# Godot refuses to free() the emitter itself.
		nodes.bow.queue_free()
		return
	if deed != "call_everything":
		nodes[deed.trim_prefix("free_")].free()
		return
	for getter in ["get_draw_fraction", "get_nocked_arrow", "get_string_position"]:
		nodes.bow.call(getter)
	nodes.bow.maximum_draw = 0.5
	if on_server:
		nodes.bow.cancel_nock()
		nodes.bow.try_nock(nodes.arrow)
		InteractionSystem.reset_all(nodes.bow)
