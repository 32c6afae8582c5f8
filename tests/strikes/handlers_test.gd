extends StrikeCase
## A handler of struck may call any method or free any node, with more targets still ahead.

var deed: String


func variants():
	var deeds = ["free_target", "free_next", "free_edge", "free_axe", "free_pawn", "drop"]
	return combine({mode = ["offline"], deed = deeds})


func test_the_swing_goes_on_only_with_what_is_left():
	tolerate_error("while a signal is being emitted")
	var thin = Vector3(0.6, 0.01, 0.2)
	var nodes = {
		target = add_log({size = thin}),
		next = add_log({size = thin, position = TOP + Vector3.DOWN * 0.02}),
		axe = axe,
		pawn = pawn,
	}
	var act = server(axe).manipulation.cancel_all_grips
	if deed == "free_edge":
		# Godot refuses to free() the emitter itself.
		act = server(edge).queue_free
	elif deed != "drop":
		act = server(nodes[deed.trim_prefix("free_")]).free
	server(edge).struck.connect(func(..._arguments): act.call(), CONNECT_ONE_SHOT)
	await settle()
	right.create_tween().tween_property(right, "position:y", RAISED.y - CHOP, CHOP / 4.0)
	await seconds(CHOP / 4.0)
	await settle()

	if deed in ["free_target", "free_next"]:
		expect_eq(strikes.count, 2 if deed == "free_target" else 1, "strikes")
	else:
		expect_more(strikes.count, 0, "strikes")
	var claims = InteractionSystem.get_claimed_targets(stage.server.level)
	expect_eq(claims.size(), int(deed in ["free_target", "free_next", "free_edge"]), "claims")
