extends KitCase
## A gun that fires 15 shots a second, with no script.


func test_all_of_60_shots_arrive_and_every_peer_shows_each_once() -> void:
	if mode == "client":
		await add_client(roughen(Wire.new()))
	var gun := await hold_gun(60)
	var shown := copies(gun).map(func(copy): return watch(copy.interactable.use_shown))
	var own := watch(gun.interactable.use_shown)
	var ammo := watch(gun.interactable.shared_value_changed)
	var answers := watch(hand.action_completed)
	hand.request_interaction()
	for frame in 238:
		pawn.rotate_y(0.02)
		pawn.position += -pawn.basis.z * 5.0 * TICK
		await frames()
	expect_eq(own.count, 60, "shots on the player's peer in four seconds")
	await settle()
	await settle()
	expect_eq(shown.map(func(seen): return seen.count), shown.map(func(_seen): return 60), "shown")
	expect_eq(ammo.all("value"), range(59, -1, -1), "the ammunition that the player saw")
	expect_eq(answers.count, 1, "answers")
	expect_value(gun, &"ammo", 0)


func test_the_cooldown_sets_the_rate_whatever_the_tick() -> void:
	var gun := await hold_gun(500)
	gun.interactable.options[0].cooldown = 0.04
	var shots := watch(server(gun).interactable.interacted)
	hand.request_interaction()
	await seconds(4.0)
	hand.release_interaction()
	await settle()
	await settle()
	expect_near(shots.count, 100, 1, "shots")


func test_single_clicks_at_that_rate_all_count_and_a_faster_one_is_refused() -> void:
	var gun := await hold_gun()
	var answers := watch(hand.action_completed)
	for click in 31:
		hand.request_interaction()
		hand.release_interaction()
		await frames(4 if click < 29 else 1)
	await settle()
	await settle()
	expect_eq(answers.all("reason").count(ACCEPTED), 30, "accepted")
	expect_eq(answers.all("reason").count(InteractionSystem.REJECT_COOLDOWN), 1, "refused")
	expect_value(gun, &"ammo", 30)


func test_it_fires_straight_after_an_equip_and_stops_on_a_switch() -> void:
	var gun := await hold_gun()
	await stow()
	var shown := watch(gun.interactable.use_shown)
	hand.request_equip(0)
	hand.request_interaction()
	await frames(10)
	hand.request_equip(1)
	hand.request_equip(0)
	await settle()
	await settle()
	expect_eq(shown.count, 3, "shots")
	expect_value(gun, &"ammo", 57)


func test_it_goes_on_firing_while_it_is_given_a_slot() -> void:
	var gun := await hold_gun(15)
	hand.request_interaction()
	await seconds(0.2)
	hand.request_assign_slot(1)
	await seconds(1.2)
	await settle()
	expect_value(gun, &"ammo", 0)
	expect_eq(inventory.find_slot(gun), 1, "its slot")


func test_a_trigger_that_is_pulled_during_a_reload_fires_after_it() -> void:
	var gun := await hold_gun(3)
	var shown := watch(gun.interactable.use_shown)
	hand.request_interaction(&"reload")
	await frames(3)
	hand.request_interaction()
	await seconds(1.5)
	await settle()
	var ids := shown.all("option").map(func(one): return one.id)
	expect_eq(ids, [&"reload", &"fire", &"fire", &"fire"], "shown")
	expect_value(gun, &"ammo", 0)


func test_any_target_can_repeat() -> void:
	var dig := option({repeat_while_down = true, cooldown = 0.05, value_changes = {dug = 1}})
	var rock := await add_door(AHEAD, {"interactable.options": [dig]})
	hand.request_interaction()
	await frames(29)
	hand.release_interaction()
	await settle()
	await settle()
	expect_value(rock, &"dug", 10)


func test_a_client_with_its_own_rules_gains_nothing() -> void:
	var gun := await hold_gun(20)
	var times := []
	server(gun).interactable.interacted.connect(
		func(..._all): times.append(Engine.get_physics_frames())
	)
	if mode == "client":
		var loose := {for_holder = true, repeat_while_down = true, predict_use = true}
		gun.interactable.options = [
			option(loose.merged({id = &"fire", value_changes = {ammo = 5}}))
		]
		expect_error("set_shared_value() works only on the server")
		gun.interactable.set_shared_value(&"ammo", 999)
	hand.request_interaction()
	await seconds(2.0)
	hand.release_interaction()
	await settle()
	await settle()
	expect_eq(times.size(), 20, "shots")
	for index in range(1, times.size()):
		expect_more(times[index] - times[index - 1], 3, "ticks between two shots")
	expect_value(gun, &"ammo", 0)
