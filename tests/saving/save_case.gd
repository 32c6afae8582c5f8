class_name SaveCase
extends KitCase
## A player outside a level that comes from a scene file, and a game that has been played in it.

const CABIN := preload("cabin.tscn")
const GUN := preload("gun.tscn")

## It has an item of its own, "Mag".
const LOADED_GUN := preload("loaded_gun.tscn")

## The player's copy of the level, and the server's.
var cabin: Node3D:
	get:
		return stage.local.level.get_node(_cabin_name)
var truth: Node3D:
	get:
		return stage.server.level.get_node(_cabin_name)

var _cabin_name: NodePath


## A save after each way of storing it.
static func stored_forms(save: Dictionary) -> Array:
	var config := ConfigFile.new()
	config.set_value("game", "state", save)
	var text := config.encode_to_text()
	config.clear()
	config.parse(text)
	var through_json: Variant = JSON.parse_string(JSON.stringify(save))
	return [through_json, config.get_value("game", "state"), bytes_to_var(var_to_bytes(save))]


## The same data with every dictionary's keys in the opposite order.
static func reordered(data: Variant) -> Variant:
	if data is not Dictionary:
		return data.map(reordered) if data is Array else data
	var keys: Array = data.keys()
	keys.reverse()
	return keys.reduce(func(all, key): return all.merged({key: reordered(data[key])}), {})


## Where two saves first differ, or an empty string.
static func difference(a: Variant, b: Variant, place := "") -> String:
	if a is Dictionary and b is Dictionary:
		for key: Variant in a.merged(b):
			var found := difference(a.get(key), b.get(key), "%s/%s" % [place, key])
			if found and (key != "checksum" or a.merged({checksum = b.get(key)}, true) == b):
				return found
		return ""
	if a is Array and b is Array and "/bones/" in place and "/pose/" in place:
		# A bone is placed in the world, so that its pose comes back rounded.
		a = b if range(a.size()).all(func(i: int): return absf(a[i] - b[i]) < 1e-5) else a
	return "" if typeof(a) == typeof(b) and a == b else "%s: %s and %s" % [place, a, b]


func before_each() -> void:
	await super()
	_cabin_name = NodePath((await add(CABIN, Vector3.ZERO)).name)
	await settle()


func save(root: Node = truth) -> Dictionary:
	return InteractionSystem.save_state(root)


func restore(data: Variant, root: Node = truth) -> void:
	expect_eq(InteractionSystem.load_state(root, data), OK, "the result of loading")


## How many each machine has.
func count_items() -> Array:
	var count := func(machine: Machine) -> int:
		return machine.level.find_children("*", "RigidBody3D", true, false).size()
	return stage.get_audience().map(count)


## Gives every machine a new cabin, in this frame.
func renew_cabin() -> void:
	for machine in stage.machines:
		machine.level.get_node(_cabin_name).free()
		var fresh := CABIN.instantiate()
		fresh.name = String(_cabin_name)
		machine.level.add_child(fresh)


## Adds an instance on every machine, as a game does with its spawner.
func spawn(scene: PackedScene, title: String, at: Vector3) -> Node3D:
	for machine in stage.machines:
		var made: Node3D = scene.instantiate()
		made.name = title
		made.position = at
		machine.level.get_node(_cabin_name).get_node("Loot").add_child(made)
	return truth.get_node("Loot/" + title)


## Changes one of everything.
func play() -> void:
	var door: InteractableNode = truth.get_node("Door").interactable
	await use(await _faced(cabin.get_node("Door")))
	door.state = &"öffen"
	door.set_shared_value(&"knocks", 9007199254740993)
	door.set_shared_value(&"wear", 0.1 + 0.2)
	door.set_shared_value(&"tint", Color.ORANGE)
	truth.get_node("Vase/Health").apply_impact_damage(12.5, Vector3.ZERO)
	truth.get_node("Table/Chest").eject(0)
	truth.get_node("Table/Chest").store(truth.get_node("Gun"), 2)
	truth.get_node("Gun/Slide").manipulation.set_handle_value(0.04)
	truth.get_node("Table/Stand").locked = true
	truth.get_node("Crate").queue_free()
	var found := spawn(GUN, "Found", Vector3(1, 0.075, 1))
	found.interactable.set_shared_value(&"ammo", 3)
	truth.get_node("Schlüssel 鍵").position = Vector3(-1, 2, 3)
	truth.get_node("Spear").find_children("*", "SpearNode")[0].launch(Vector3(0, 0, -20))
	await seconds(0.6)
	await settle()


## Checks that every machine shows what [method play] has done.
func expect_played() -> void:
	for level: Node in copies(cabin):
		var door: InteractableNode = level.get_node("Door").interactable
		expect_eq(door.state, &"öffen", "state")
		expect_eq(
			door.shared_values, {knocks = 9007199254740993, wear = 0.1 + 0.2, tint = Color.ORANGE}
		)
		expect_eq(level.get_node("Vase/Health").health, 37.5, "health")
		expect_eq(level.get_node("Table/Chest").get_item(0), null, "the first slot")
		expect_near(level.get_node("Gun/Slide").manipulation.get_handle_value(), 0.04)
		expect(level.get_node("Table/Stand").locked, "the stand to be locked")
		expect_eq(
			level.get_node("Table/Stand").get_occupant(), level.get_node("Trophy"), "occupant"
		)
		expect(not level.has_node("Crate"), "the crate to be gone")
		expect_eq(level.get_node("Loot/Found").interactable.get_shared_value(&"ammo"), 3, "ammo")
		expect_near(level.get_node("Loot/Found").position, Vector3(1, 0.075, 1), 0.02)
		expect_near(level.get_node("Schlüssel 鍵").position, Vector3(-1, 2, 3), 0.005)
		expect(
			level.get_node("Spear").find_children("*", "SpearNode")[0].is_embedded(), "it to stick"
		)
	expect_stowed(cabin.get_node("Gun"), 2, cabin.get_node("Table/Chest"))
	expect_eq(truth.get_node("Door").interactable.get_use_count(), 1, "uses")


func _faced(target: Node3D) -> Node3D:
	pawn.aim_at(target.global_position)
	await settle()
	return target
