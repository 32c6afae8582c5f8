extends RoughCase
## Under 1% of grabs are refused when the player asks as soon as an item has the focus.
##
## Many hands stand in a ring round the eyes, each with its own lane of items along the X axis.
## Every other one is a near hand, and the rest have rays.

const LANES := 20
const GRABS := 300
## The items of a lane, for a running player. One more than needed, as a busy hand misses some.
const ROUNDS := 16
const RADIUS := 2.0
const HEIGHT := Vector3(0, 2, 0)
## Between the items of a lane, for a running player.
const SPACING := 2.5
const CATCH_SPEED := 3.0
const RUN_UP := 1.0

var hands := []
var reasons := []

var _finished := 0


func before_each():
	await super()
	await use_synchronized_pawn(HEIGHT)
	for lane in LANES:
		var near = lane % 2 == 0
		var settings = {
			focus_update_hz = 1.0,
			position = EYES + _spoke(lane) * (1.0 if near else 0.25),
			basis = Basis.looking_at(_spoke(lane), Vector3.RIGHT),
			search_mode = InteractorNode.SEARCH_NEAR if near else InteractorNode.SEARCH_RAY,
		}
		hands.append(stage.place(func(): return InteractorNode.new(), pawn, settings))
		hands[-1].action_completed.connect(_on_answer)
	configure(hand, {active = false})


func test_running_at_5_metres_a_second():
	for lane in LANES:
		var items = []
		for turn in ROUNDS:
			var along = SPACING * (1.0 + turn + float(lane) / LANES)
			items.append(place_item(_lane_at(lane, along), {simulate_on_release = false}))
		_collect(hands[lane], items)
	await settle()
	var duration = SPACING * (ROUNDS + 2) / RUNNING_SPEED
	await during(duration, func(_time): pawn.position.x += RUNNING_SPEED * TICK)
	await settle()
	_expect_few_refusals()


func test_catching_cubes_and_tumbling_sticks_at_3_metres_a_second():
	for lane in LANES:
		var tumbles = lane % 4 >= 2
		var size = Vector3(0.5, 0.08, 0.08) if tumbles else Vector3.ONE * 0.15
		var item = place_item(_lane_at(lane, -RUN_UP), {}, {size = size})
		await frames(3)
		_keep_catching(hands[lane], item, Vector3(2, 7, 9) if tumbles else Vector3.ZERO)
	await until(func(): return _finished == LANES, 28.0)
	_expect_few_refusals()


func _collect(by, items):
	for item in items:
		while pawn.position.x < item.position.x - 0.4:
			await frames()
		await _snatch(by, item, func(): return pawn.position.x > item.position.x + 0.4)


func _keep_catching(by, item, spin):
	var manipulation = server(item).manipulation
	var answers = watch(by.action_completed)
	var asked = 0
	while reasons.size() < GRABS:
		manipulation.reset_manipulation()
		while item.position.x > 0.05 - RUN_UP:
			await frames()
		manipulation.set_free_simulation(true, Vector3.RIGHT * CATCH_SPEED, spin)
		while item.position.x < -0.5:
			await frames()
		if await _snatch(by, item, func(): return item.position.x > 0.5):
			asked += 2
		while answers.count < asked:
			await frames()
	_finished += 1


## Grabs the item as soon as it has the focus, and lets go again. Returns whether it ever had.
func _snatch(by, item, is_past):
	while not is_past.call():
		by.refresh_focus()
		if by.get_focused_target() == item:
			by.request_grab()
			await frames(3)
			by.request_release()
			return true
		await frames()
	return false


func _on_answer(_target, action, _accepted, reason):
	if action == InteractionSystem.ACTION_GRAB:
		reasons.append(reason)


func _expect_few_refusals():
	var refusals = reasons.filter(func(reason): return reason != ACCEPTED)
	expect_more(reasons.size(), GRABS - 1, "grabs")
	var what = "percent refused, for the reasons %s" % [refusals]
	expect_figure(what, 100.0 * refusals.size() / reasons.size(), 1.0)


func _spoke(lane):
	return Vector3.UP.rotated(Vector3.RIGHT, TAU * lane / LANES) * RADIUS


func _lane_at(lane, x):
	return HEIGHT + EYES + _spoke(lane) + Vector3.RIGHT * x
