class_name Lab
extends Game
## Ties this machine's player, who is replaced on joining and leaving, to the HUD and the menu.

@onready var spawner: PlayerSpawner = $PlayerSpawner
@onready var hud: Hud = $Screen/Hud


func _ready() -> void:
	spawner.plays_in_vr = plays_in_vr
	spawner.local_player_changed.connect(_on_local_player_changed)
	menu.toggled.connect(_share_controls.unbind(1))
	connection.joining.connect(spawner.clear)
	connection.ended.connect(spawner.play_alone)
	spawner.play_alone()


func _on_local_player_changed(player: CharacterBody3D) -> void:
	hud.visible = player is Player
	hud.hand = (player as Player).hand if player is Player else null
	_share_controls()


func _share_controls() -> void:
	if spawner.local_player is Player:
		(spawner.local_player as Player).controls_enabled = not menu.is_open
