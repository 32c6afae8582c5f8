extends PlayCase
## A game's script on one of the addon's nodes takes nothing away from it.

const Compiled := preload("compiled.gd")
const CALLBACKS: Array[String] = [
	"_enter_tree()", "_ready()", "_process(_delta)", "_physics_process(_delta)", "_exit_tree()"
]


class Vanishing:
	extends ManipulationNode

	var armed := false

	func _can_begin_grip(_hand):
		if armed:
			armed = false
			get_parent().free()
		return true


class Meddling:
	extends InteractableNode

	var meddle := func(_interactor): pass

	func _can_interact(interactor, _action):
		meddle.call(interactor)
		return true


func test_overriding_every_lifecycle_callback_changes_nothing():
	pawn.position.x = 5.0
	var scripted = {"hand.script": _overriding("InteractorNode"), "player": stage.local.id}
	var player = await add(PAWN, Vector3.ZERO, scripted)
	hand = player.hand
	var scripts = {
		"manipulation.script": _overriding("ManipulationNode"),
		"interactable.script": _overriding("InteractableNode"),
	}
	var gadget = await add_gadget(AHEAD, scripts)
	expect_eq(hand.get_focused_target(), gadget)
	expect_answer(await use(gadget), ACCEPTED)
	expect_answer(await grab(gadget), ACCEPTED)
	player.aim_at(ASIDE)
	server(gadget).interactable.state = &"on"
	await settle()
	expect_everywhere_at(gadget, ASIDE)
	expect_eq(gadget.interactable.state, &"on")
	for node in [hand, gadget.manipulation, gadget.interactable]:
		expect_eq(node.called.size(), 4, "callbacks that ran on " + node.name)
	for copy in copies(player):
		copy.free()
	await settle()
	expect_free(gadget)


func test_turning_processing_off_changes_nothing():
	var crate = await hold_crate()
	for node in copies(hand) + copies(crate.manipulation):
		node.set_process(false)
		node.set_physics_process(false)
	pawn.aim_at(ASIDE)
	await seconds(1.0)
	expect_everywhere_at(crate, ASIDE)


func test_a_predicate_may_free_its_target():
	var crate = await add_crate(AHEAD, {"manipulation.script": Vanishing})
	var answers = watch(hand.action_completed)
	hand.request_grab_target(crate)
	server(crate).manipulation.armed = true
	await settle()
	expect_eq(answers.all("accepted"), [false])
	expect_empty()
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [])


func test_a_predicate_may_free_the_pawn():
	var gadget = await add_gadget(AHEAD, {"interactable.script": Meddling})
	hand.request_grab_target(gadget)
	server(gadget).interactable.meddle = func(by): by.get_parent().get_parent().free()
	await settle()
	expect_free(gadget)


func test_a_predicate_that_turns_grabbing_off_is_obeyed():
	var gadget = await add_gadget(AHEAD, {"interactable.script": Meddling})
	var answers = watch(hand.action_completed)
	var manipulation = server(gadget).manipulation
	hand.request_grab_target(gadget)
	server(gadget).interactable.meddle = func(_by): manipulation.grab_enabled = false
	await settle()
	expect_eq(answers.count, 1, "answers")
	expect_free(gadget)


func test_a_predicate_may_read_everything():
	var gadget = await add_gadget(AHEAD, {"interactable.script": Meddling})
	var meddler = Meddler.new(stage.server, gadget, pawn)
	server(gadget).interactable.meddle = func(_by): meddler.read()
	expect_answer(await grab(gadget), ACCEPTED)


func test_signals_raised_in_a_handler_follow_it_but_the_effect_is_immediate():
	var crate = await add_crate()
	var manipulation = server(crate).manipulation
	var story = []
	manipulation.grip_ended.connect(func(..._arguments): story.append("ended"))
	manipulation.grip_started.connect(
		func(_hand, _first):
			manipulation.cancel_all_grips()
			story.append("%d hands" % manipulation.get_hand_count())
	)
	await grab(crate)
	expect_eq(story, ["0 hands", "ended"])
	expect_free(crate)
	expect_empty()


func _overriding(base):
	if base in Compiled.scripts:
		return Compiled.scripts[base]
	var script = GDScript.new()
	Compiled.scripts[base] = script
	script.source_code = "extends %s\nvar called = {}\n" % base
	for callback in CALLBACKS:
		script.source_code += "func %s: called['%s'] = true\n" % [callback, callback]
	script.reload()
	return script
