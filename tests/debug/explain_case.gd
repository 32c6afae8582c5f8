extends "text_case.gd"
## Compares what [method InteractorNode.explain] says with what a request then gets.

const NOT_REACHABLE := InteractionSystem.REJECT_NOT_REACHABLE
const UNAVAILABLE := InteractionSystem.REJECT_UNAVAILABLE

## A key of [constant UseCase.SEARCHES].
var search := "ray"


func before_each() -> void:
	await super()
	configure(hand, SEARCHES[search])


## Each search offline, and the ray as a client.
func in_each_search() -> Array:
	var offline := combine({mode = ["offline"], search = SEARCHES.keys()})
	return offline + [{mode = "client", search = "ray"}]


## Checks the explanation of [param target], and that a grab is then answered with [param reason].
func expect_grab(target: Node, reason: int, words := [], by := hand) -> void:
	await settle()
	var verdict_words := ["can be taken"] if reason == ACCEPTED else []
	_expect_explained(target, words + verdict_words, by)
	expect_eq("can be taken" in by.explain(target), reason == ACCEPTED, "whether it can be taken")
	expect_answer(await grab(target, by), reason)


## The same for a use.
func expect_use(target: Node, reason: int, words := [], by := hand) -> void:
	await settle()
	var verdict_words := ["can be used"] if reason == ACCEPTED else []
	_expect_explained(target, words + verdict_words, by)
	expect_eq("can be used" in by.explain(target), reason == ACCEPTED, "whether it can be used")
	expect_answer(await use(target, by), reason)


func place_crate(at := AHEAD, settings := {}) -> Prop:
	return stage.place(CRATE, stage.local.level, settings.merged({position = at}))


## A wall between the hand and a crate at [constant AHEAD], which hides neither from the eyes.
func place_wall() -> Prop:
	return stage.place(WALL, stage.local.level, {position = Vector3(0, 1.5, -1.3)})


func _expect_explained(target: Node, words: Array, by: InteractorNode) -> void:
	expect_words(by.explain(target), words)
	if by.get_aimed_target() == target:
		expect_eq(by.explain(null), by.explain(target), "the explanation of what is aimed at")
