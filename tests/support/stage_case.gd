class_name StageCase
extends TestCase
## A test with a player on a [Stage]. It runs twice: offline, and as the client of a server.
##
## This class sets the scene; [PlayCase] adds the player's actions. Every node that a test gets is
## the copy on the player's machine, and [method server] gives the server's. The player stands at
## the origin and looks at [constant AHEAD].

const CRATE := preload("res://support/props/crate.tscn")
const DOOR := preload("res://support/props/door.tscn")
const GADGET := preload("res://support/props/gadget.tscn")
const PAWN := preload("res://support/props/pawn.tscn")
const WALL := preload("res://support/props/wall.tscn")

const EYES := Vector3(0, 1.5, 0)
const AHEAD := Vector3(0, 1.5, -1.5)
## In reach, but out of the line of sight.
const ASIDE := Vector3(-1.5, 1.5, 0)
## Where other players stand, in the order of their arrival.
const SEATS: Array[Vector3] = [Vector3(1.5, 0, -1.5), Vector3(-1.5, 0, -1.5), Vector3(0, 0, -3)]

## Longer than the default cooldown, blend time and focus interval.
const SETTLE_TIME := 0.15
## What a client needs beyond a round trip: a pose interval and the interpolation delay.
const CLIENT_DELAY := 0.12

## "offline", "client" or "host".
var mode: String
var stage: Stage
var pawn: Pawn
var hand: InteractorNode

var _seats_taken := 0
var _saved_settings := {}


func variants() -> Array:
	return combine({mode = ["offline", "client"]})


func before_each() -> void:
	stage = Stage.new()
	add_child(stage)
	if mode == "host":
		stage.host()
	elif mode == "client":
		stage.join(Wire.new())
	pawn = stage.place(PAWN, stage.local.level, {player = stage.local.id})
	hand = pawn.hand
	if mode == "client":
		await until(stage.local.is_online)
	await frames(2)


func after_each() -> void:
	get_tree().paused = false
	stage.shut_down()
	for setting: String in _saved_settings:
		ProjectSettings.set_setting(setting, _saved_settings[setting])


## Waits until every machine shows the result of what has been done.
func settle() -> void:
	var round_trip := stage.link.get_worst_round_trip()
	await seconds(SETTLE_TIME + (round_trip + CLIENT_DELAY if round_trip > 0.0 else 0.0))


## Places a node in the level and lets it settle. See [method Stage.place].
func add(source: Variant, at := AHEAD, settings := {}) -> Node:
	var node := stage.place(source, stage.local.level, settings.merged({position = at}))
	await settle()
	return node


## A weightless 30 cm rigid body that can be grabbed.
func add_crate(at := AHEAD, settings := {}) -> Prop:
	return await add(CRATE, at, settings)


## A static body that can be used.
func add_door(at := AHEAD, settings := {}) -> Prop:
	return await add(DOOR, at, settings)


## A crate that can also be used.
func add_gadget(at := AHEAD, settings := {}) -> Prop:
	return await add(GADGET, at, settings)


## A static body, 2 cm thick and 1 m wide, that is no target.
func add_wall(at: Vector3, settings := {}) -> Prop:
	return await add(WALL, at, settings)


## Gives the player one more hand, which searches near itself as a VR hand does.
func add_near_hand(at: Vector3, settings := {}) -> InteractorNode:
	var defaults := {position = at, search_mode = InteractorNode.SEARCH_NEAR}
	var near_hand := stage.place(
		func(): return InteractorNode.new(), pawn, settings.merged(defaults)
	)
	await settle()
	return near_hand


## Adds another player who looks at [constant AHEAD], and returns its hand on its own machine.
## Offline that is a bot, and otherwise a client who joins over [param wire].
func add_rival(wire := Wire.new()) -> InteractorNode:
	return await add_player(stage.server if mode == "offline" else await add_client(wire))


## Adds a pawn that [param machine] controls, and returns its hand there.
func add_player(machine: Machine) -> InteractorNode:
	var seat := Transform3D(Basis(), SEATS[_seats_taken]).looking_at(AHEAD - EYES)
	_seats_taken += 1
	var other: Pawn = stage.place(PAWN, machine.level, {transform = seat, player = machine.id})
	await settle()
	return other.hand


## Connects a machine that only watches, and returns as soon as it is connected.
func add_client(wire := Wire.new()) -> Machine:
	var client := stage.add_client(wire)
	await until(client.is_online, 5.0)
	return client


## The server's copy of [param node].
func server(node: Node) -> Node:
	return stage.copy(node, stage.server)


## The copies of [param node] on the server and on every connected machine.
func copies(node: Node) -> Array:
	return stage.get_audience().map(func(machine: Machine): return stage.copy(node, machine))


## Changes [param node] on every machine, as if the scene had been authored so.
func configure(node: Node, settings: Dictionary) -> void:
	stage.configure(node, settings)


## Settings that give a crate a [ManipulationProfile] with these [param properties].
func with_profile(properties: Dictionary) -> Dictionary:
	var profile := ManipulationProfile.new()
	for property: String in properties:
		profile.set(property, properties[property])
	return {"manipulation.profile": profile}


## Changes a project setting under [code]interaction_system/limits/[/code] for this test.
func set_limit(limit: String, value: float) -> void:
	var setting := "interaction_system/limits/" + limit
	_saved_settings.get_or_add(setting, ProjectSettings.get_setting(setting))
	ProjectSettings.set_setting(setting, value)
