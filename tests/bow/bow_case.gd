class_name BowCase
extends SpearCase
## A [SpearCase] whose player starts with a bow in [member left] and an arrow in [member right].
##
## The right palm is at the arrow's tail. At full draw that is inside the player's capsule.

const BOW := preload("res://bow/bow.tscn")
const GRIP := Vector3(0, 1.3, -0.75)
## The string at rest, and a place for the tail that is well clear of it.
const REST := GRIP + Vector3(0, 0, 0.15)
const QUIVER := REST + Vector3(0.6, 0, 0)
const FULL_DRAW := 0.55
const FULL_SPEED := 22.0

var left: InteractorNode
var right: InteractorNode
var stave: Prop
var bow: Bow
var arrow: Prop
## The server's [signal Bow.shot].
var shots: Recorder


func before_each() -> void:
	await super()
	stave = stage.place(BOW, stage.local.level, {position = GRIP})
	bow = stave.bow
	shots = watch(server(bow).shot)
	arrow = place_arrow()
	left = _place_hand(GRIP)
	right = _place_hand(QUIVER)
	configure(hand, {active = false})
	await seconds(SETTLE_TIME)
	left.request_grab_target(stave)
	await grab(arrow, right)


func place_arrow(tail := QUIVER, source: Variant = SPEAR) -> Prop:
	return stage.place(source, stage.local.level, {position = tail + Vector3.FORWARD * HALF_LENGTH})


## Replaces [member arrow] with a new one in the right hand.
func take_arrow(source: Variant = SPEAR) -> void:
	server(arrow).free()
	arrow = place_arrow(QUIVER, source)
	await move_hand(QUIVER, right, TICK)
	expect_answer(await grab(arrow, right), ACCEPTED)


## Where the tail is at a [param fraction] of the full draw.
func drawn_to(fraction: float) -> Vector3:
	return REST + Vector3.BACK * FULL_DRAW * fraction


func nock() -> void:
	await move_hand(REST, right, TICK)
	expect_nocked()


func nock_and_draw(fraction := 1.0) -> void:
	right.position = REST
	await until(func(): return bow.get_nocked_arrow() == arrow)
	await move_hand(drawn_to(fraction), right, TICK)
	expect_nocked()


func expect_nocked() -> void:
	expect_everywhere(bow, &"get_nocked_arrow", arrow)
	expect_everywhere(arrow.manipulation, &"is_externally_driven", true)
	expect_eq(InteractionSystem.find_linked_parent(server(arrow)), server(stave), "linked parent")


## Checks that the string is empty and at rest, and that the arrow, if it exists, is not reserved.
func expect_unnocked() -> void:
	if is_instance_valid(bow):
		for copy: Bow in copies(bow).filter(is_instance_valid):
			expect_eq(copy.get_nocked_arrow(), null, "the arrow of %s" % copy.get_path())
			expect_eq(copy.get_draw_fraction(), 0.0, "the draw of %s" % copy.get_path())
	if is_instance_valid(arrow):
		expect_everywhere(arrow.manipulation, &"is_externally_driven", false)
		expect_eq(InteractionSystem.find_linked_parent(server(arrow)), null, "linked parent")


func expect_draw(fraction: float) -> void:
	for copy: Bow in copies(bow):
		expect_near(copy.get_draw_fraction(), fraction, 0.005, "draw of %s" % copy.get_path())


## Checks that the arrow was let go with no shot and no throw.
func expect_no_shot() -> void:
	expect_eq(shots.count, 0, "shots")
	expect_unnocked()
	expect_free(arrow)
	expect_less(server(arrow).linear_velocity.length(), 0.5, "the arrow's speed")


func _place_hand(at: Vector3) -> InteractorNode:
	var settings := {position = at, search_mode = InteractorNode.SEARCH_NEAR}
	return stage.place(func(): return InteractorNode.new(), pawn, settings)
