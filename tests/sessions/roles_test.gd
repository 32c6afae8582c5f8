extends SessionCase
## One level that stays loaded while its machine plays alone, hosts and joins.


func variants():
	return [{mode = "offline"}]


func test_hosting_twice_with_a_spell_alone_between():
	var crate = await add_crate()
	stage.host()
	var guest = await add_client()
	await expect_playable(crate)
	_go_offline()
	await until(func(): return not guest.is_online())
	await expect_playable(crate)
	_renew_link()
	stage.host()
	await add_client()
	await settle()
	expect_everywhere_at(crate, crate.transform)
	await expect_playable(crate)


func test_joining_then_playing_alone_then_hosting():
	var crate = await add_crate()
	var door = await add_door(ASIDE)
	await _join()
	server(door).interactable.state = &"open"
	await expect_playable(crate)
	_go_offline()
	_renew_link()
	configure(pawn, {player = 1})
	await expect_playable(crate)
	stage.host()
	var guest = await add_client()
	await settle()
	expect_eq(stage.copy(door, guest).interactable.state, &"open", "the state from the old server")
	expect_everywhere_at(crate, crate.transform)
	await expect_playable(crate)


func test_hosting_then_joining_another_server():
	var crate = await add_crate()
	stage.host()
	await add_client()
	expect_answer(await grab(crate), ACCEPTED)
	pawn.aim_at(ASIDE)
	await settle()
	_go_offline()
	_renew_link()
	await _join()
	expect_empty()
	expect_everywhere_at(crate, AHEAD)
	await expect_playable(crate)


func test_a_second_server_owes_nothing_to_the_first():
	var crate = await add_crate()
	var door = await add_door(ASIDE)
	await _join()
	server(door).interactable.state = &"open"
	server(crate).position = FAR
	await settle()
	_go_offline()
	_renew_link()
	await _join()
	expect_eq(door.interactable.state, &"")
	expect_everywhere_at(crate, AHEAD)
	await expect_playable(crate)


func _join():
	stage.join(Wire.new())
	configure(pawn, {player = stage.local.id})
	await until(stage.local.is_online)
	await settle()


func _go_offline():
	stage.local.hang_up()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	stage.server = stage.local


## Ends the other machines, and makes room for a new server.
func _renew_link():
	for machine in stage.machines.slice(1):
		stage.machines.erase(machine)
		machine.shut_down()
	stage.link = SimulatedLink.new(2)
