extends "explain_case.gd"
## Targets that are reached, and refuse.

const CLAIMED := InteractionSystem.REJECT_CLAIMED
const HAND_BUSY := InteractionSystem.REJECT_HAND_BUSY
const RACK := preload("res://docks/rack.tscn")


class Unwilling:
	extends InteractableNode

	func _can_interact(_interactor, _action):
		return false


class Slippery:
	extends ManipulationNode

	func _can_begin_grip(_hand):
		return false


func variants():
	return in_each_search()


func test_the_hands_filter():
	var crate = place_crate(AHEAD, {"manipulation.tags": ["Item.Hot"]})
	configure(hand, {required_tags = ["Tool"]})
	await expect_grab(crate, UNAVAILABLE, ['"tool"', "required_tags"])
	configure(hand, {required_tags = [], blocked_tags = ["Item"]})
	await expect_grab(crate, UNAVAILABLE, ['"item"', "blocked_tags"])
	configure(hand, {blocked_tags = [], required_groups = ["loot"]})
	await expect_grab(crate, UNAVAILABLE, ["loot", "required_groups"])


func test_switched_off():
	var gadget = await add_gadget(AHEAD, {"manipulation.grab_enabled": false})
	await expect_grab(gadget, UNAVAILABLE, ["grab_enabled is off"])
	server(gadget).manipulation.grab_enabled = true
	server(gadget).interactable.enabled = false
	await expect_grab(gadget, UNAVAILABLE, ["enabled is off"])
	await expect_use(gadget, UNAVAILABLE, ["enabled is off"])


func test_a_disabled_process_mode():
	var crate = place_crate(AHEAD, {process_mode = PROCESS_MODE_DISABLED})
	await expect_grab(crate, NOT_REACHABLE, ["process_mode"])


func test_held_by_another_player():
	var crate = place_crate()
	var rival = await add_rival()
	expect_answer(await grab(crate, rival), ACCEPTED)
	var holder = stage.local.level.get_path_to(_seen_by(hand, rival))
	await expect_grab(crate, CLAIMED, [holder, "peer %d" % stage.machine_of(rival).id, "sharing"])


func test_used_by_another_player():
	var switch = place_switch([{ability = Task.new()}])
	var rival = await add_rival()
	expect_answer(await use(switch, rival), ACCEPTED)
	await expect_use(switch, CLAIMED, ["used by", _seen_by(hand, rival).find_pawn().name])


func test_held_by_the_pawns_other_hand():
	var crate = place_crate(AHEAD, with_profile({maximum_hands = 1}))
	expect_answer(await grab(crate, await add_near_hand(AHEAD)), ACCEPTED)
	await expect_grab(crate, UNAVAILABLE, ["maximum_hands"])


func test_a_full_hand():
	var crate = await hold_crate()
	expect_words(hand.explain(crate), ["holds"])
	expect_words(hand.explain(null), ["holds", crate.name])
	await expect_grab(place_crate(ASIDE), HAND_BUSY, ["holds", crate.name, "Let go"])
	var switch = place_switch([], {}, AHEAD + Vector3.FORWARD * 0.32)
	configure(hand, {near_radius = 0.5})
	await expect_use(switch, HAND_BUSY, ["allow_while_holding"])


func test_using_the_held_item():
	var gadget = await add_gadget()
	expect_answer(await grab(gadget), ACCEPTED)
	expect_words(hand.explain(gadget), ["holds", "used"])
	expect("cannot be used" not in hand.explain(gadget), "no refusal of the use")
	expect_answer(await use(gadget), ACCEPTED)


func test_a_hand_that_is_using_something():
	var switch = await add_switch([{ability = Task.new()}])
	expect_answer(await use(switch), ACCEPTED)
	await expect_grab(place_crate(ASIDE), HAND_BUSY, [switch.name, "cancel_use"])
	expect_words(hand.explain(null), [switch.name])


func test_a_scripts_veto():
	var body = stage.place(WALL, stage.local.level, {position = AHEAD, size = Vector3.ONE * 0.3})
	stage.place(func(): return Slippery.new(), body)
	await expect_grab(body, UNAVAILABLE, ["_can_begin_grip"])
	stage.place(func(): return Unwilling.new(), body)
	await expect_use(body, UNAVAILABLE, ["_can_interact"])


func test_an_impossible_profile():
	tolerate_error("profile is invalid", stage.machines.size())
	var travel = {constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 2}
	await expect_grab(place_crate(AHEAD, with_profile(travel)), UNAVAILABLE, ["maximum_hands"])


func test_no_grip_point_in_range():
	var authored = with_profile({grip_selection = ManipulationProfile.GRIP_SELECTION_AUTHORED})
	var crate = place_crate(AHEAD, authored)
	var point = stage.place(func(): return GripPoint.new(), crate, {position = Vector3(0, 0, -0.5)})
	await expect_grab(crate, UNAVAILABLE, [point.name, "radius"])


func test_a_locked_dock():
	var at = {"position": AHEAD + Vector3.BACK * 0.1, "dock.locked": true}
	var rack = stage.place(RACK, stage.local.level, at)
	await seconds(0.3)
	await expect_grab(rack.part, UNAVAILABLE, ["locked", "Dock"])
