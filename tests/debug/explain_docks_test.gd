extends DockCase
## What [method InteractorNode.explain] says of a dock agrees with what the dock then does.

var dock: Dock
var part: Prop
var palm: InteractorNode


func before_each():
	await super()
	dock = add_dock()
	part = await add_part(in_level(dock).origin + AWAY)


func test_with_an_empty_hand():
	expect("holds nothing" in hand.explain(dock), hand.explain(dock))


func test_a_part_that_fits():
	await _expect_verdict(true, ["would take it"])


func test_too_far():
	configure(dock, {capture_radius = 0.05})
	await _expect_verdict(false, ["0.08 m", "capture_radius is 0.05 m"])


func test_turned():
	configure(dock, {rotation = Vector3(0, PI / 2.0, 0)})
	await _expect_verdict(false, ["90°", "alignment_tolerance is 35°"])


func test_another_group():
	configure(dock, {required_group = &"fuses"})
	await _expect_verdict(false, ['"fuses"', "required_group"])


func test_locked():
	server(dock).locked = true
	await _expect_verdict(false, ["locked"])


func _expect_verdict(seats, words):
	palm = await take(part)
	await move_hand(in_level(dock).origin + NEAR, palm)
	for asked in [dock, null]:
		var text = palm.explain(asked)
		for word in words + [dock.name]:
			expect(str(word) in text, "'%s' in '%s'" % [word, text])
	await put_down(in_level(dock).origin + NEAR, palm)
	expect_eq(dock.get_occupant() == part, seats, "whether it is seated")
