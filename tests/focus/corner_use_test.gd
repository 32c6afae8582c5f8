extends UseCase
## A target lies 5 cm inside a corner of 2 cm walls, which run from the corner along +X and -Z.
## The distance tolerance of a use does not reach through them, and neither does a cone.

const CORNER := Vector3(0, 1.5, -4)
const ITEM := CORNER + Vector3(0.12, 0, -0.12)
const DIRECTIONS := 36
const WAYS := {
	ray = {},
	sphere = {trace_radius = 0.2},
	near = {search_mode = InteractorNode.SEARCH_NEAR, near_radius = 0.3},
	cone = {search_mode = InteractorNode.SEARCH_CONE},
	trigger = {search_mode = InteractorNode.SEARCH_CONE},
}

var search: String
var item: Prop


func variants():
	return (
		combine({mode = ["offline"], search = WAYS.keys()}) + [{mode = "client", search = "cone"}]
	)


func before_each():
	await super()
	configure(hand, WAYS[search].merged({nearby_radius = 2.0}))
	if search == "trigger":
		copies(hand).map(_add_trigger)
	var level = stage.local.level
	stage.place(WALL, level, {position = CORNER + Vector3(1, 0, -0.01), size = Vector3(2, 3, 0.02)})
	stage.place(WALL, level, {position = CORNER + Vector3(0.01, 0, -1), size = Vector3(0.02, 3, 2)})
	item = await add_gadget(ITEM, {size = Vector3.ONE * 0.1})


func test_it_can_be_used_or_taken_only_from_inside():
	var changes = [hand.focus_changed, hand.nearby_changed].map(watch)
	var story = Story.new(hand)
	for step in DIRECTIONS:
		_approach_from(lerpf(20.0, 250.0, step / (DIRECTIONS - 1.0)), 0.06)
		await frames(2)
		hand.request_interaction_with(item)
		await hand.action_completed
		if hand.search_mode == InteractorNode.SEARCH_CONE:
			hand.request_grab_target(item)
			await hand.action_completed
	expect_eq(
		[changes[0].count, changes[1].count], [0, 0], "changes of focus and of what is nearby"
	)
	expect_eq(
		story.reasons.count(InteractionSystem.REJECT_NOT_REACHABLE),
		story.reasons.size(),
		"refusals"
	)
	_approach_from(315.0, 0.35)
	await settle()
	expect_answer(await use(item), ACCEPTED)
	expect_answer(await grab(item), ACCEPTED)


func _add_trigger(to):
	var shape = CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	shape.shape.radius = 2.0
	var area = Area3D.new()
	area.add_child(shape)
	to.add_child(area)
	to.triggers = array_of(&"Area3D", [area])


## Stands at that many degrees from +X towards +Z. A near hand reaches to [param reach] metres from
## the corner.
func _approach_from(degrees, reach):
	var direction = Vector3.RIGHT.rotated(Vector3.DOWN, deg_to_rad(degrees))
	pawn.position = CORNER + direction * 1.2 - EYES
	pawn.aim_at(ITEM)
	if search == "near":
		hand.global_position = CORNER + direction * reach
