class_name SessionCase
extends PlayCase
## A player who is a client, in a game whose machines load and leave levels at their own pace.

const FAR := Vector3(4, 1.5, 4)


func variants():
	return [{mode = "client"}]


## 150 ms round trip, 30 ms jitter, 5% loss and reordering.
func bad_wire() -> Wire:
	return Wire.new(0.075, 0.03, 0.05)


## Replaces the level of [param machine] by one with no nodes of the addon.
func enter_menu(machine: Machine) -> void:
	var menu := Node3D.new()
	menu.name = "Menu"
	_swap_level(machine, menu)


## Replaces the level of [param machine] by one with the player's Pawn, a Crate at
## [param crate_at], a Door and a Spare crate.
func enter_arena(machine: Machine, title := "Arena", crate_at := AHEAD) -> void:
	var arena := Stage.LEVEL.instantiate()
	arena.name = title
	for part in [
		[PAWN, {name = "Pawn", player = stage.local.id}],
		[CRATE, {name = "Crate", position = crate_at}],
		[DOOR, {name = "Door", position = ASIDE + Vector3.LEFT}],
		[CRATE, {name = "Spare", position = FAR}],
	]:
		var node: Node = part[0].instantiate()
		Stage.apply(node, part[1])
		arena.add_child(node)
		node.owner = arena
	_swap_level(machine, arena)
	if machine == stage.local:
		pawn = arena.get_node("Pawn")
		hand = pawn.hand


## A node of the level on the player's machine, or on [param machine].
func find(title: String, machine := stage.local) -> Node:
	return machine.level.get_node_or_null(title)


## Connects the player's machine to the server once more, and gives it the pawn.
func reconnect() -> void:
	var wire := Wire.new()
	stage.local.plug_in(stage.link.connect_client(wire), wire)
	configure(pawn, {player = stage.local.id})
	await until(stage.local.is_online)
	await settle()


## Checks that the player can take [param item], carry it and let go, and that all see it.
func expect_playable(item: Node3D) -> void:
	pawn.aim_at(item.position)
	await settle()
	expect_answer(await grab(item), ACCEPTED)
	expect_held(item)
	var lifted := item.position + Vector3.UP
	pawn.position.y += 1.0
	await settle()
	expect_everywhere_at(item, lifted)
	expect_answer(await drop(), ACCEPTED)
	expect_free(item)


func _swap_level(machine: Machine, level: Node3D) -> void:
	machine.level.free()
	machine.level = level
	machine.root.add_child(level)
