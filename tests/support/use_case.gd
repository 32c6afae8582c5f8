class_name UseCase
extends PlayCase
## A [PlayCase] for holds and uses: small usable targets, their options, and a record of events.
##
## A resource that a test makes is shared by all machines, as one loaded from a file would be.

## Settings with which the player's hand reaches a switch at [constant AHEAD] in each search mode.
const SEARCHES := {
	ray = {},
	near = {search_mode = InteractorNode.SEARCH_NEAR, position = Vector3(0, 0, -1.25)},
	cone = {search_mode = InteractorNode.SEARCH_CONE},
}
const HAND_SIGNALS: Array[String] = [
	"hold_started", "hold_cleared", "use_started", "use_ended", "action_completed"
]
## Longer than the default cooldown and focus interval.
const USE_SETTLE_TIME := 0.1
const HOLD := 0.25
const STUCK := "It is stuck."
## The [code]approach_point[/code] that names what [method add_spot] adds.
const SPOT := ^"../Spot"


## Met unless the target has been given to [method jam].
class Unjammed:
	extends InteractionCondition

	func _init() -> void:
		failure_text = STUCK

	func _is_met(query):
		return not query.target.has_meta(&"jammed")


## Runs until a test finishes its use.
class Task:
	extends InteractionAbility

	signal began(use)
	signal stopped(use)

	func _start(use):
		began.emit(use)

	func _interrupt(use):
		stopped.emit(use)


## What a hand has said about its holds and uses, in order.
class Story:
	var lines := []
	var reasons := []
	## For each use that has ended, whether it was interrupted.
	var interruptions := []

	func _init(of: InteractorNode) -> void:
		for event in HAND_SIGNALS:
			of.connect(event, _note.bind(event))

	func _note(...arguments: Array) -> void:
		var event: String = arguments.pop_back()
		lines.append(event)
		if event == "action_completed":
			reasons.append(arguments.back())
		elif event == "use_ended":
			interruptions.append(arguments.back())


## Shorter than for items, because nothing about a use blends in or is interpolated.
func settle() -> void:
	await seconds(USE_SETTLE_TIME + stage.link.get_worst_round_trip())


## Makes the typed array that a property such as [code]options[/code] holds.
func array_of(type: StringName, items: Array) -> Array:
	return Array(items, TYPE_OBJECT, type, null)


func conditions(...items: Array) -> Array:
	return array_of(&"InteractionCondition", items)


func make_option(settings := {}) -> InteractionOption:
	var option := InteractionOption.new()
	Stage.apply(option, settings)
	return option


## Each of the [param items] is an option, the settings of one, or null.
func make_options(items: Array) -> Array:
	var make := func(item): return make_option(item) if item is Dictionary else item
	return array_of(&"InteractionOption", items.map(make))


## Adds a static 30 cm cube that faces away from the player, without waiting for it to settle.
## [param settings] are for its [InteractableNode].
func place_switch(options := [], settings := {}, at := AHEAD) -> Prop:
	var all := {position = at, size = Vector3.ONE * 0.3}
	for key: String in settings:
		all["interactable." + key] = settings[key]
	all["interactable.options"] = make_options(options)
	return stage.place(DOOR, stage.local.level, all)


func add_switch(options := [], settings := {}, at := AHEAD) -> Prop:
	var switch := place_switch(options, settings, at)
	await settle()
	return switch


## Gives [param target] an approach point at a place in the world.
func add_spot(target: Node3D, at: Vector3, yaw := 0.0) -> Node3D:
	var place := target.global_transform.affine_inverse() * Transform3D(Basis(Vector3.UP, yaw), at)
	return stage.place(func(): return Marker3D.new(), target, {name = "Spot", transform = place})


## Makes [Unjammed] fail, or pass again, on every machine.
func jam(target: Node, jammed := true) -> void:
	for copy: Node in copies(target):
		copy.set_meta(&"jammed", true if jammed else null)


## Presses the button and keeps it down.
func press(option_id := &"", by := hand) -> Story:
	var story := Story.new(by)
	by.request_interaction(option_id)
	return story


func use_option(target: Node, option_id: StringName, by := hand) -> int:
	return await ask(by.request_interaction_with.bind(_seen_by(by, target), option_id))


func until_phase(phase: int, of := hand) -> float:
	return await until(func(): return of.get_use_phase() == phase, 3.0)


## The ids of the options that a hand is offered.
func offered(to := hand) -> Array:
	return ids(to.get_options())


func ids(options: Array) -> Array:
	return options.map(func(option: InteractionOption): return option.id)


func skip_holds() -> void:
	var setting := "interaction_system/accessibility/skip_holds"
	_saved_settings.get_or_add(setting, ProjectSettings.get_setting(setting))
	ProjectSettings.set_setting(setting, true)


func expect_answers(story: Story, expected: Array) -> void:
	var named := func(reason: int): return _name_of("REJECT_", reason)
	expect_eq(story.reasons.map(named), expected.map(named), "answers")


func expect_phase(expected: int, of := hand) -> void:
	var what := "phase of %s" % of.get_path()
	expect_eq(_name_of("PHASE_", of.get_use_phase()), _name_of("PHASE_", expected), what)


## Checks that the ledger and every machine have [param target] in use by that hand.
func expect_in_use(target: Node, by := hand, phase := InteractionSystem.PHASE_ACTING) -> void:
	expect(InteractionSystem.is_claimed(server(target)), "a claim")
	for machine in stage.get_audience():
		var its_target := stage.copy(target, machine)
		var its_hand := stage.copy(by, machine)
		expect_eq(its_target.interactable.get_user(), its_hand, "user on peer %d" % machine.id)
		expect_eq(its_hand.get_used_target(), its_target, "used target on peer %d" % machine.id)
		expect_phase(phase, its_hand)


## Checks that nobody uses [param target] on any machine.
func expect_unused(target: Node) -> void:
	expect(not InteractionSystem.is_claimed(server(target)), "no claim")
	for copy: Prop in copies(target):
		expect_eq(copy.interactable.get_user(), null, "user of %s" % copy.get_path())


## Checks that a hand has no hold and no use, on every machine.
func expect_idle(which := hand) -> void:
	expect_eq([which.get_hold_progress(), which.get_used_option()], [0.0, null], "hold and option")
	for copy: InteractorNode in copies(which):
		expect_phase(InteractionSystem.PHASE_NONE, copy)
		expect_eq(copy.get_used_target(), null, "used target of %s" % copy.get_path())
