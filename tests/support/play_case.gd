class_name PlayCase
extends StageCase
## The base of most tests: a [StageCase] with the player's actions and checks of their results.
##
## Each action makes a request, waits until everyone has seen the result, and returns the
## [code]REJECT_[/code] reason of the answer. It is by [member hand] unless another is given.

const ACCEPTED := InteractionSystem.REJECT_NONE
const NO_ANSWER := -1


func grab(target: Node, by := hand) -> int:
	return await ask(by.request_grab_target.bind(_seen_by(by, target)))


func use(target: Node, by := hand) -> int:
	return await ask(by.request_interaction_with.bind(_seen_by(by, target)))


func drop(by := hand) -> int:
	return await ask(by.request_release)


func throw(linear: Vector3, angular := Vector3.ZERO, by := hand) -> int:
	return await ask(by.request_release.bind(linear, angular))


## Calls [param request], a method of a hand, and checks that exactly one answer comes, later.
func ask(request: Callable) -> int:
	var answers := watch(request.get_object().action_completed)
	request.call()
	_require(answers.count == 0, "The answer came from inside the request.")
	await until(func(): return answers.count > 0, 5.0)
	await settle()
	if answers.count == 0:
		return NO_ANSWER
	var reason: int = answers.last("reason")
	_require(answers.count == 1, "One request got the answers %s." % [answers.calls])
	_require(answers.last("accepted") == (reason == ACCEPTED), "accepted contradicts reason.")
	return reason


## Adds a crate and has the player take it.
func hold_crate(at := AHEAD, settings := {}) -> Prop:
	var crate := await add_crate(at, settings)
	expect_answer(await grab(crate), ACCEPTED)
	return crate


func expect_answer(actual: int, expected: int) -> bool:
	return expect_eq(_name_of("REJECT_", actual), _name_of("REJECT_", expected), "answer")


## Checks that the ledger and every machine have [param item] in exactly that hand.
func expect_held(item: Node, by := hand) -> void:
	expect_eq(InteractionSystem.find_hands(server(item)), [server(by)], "the ledger's hands")
	for machine in stage.get_audience():
		var its_item := stage.copy(item, machine)
		var its_hand := stage.copy(by, machine)
		expect_eq(its_item.manipulation.get_hands(), [its_hand], "hands on peer %d" % machine.id)
		expect_eq(its_hand.get_held_target(), its_item, "held target on peer %d" % machine.id)


## Checks that nobody holds [param item] on any machine, and that the server simulates it.
func expect_free(item: Node) -> void:
	expect(not InteractionSystem.is_claimed(server(item)), "no claim")
	expect(not server(item).freeze, "the server's body not to be frozen")
	for copy: Prop in copies(item):
		expect_eq(copy.manipulation.get_hands(), [], "hands of %s" % copy.get_path())


## Checks that a hand holds and awaits nothing, on every machine.
func expect_empty(which := hand) -> void:
	expect(not which.has_requested_grip(), "no requested grip")
	for copy: InteractorNode in copies(which):
		expect_eq(copy.get_held_target(), null, "held target of %s" % copy.get_path())


## Checks that [param endings], which watches [code]grip_ended[/code], saw one ending with no throw.
func expect_dropped(endings: Recorder, reason: int) -> void:
	var reasons := endings.all("reason").map(func(seen: int): return _name_of("RELEASE_", seen))
	if expect_eq(reasons, [_name_of("RELEASE_", reason)], "endings"):
		expect_eq(endings.last("linear"), Vector3.ZERO, "linear velocity")
		expect_eq(endings.last("angular"), Vector3.ZERO, "angular velocity")


## Checks that every machine shows [param node] at a [Vector3] or [Transform3D].
func expect_everywhere_at(node: Node3D, place: Variant, tolerance := 0.002) -> void:
	for copy: Node3D in copies(node):
		var actual: Variant = copy.global_position if place is Vector3 else copy.global_transform
		expect_near(actual, place, tolerance, str(copy.get_path()))


## Where [param item] is in the palm of a hand of the same machine.
func in_palm(item: Node3D, of := hand) -> Transform3D:
	return of.get_grip_transform().affine_inverse() * item.global_transform


func _seen_by(viewer: Node, target: Node) -> Node:
	return stage.copy(target, stage.machine_of(viewer))


## Fails without counting as one of the test's own checks.
func _require(condition: bool, complaint: String) -> void:
	if not condition:
		verdict.check(false, complaint)


func _name_of(prefix: String, value: int) -> String:
	for constant in ClassDB.class_get_integer_constant_list(&"InteractionSystem", true):
		var matches := ClassDB.class_get_integer_constant(&"InteractionSystem", constant) == value
		if matches and constant.begins_with(prefix):
			return constant
	return str(value)
