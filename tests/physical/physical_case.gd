class_name PhysicalCase
extends FurnishedCase
## The ready-made desktop player among things with weight, offline and as a client on a rough link.

const DESKTOP := preload("res://addons/interaction_system/scenes/desktop_player.tscn")
const PROFILES := "res://addons/interaction_system/profiles/%s.tres"
const MOVES: Array[StringName] = [
	&"interaction_move_forward",
	&"interaction_move_back",
	&"interaction_move_left",
	&"interaction_move_right",
	&"interaction_jump",
]

var player: InteractionDesktopPlayer


func before_each() -> void:
	await super()
	configure(pawn, {position = Vector3(-90, 0, 90)})
	if mode == "client":
		roughen(stage.local.wire)
	await frames(2)
	player = await add_desktop(stage.local, Vector3.ZERO)
	player.controls_enabled = true
	hand = player.hand


func after_each() -> void:
	for action in MOVES.filter(InputMap.has_action):
		Input.action_release(action)
	super()


## Also waits for a reliable packet that is lost twice.
func settle() -> void:
	await super()
	if mode != "offline":
		await seconds(0.3)


## Places a player scene that [param machine] controls, and returns its copy there.
func add_seated(scene: PackedScene, machine: Machine, at: Vector3) -> Node3D:
	var seat := stage.place(func(): return Node3D.new(), machine.level)
	stage.call_on(seat, func(copy: Node): copy.set_multiplayer_authority(machine.id))
	var added := stage.place(scene, seat, {position = at})
	# The interval is in real time, which a test outruns.
	configure(added.get_node("MultiplayerSynchronizer"), {replication_interval = 0.0})
	await frames(3)
	return added


func add_desktop(machine: Machine, at: Vector3) -> InteractionDesktopPlayer:
	var added: InteractionDesktopPlayer = await add_seated(DESKTOP, machine, at)
	added.controls_enabled = false
	return added


## Machines for so many more players. Offline they are bots on the player's own.
func add_machines(count: int) -> Array:
	var machines := []
	for index in count:
		machines.append(
			stage.server if mode == "offline" else await add_client(roughen(Wire.new()))
		)
	return machines


func stock(called: String, changes := {}) -> Dictionary:
	var profile: ManipulationProfile = load(PROFILES % called).duplicate()
	Stage.apply(profile, changes)
	return {"manipulation.profile": profile}


## A rigid box under gravity, with the [param settings] that [method stock] or its like gives.
func place_load(at: Vector3, size: Vector3, mass: float, settings := {}, parent = null) -> Prop:
	var box := place_box(RigidBody3D, at, size, {}, parent)
	configure(box, settings.merged({mass = mass}))
	return box


func aim(at: Vector3, who := player) -> void:
	var way := who.global_basis.inverse() * (at - who.head.global_position)
	who.head.rotation = Vector3(asin(way.normalized().y), atan2(-way.x, -way.z), 0)


## Has [param who] look at a point of [param item], in its own axes, and take it there.
func take(item: Node3D, point := Vector3.ZERO, who := player) -> int:
	aim(_seen_by(who, item).to_global(point), who)
	await frames(2)
	return await grab(item, who.hand)


## Turns the heads of [param players] by the angles over so long.
func look(left: float, up: float, duration := 0.5, players := [player]) -> void:
	var turn := Vector3(up, left, 0) * get_process_delta_time() / duration
	await during(duration, func(_time): players.map(func(who): who.head.rotation += turn))


## Holds a movement key down, and calls [param step] in every frame.
func walk(direction: String, duration: float, step := func(_time): pass) -> void:
	Input.action_press("interaction_move_" + direction)
	await during(duration, step)
	Input.action_release("interaction_move_" + direction)


## What the addon sends to [param client] in so long, once no hand sends its poses.
func bytes_at_rest(client: Machine, duration: float) -> int:
	# The last two of Godot's commands: a synchronizer's, and one that the server relays.
	const SYNCHRONIZER := 6
	for each in [hand, pawn.hand]:
		configure(each, {active = false})
	await settle()
	var before := client.wire.down.history.size()
	await seconds(duration)
	var packets := client.wire.down.history.slice(before)
	var own := packets.filter(func(packet): return packet.bytes[0] & 7 < SYNCHRONIZER)
	return own.reduce(func(sum, packet): return sum + packet.bytes.size(), 0)
