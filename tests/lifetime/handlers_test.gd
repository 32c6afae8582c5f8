extends PlayCase
## A handler of any signal may call any method, or free the item, the hand or the pawn.

const SIGNALS: Array[String] = [
	"hand.focus_changed",
	"hand.action_completed",
	"hand.held_target_changed",
	"manipulation.grip_started",
	"manipulation.grip_ended",
	"manipulation.used",
	"manipulation.hands_changed",
	"manipulation.focus_started",
	"manipulation.focus_ended",
	"interactable.interacted",
	"interactable.grabbed",
	"interactable.released",
	"interactable.state_changed",
	"interactable.focus_started",
	"interactable.focus_ended",
]
## Just over the cooldown, and over a round trip.
const STEP_TIME := 0.1

var signal_path: String
var deed: String


func variants():
	return combine({mode = ["offline", "client"], signal_path = SIGNALS, deed = Meddler.DEEDS})


func test_nothing_panics_or_stays_stuck():
	if deed.begins_with("free"):
		tolerate_error("while a signal is being emitted", 2)
		tolerate_error("locked", 4)
	pawn.aim_at(ASIDE)
	var gadget = stage.place(GADGET, stage.local.level, {position = AHEAD})
	var meddlers = stage.machines.map(func(machine): return Meddler.new(machine, gadget, pawn))
	var player = meddlers.front()
	var host = meddlers.back()
	for meddler in meddlers:
		meddler.lie_in_wait(signal_path, deed)
	var switch = host.item.interactable
	switch.interacted.connect(switch.set.bind("state", &"on").unbind(2))

	await _play_through_every_signal(player)
	expect(meddlers.any(func(meddler): return not meddler.is_armed), "the handler to have run")
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [], "claims")
	for meddler in meddlers:
		if meddler.hand:
			expect_eq(meddler.hand.get_held_target(), null, "held target")
			expect(not meddler.hand.has_requested_grip(), "no requested grip")
		if meddler.item:
			expect_eq(meddler.item.manipulation.get_hand_count(), 0, "hands")
	if host.item:
		expect(not host.item.freeze, "the item not to stay frozen")
		host.is_armed = false
		await _expect_a_bot_can_take(host.item)


func _play_through_every_signal(player):
	await seconds(STEP_TIME)
	player.pawn.aim_at(AHEAD)
	for request in ["interaction", "grab", "interaction", "release"]:
		await seconds(STEP_TIME)
		if player.hand:
			player.hand.call("request_" + request)
	await seconds(STEP_TIME)
	# The handler may have taken the item again.
	if player.hand and player.hand.has_requested_grip():
		player.hand.request_release()
	await seconds(2.0 * STEP_TIME)


func _expect_a_bot_can_take(item):
	var bot = PAWN.instantiate()
	bot.name = "Bot"
	bot.position = SEATS[0]
	stage.server.level.add_child(bot)
	bot.aim_at(item.position)
	await frames(2)
	bot.hand.request_grab_target(item)
	await frames(2)
	expect_eq(bot.hand.get_held_target(), item, "what a bot holds")
