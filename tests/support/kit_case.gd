class_name KitCase
extends FurnishedCase
## A player with an inventory and tools. It runs offline, and as a client on a rough link.

const RAPID := 1.0 / 15.0

var inventory: InteractionInventory


func variants() -> Array:
	return combine({mode = ["offline", "client"]})


func before_each() -> void:
	await super()
	if mode == "client":
		roughen(stage.local.wire)
	inventory = place_node(InteractionInventory, pawn, {position = Vector3(0, 1, 0)})
	await settle()


## A round trip of 150 ms, with 30 ms of jitter and 5% loss.
func roughen(wire: Wire) -> Wire:
	Stage.apply(wire, {lag = 0.075, jitter = 0.03, loss = 0.05})
	return wire


## Also waits for a reliable packet that is lost twice.
func settle() -> void:
	await super()
	if mode != "offline":
		await seconds(0.3)


## Items with gravity and a use, on the floor in a row, each put into [param into] by the server.
func add_items(count: int, into: InteractionInventory = inventory, settings := {}) -> Array:
	var items := []
	for index in count:
		var own := {position = Vector3(index * 0.5 - 1.0, 0.15, 3.0), gravity_scale = 1.0}
		items.append(stage.place(GADGET, stage.local.level, settings.merged(own)))
	await frames(2)
	for item: Node in items if into else []:
		expect(server(into).store(server(item)), "the item to be stored")
	await settle()
	return items


func option(settings: Dictionary) -> InteractionOption:
	var made := InteractionOption.new()
	Stage.apply(made, settings)
	return made


func within(key: StringName, minimum: float, maximum := INF) -> InteractionValueCondition:
	var condition := InteractionValueCondition.new()
	Stage.apply(condition, {key = key, minimum = minimum, maximum = maximum})
	return condition


## The settings of a gun that fires 15 shots a second, and takes half a second to reload.
func gun_settings(ammo: int) -> Dictionary:
	var wait := InteractionWaitAbility.new()
	wait.duration = 0.5
	var fire := {
		id = &"fire",
		for_holder = true,
		predict_use = true,
		repeat_while_down = true,
		cooldown = RAPID,
		value_changes = {ammo = -1},
		conditions = [within(&"ammo", 1)],
	}
	var reload := {
		id = &"reload",
		for_holder = true,
		holder_action = &"reload",
		ability = wait,
		next_values = {ammo = ammo},
	}
	return {
		"interactable.options": [option(fire), option(reload)],
		"interactable.shared_values": {ammo = ammo},
	}


## Adds a gun, and has the server put it into the player's hand.
func hold_gun(ammo := 60) -> Prop:
	var gun := await add_gadget(ASIDE, gun_settings(ammo))
	expect(server(hand).give_item(server(gun)), "the gun to be given")
	await settle()
	return gun


func stow(slot := -1, by := hand) -> int:
	return await ask(by.request_stow.bind(slot))


func equip(slot: int, by := hand) -> int:
	return await ask(by.request_equip.bind(slot))


## Whether physics on the node's own machine has it.
func is_solid(node: Node3D) -> bool:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = SphereShape3D.new()
	query.transform.origin = node.global_position
	query.collide_with_areas = true
	var hits := node.get_world_3d().direct_space_state.intersect_shape(query, 256)
	return hits.any(func(hit: Dictionary): return hit.collider == node)


## Checks that every machine has [param item] put away in that slot.
func expect_stowed(item: Node, slot: int, into := inventory) -> void:
	expect(InteractionSystem.is_claimed(server(item)), "a claim")
	for copy: Node3D in copies(item):
		var its: InteractionInventory = stage.copy(into, stage.machine_of(copy))
		var part: ManipulationNode = copy.find_children("*", "ManipulationNode", false, false)[0]
		var seen := [part.is_stowed(), copy.visible, is_solid(copy), its.find_slot(copy)]
		expect_eq(seen, [true, false, false, slot], "stowed, visible, solid, slot")
		expect_eq(its.get_item(slot), copy, "the item in the slot")


## Checks that every machine shows [param item] and has it in physics.
func expect_out(item: Node) -> void:
	for copy: Node3D in copies(item):
		var part: ManipulationNode = copy.find_children("*", "ManipulationNode", false, false)[0]
		var seen := [part.is_stowed(), copy.visible, is_solid(copy)]
		expect_eq(seen, [false, true, true], "stowed, visible, solid of %s" % copy.get_path())


func expect_value(item: Node, key: StringName, value: Variant) -> void:
	for copy: Prop in copies(item):
		var seen: Variant = copy.interactable.get_shared_value(key)
		expect(
			is_same(seen, value), "%s of %s to be %s, not %s" % [key, copy.get_path(), value, seen]
		)
