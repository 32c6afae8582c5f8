class_name SearchTour
extends RefCounted
## Salvage's crew take flashlights into the wreck, force its doors and a drawer, and fill pockets.

const LEFT := TourHeadset.Hand.LEFT
const RIGHT := TourHeadset.Hand.RIGHT
const DOOR_MIDDLE := Vector3(0.75, 1.3, 0.0)

var _tour: Tour
var _crew: TourCrew


func _init(tour: Tour, crew: TourCrew) -> void:
	_tour = tour
	_crew = crew


func play() -> void:
	_tour.chapter("Take flashlights into the wreck")
	await _take_a_light(_crew.host, "Tools/Flashlight1", Vector2(-0.3, -13.8))
	await _take_a_light(_crew.client, "Tools/Flashlight2", Vector2(1.0, -12.5))
	await _take_a_light_in_vr()
	await _search_the_hold()
	await _search_the_galley()
	await _open_the_cabin()
	await _knock_a_vase()


func _take_a_light(mate: TourCrewmate, path: String, place: Vector2) -> void:
	_crew.hand_controls_to([mate])
	await mate.walk([Vector2(0.5, 5.6)])
	await mate.use(path)
	await mate.wait(0.3)
	await mate.click()
	await _expect_state("%s is taken and switched on" % path.get_file(), path, &"on")
	await mate.walk([Vector2(0.5, -8.0), place])


func _take_a_light_in_vr() -> void:
	await _crew.stand_in_vr(Vector2(0.8, 5.0), Vector3(1.55, 0.9, 5.0))
	await _crew.reach_in_vr(LEFT, "Tools/Flashlight3")
	await _crew.headset.set_grip(LEFT, true)
	await _crew.headset.wait(0.3)
	await _crew.headset.pull_trigger(LEFT)
	await _expect_state("The VR player does the same", "Tools/Flashlight3", &"on")


func _search_the_hold() -> void:
	_tour.chapter("Search the hold")
	var host := _crew.host
	_crew.hand_controls_to([host])
	await host.walk([Vector2(-0.3, -14.8)])
	await host.look_at(_find("Loot/Goblet1").global_position)
	await _tour.expect("A prompt offers the goblet", _prompts.bind(host, "[E] Pocket it"))
	await _crew.picture("hold", 0)
	await host.use("Loot/Goblet1")
	await _expect_pocketed("Goblet1")
	await host.walk([Vector2(-3.6, -14.0)])
	await host.use("Wreck/CabinDoor", 0.0, DOOR_MIDDLE)
	await _tour.expect("The cabin asks for a crowbar", _prompts.bind(host, "Find a crowbar"))
	await host.press(KEY_W)
	await host.wait(1.0)
	await host.release(KEY_W)
	_tour.check("Walking into it does not open it", _get_travel(_crew.games[0], "CabinDoor") == 0.0)
	await host.walk([Vector2(-2.5, -12.4)])


func _search_the_galley() -> void:
	_tour.chapter("Force the galley's door and a drawer")
	var client := _crew.client
	_crew.hand_controls_to([client])
	await client.walk([Vector2(3.4, -14.0)])
	await client.use("Wreck/GalleyDoor", 1.8, DOOR_MIDDLE)
	await _expect_open("GalleyDoor", 1.4)
	await client.walk([Vector2(7.2, -14.0), Vector2(7.6, -15.0)])
	await client.use("Wreck/Dresser/Left", 1.1)
	await _expect_open("Dresser/Left", 0.35)
	await client.walk([Vector2(7.6, -15.3)])
	await client.look_at(_find("Loot/GoldBar2").global_position)
	await _crew.picture("drawer", 1)
	await client.use("Loot/GoldBar2")
	await _expect_pocketed("GoldBar2")


func _open_the_cabin() -> void:
	_tour.chapter("Prise the cabin open")
	var client := _crew.client
	await client.walk([Vector2(8.2, -13.0)])
	await client.tap(KEY_3)
	await client.use("Tools/Crowbar")
	await client.walk([Vector2(7.0, -14.0), Vector2(-3.5, -14.0)])
	await client.use("Wreck/CabinDoor", 1.8, DOOR_MIDDLE)
	await _expect_open("CabinDoor", 1.4)
	await client.tap(KEY_1)
	await client.look_at(_find("Loot/Treasure1").global_position)
	await _crew.picture("cabin", 1)
	await client.walk([Vector2(1.2, -15.0)])


func _knock_a_vase() -> void:
	_tour.chapter("Drop a vase")
	var headset := _crew.headset
	var vase := _find("Loot/Vase1").global_position
	await _crew.stand_in_vr(Vector2(-1.3, -15.8), vase)
	await headset.point_at(LEFT, vase)
	await _crew.reach_in_vr(RIGHT, "Loot/Vase1", Vector3(0.16, 0.1, 0.0))
	await headset.set_grip(RIGHT, true)
	await headset.move(RIGHT, headset.get_palm(RIGHT).translated(Vector3(0.0, 0.3, 0.2)), 0.6)
	await headset.wait(0.5)
	_tour.check("Lifting it costs nothing", (_find("Loot/Vase1") as Loot).get_value() == 400)
	await headset.set_grip(RIGHT, false)
	await _crew.expect(
		"The knock lowers its value, on every machine",
		func(game: Salvage) -> bool:
			var value := (game.get_node(^"Loot/Vase1") as Loot).get_value()
			return value < 350 and value == (_find("Loot/Vase1") as Loot).get_value()
	)
	await _crew.picture("knock", 2)
	await headset.move(
		LEFT, (headset.player.get_node(^"Avatar/Torso/Pockets") as Node3D).global_transform
	)
	await headset.set_grip(LEFT, false)
	await _crew.stand_in_vr(Vector2(2.5, -15.8), vase)


func _expect_state(claim: String, path: String, state: StringName) -> void:
	await _crew.expect(
		claim,
		func(game: Salvage) -> bool:
			return (game.get_node(path + "/InteractableNode") as InteractableNode).state == state
	)


func _expect_open(path: String, travel: float) -> void:
	await _crew.expect(
		"%s springs open" % path,
		func(game: Salvage) -> bool: return _get_travel(game, path) > travel
	)


func _expect_pocketed(loot: String) -> void:
	await _crew.expect(
		"%s goes into a pocket" % loot,
		func(game: Salvage) -> bool:
			return (
				(game.get_node("Loot/%s/ManipulationNode" % loot) as ManipulationNode).is_stowed()
			)
	)


func _prompts(mate: TourCrewmate, text: String) -> bool:
	return text in mate.get_prompt()


func _get_travel(game: Salvage, path: String) -> float:
	return (
		(game.get_node("Wreck/%s/ManipulationNode" % path) as ManipulationNode).get_handle_value()
	)


func _find(path: String) -> Node3D:
	return _crew.games[0].get_node(path)
