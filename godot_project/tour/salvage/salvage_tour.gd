class_name SalvageTour
extends RefCounted
## Salvage from its start to its score, with a save, a load and a late join on the way.

var _tour: Tour
var _pilot: TourPilot
var _game: Salvage
var _crew: TourCrew


func _init(tour: Tour, pilot: TourPilot, game: Salvage) -> void:
	_tour = tour
	_pilot = pilot
	_game = game
	_crew = TourCrew.new(tour, game)


func play() -> void:
	await _gather()
	await SearchTour.new(_tour, _crew).play()
	var hauling := HaulingTour.new(_tour, _crew)
	await hauling.cart_the_bell()
	await _save_and_continue()
	await hauling.carry_the_treasure()
	await _sail()
	await _play_again()
	await _crew.disperse()


func _gather() -> void:
	_tour.chapter("Gather a crew, at 150 ms with 5% loss")
	_game.save_file = _tour.save_file
	# A tour must not open this machine to others, nor collide with a game that is running.
	_game.connection.listen_address = "127.0.0.1"
	_game.menu.port.value = 0
	await _pilot.tap(KEY_ESCAPE)
	await _pilot.click(_game.menu.host_button)
	await _pilot.tap(KEY_ESCAPE)
	_tour.add_child(_crew)
	await _crew.gather()
	await _crew.picture("start", 2)


func _save_and_continue() -> void:
	_tour.chapter("Save, start anew, and continue")
	var host := _crew.host
	_crew.hand_controls_to([host])
	await host.walk([Vector2(0.2, 11.2), Vector2(-0.4, 12.4)])
	await host.use("Boat/Save")
	var saved := _describe(_game)
	await _crew.picture("save", 0)
	(_game.get_node(^"Loot/Vase1/DestructibleNode") as DestructibleNode).apply_impact_damage(
		1000.0, Vector3.ZERO
	)
	await _crew.expect(
		"Loot with no value left is gone",
		func(game: Salvage) -> bool: return not game.has_node(^"Loot/Vase1")
	)
	await host.use("Boat/NewGame", 1.2)
	await _expect_a_new_game()
	await host.walk([Vector2(0.4, 12.6)])
	await host.use("Boat/Continue", 1.2)
	await _crew.expect(
		"Continuing brings back the cargo, the pockets, the doors and the damage",
		func(game: Salvage) -> bool: return _describe(game) == saved
	)


func _sail() -> void:
	_tour.chapter("Sail home")
	var helm := _crew.games[2].boat.helm.global_position
	await _crew.stand_in_vr(Vector2(0.0, 12.7), helm)
	await _crew.reach_in_vr(TourCrew.RIGHT, "Boat/Helm", Vector3(0.0, 0.2, -0.15))
	await _crew.headset.pull_trigger(TourCrew.RIGHT, 1.8)
	await _crew.expect("The VR player casts off", _has_state.bind(&"sailing"))
	var cargo := _get_cargo(_game)
	var treasure := _game.boat.to_local(_get_treasure(_game))
	_crew.headset.rest()
	await _pilot.wait(7.0)
	await _crew.join(false)
	await _pilot.wait(1.0)
	_tour.check("It starts on deck, at sea", _is_all_aboard(_crew.games[3]))
	await _crew.picture("late_join", 3)
	await _pilot.wait(Boat.VOYAGE_SECONDS - 9.0)
	await _crew.expect("The boat gets home", _has_state.bind(&"home"))
	await _crew.expect("All four are aboard", _is_all_aboard)
	await _crew.expect(
		"The treasure has stayed in its place",
		func(game: Salvage) -> bool:
			return game.boat.to_local(_get_treasure(game)).distance_to(treasure) < 0.2
	)
	_tour.check("The cargo of $%d has come through whole" % cargo, _get_cargo(_game) == cargo)
	await _crew.expect(
		"Every machine shows the score",
		func(game: Salvage) -> bool:
			return (game.get_node(^"%Status") as Label).text == "Score: $%d\nOld salts" % cargo
	)
	_crew.hand_controls_to([_crew.client])
	await _crew.client.look_at(_crew.client.game.boat.to_global(Vector3(0.0, 2.0, 2.4)))
	await _crew.picture("score", 1)


func _play_again() -> void:
	_tour.chapter("Play again")
	var book: Node3D = _crew.games[2].get_node(^"Boat/NewGame")
	var beside := book.to_global(Vector3(0.0, 0.0, 0.7))
	await _crew.stand_in_vr(Vector2(beside.x, beside.z), book.global_position)
	await _crew.reach_in_vr(TourCrew.RIGHT, "Boat/NewGame", Vector3.UP * 0.12)
	await _crew.headset.pull_trigger(TourCrew.RIGHT, 1.3)
	await _expect_a_new_game()
	_game.boat.helm.set_shared_value(&"tide", 0.5)
	await _crew.expect(
		"When the tide turns, the boat leaves by itself", _has_state.bind(&"sailing")
	)


func _expect_a_new_game() -> void:
	await _pilot.wait(1.0)
	await _crew.expect(
		"A new game has an empty boat at the jetty, with the crew aboard",
		func(game: Salvage) -> bool:
			var is_moored := game.boat.position.is_equal_approx(Vector3(0.0, 0.0, 11.0))
			return is_moored and _get_cargo(game) == 0 and _is_all_aboard(game)
	)
	await _crew.expect(
		"Its doors are jammed again, and its loot is whole",
		func(game: Salvage) -> bool:
			var door: ManipulationNode = game.get_node(^"Wreck/CabinDoor/ManipulationNode")
			var vase := game.get_node_or_null(^"Loot/Vase1") as Loot
			return not door.grab_enabled and vase and vase.get_value() == 400
	)


# What a player would miss if a load lost it.
func _describe(game: Salvage) -> Array:
	var facts := []
	for loot: Loot in game.get_node(^"Loot").find_children("*", "RigidBody3D", false, false):
		var item: ManipulationNode = loot.get_node(^"ManipulationNode")
		var is_aboard := Boat.DECK.has_point(game.boat.to_local(loot.position))
		var place := "pocket" if item.is_stowed() else "boat" if is_aboard else "wreck"
		facts.append("%s, $%d, in the %s" % [loot.name, loot.get_value(), place])
	for door: String in ["GalleyDoor", "CabinDoor"]:
		facts.append((game.get_node("Wreck/%s/InteractableNode" % door) as InteractableNode).state)
	facts.sort_custom(func(a: Variant, b: Variant) -> bool: return str(a) < str(b))
	return facts


func _is_all_aboard(game: Salvage) -> bool:
	var is_aboard := func(number: int) -> bool:
		return Boat.DECK.has_point(game.boat.to_local(_crew.find_player(game, number).position))
	return range(_crew.games.size()).all(is_aboard)


func _has_state(game: Salvage, state: StringName) -> bool:
	return game.boat.helm.state == state


func _get_cargo(game: Salvage) -> int:
	return game.boat.helm.get_shared_value(&"cargo")


func _get_treasure(game: Salvage) -> Vector3:
	return (game.get_node(^"Loot/Treasure1") as Node3D).global_position
