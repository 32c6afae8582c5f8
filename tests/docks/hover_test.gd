extends DockCase
## A dock tells the player when letting go would seat the part.

var dock: Dock
var part: Prop
var palm: InteractorNode
var hovers: Recorder


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	dock = add_dock()
	hovers = watch(dock.hover_changed)
	part = await add_part(AHEAD + AWAY)
	palm = await take(part)


func test_it_starts_in_range_and_ends_on_leaving_or_seating():
	await move_hand(AHEAD + NEAR, palm)
	expect_eq(hovers.all("target"), [part])
	await move_hand(AHEAD + AWAY, palm)
	await put_down(AHEAD + NEAR, palm)
	expect_eq(hovers.all("target"), [part, null, part, null])


func test_only_the_holder_hears_it():
	await join_late()
	var elsewhere = copies(dock).filter(func(copy): return copy != dock)
	var recorders = elsewhere.map(func(copy): return watch(copy.hover_changed))
	await move_hand(AHEAD + NEAR, palm)
	expect_eq(hovers.count, 1)
	expect(recorders.all(func(heard): return heard.count == 0), "silence on other peers")


func test_everyone_hears_it_if_the_dock_broadcasts():
	configure(dock, {broadcast_events = true})
	await join_late()
	var recorders = copies(dock).map(func(copy): return watch(copy.hover_changed))
	await move_hand(AHEAD + NEAR, palm)
	expect_eq(recorders.map(func(heard): return heard.last("target")), copies(part))


func test_it_ends_when_the_part_would_be_refused():
	await move_hand(AHEAD + NEAR, palm)
	for change in [
		[palm, "rotation", Vector3.UP, Vector3.ZERO], [server(dock), "locked", true, false]
	]:
		hovers.calls.clear()
		for value in change.slice(2):
			change[0].set(change[1], value)
			await settle()
		expect_eq(hovers.all("target"), [null, part], change[1])


func test_only_the_dock_that_would_win_hovers():
	var other_hovers = watch(add_dock({position = Vector3(0.1, 0, 0)}).hover_changed)
	await move_hand(AHEAD + NEAR, palm)
	expect_eq([hovers.all("target"), other_hovers.all("target")], [[], [part]])
	await move_hand(AHEAD, palm)
	expect_eq([hovers.all("target"), other_hovers.all("target")], [[part], [part, null]])


func test_a_full_dock_does_not_hover():
	await add_part(AHEAD)
	await move_hand(AHEAD + Vector3(0.11, 0, 0), palm)
	expect_eq(hovers.count, 0)


func test_it_ends_when_the_part_is_freed():
	await move_hand(AHEAD + NEAR, palm)
	server(part).free()
	await settle()
	expect_eq([hovers.count, hovers.last("target")], [2, null])
