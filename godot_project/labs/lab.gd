class_name Lab
extends Node3D
## Ties this machine's player, who is replaced on joining and leaving, to the HUD and the menu.

@onready var connection: Connection = $Connection
@onready var spawner: PlayerSpawner = $PlayerSpawner
@onready var hud: Hud = $Screen/Hud
@onready var menu: NetworkMenu = $Screen/NetworkMenu


func _ready() -> void:
	spawner.local_player_changed.connect(_on_local_player_changed)
	menu.toggled.connect(_share_controls.unbind(1))
	connection.joining.connect(spawner.clear)
	connection.ended.connect(spawner.play_alone)
	spawner.play_alone()


func _on_local_player_changed(player: Player) -> void:
	hud.hand = player.hand if player else null
	_share_controls()


func _share_controls() -> void:
	if spawner.local_player:
		spawner.local_player.controls_enabled = not menu.is_open
