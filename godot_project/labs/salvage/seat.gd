class_name Seat
extends MultiplayerSpawner
## One member of the crew. Their own machine spawns their player, for a desktop or for VR.

const DESKTOP_PLAYER := preload("desktop_player.tscn")
const VR_PLAYER := preload("vr_player.tscn")
## Whoever sinks below this height is fished out.
const OVERBOARD := -1.2

var game: Salvage
var number := 0
## An [InteractionDesktopPlayer] or an [InteractionVRPlayer], once it has been spawned.
var player: CharacterBody3D


func _ready() -> void:
	spawn_function = _create_player
	set_physics_process(false)
	if not is_multiplayer_authority():
		return
	if not multiplayer.is_server():
		# The boat may be at sea. Its body follows the synchronizer a tick later.
		await (
			(game.boat.get_node(^"MultiplayerSynchronizer") as MultiplayerSynchronizer).synchronized
		)
		await create_tween().tween_interval(0.1).finished
	spawn(game.plays_in_vr)
	game.menu.toggled.connect(_on_menu_toggled)
	set_physics_process(true)


func _physics_process(_delta: float) -> void:
	if player.position.y < OVERBOARD:
		go_aboard()
	var on_desktop := player as InteractionDesktopPlayer
	if on_desktop:
		on_desktop.walk_speed = lerpf(3.5, 1.3, on_desktop.hand.get_load())
	else:
		(player.get_node(^"%Watch") as Label3D).text = game.boat.get_status()


func go_aboard() -> void:
	if player:
		player.call(&"teleport_to", game.boat.get_place(number))


func _create_player(in_vr: bool) -> Node:
	player = (VR_PLAYER if in_vr else DESKTOP_PLAYER).instantiate()
	player.set_multiplayer_authority(get_multiplayer_authority())
	player.transform = game.boat.get_place(number)
	player.set(&"color", game.colors[number])
	return player


func _on_menu_toggled(is_open: bool) -> void:
	var in_vr := player as InteractionVRPlayer
	(in_vr.emulator as Node if in_vr else player).set(&"controls_enabled", not is_open)
