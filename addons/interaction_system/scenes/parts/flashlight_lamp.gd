extends Node3D
# Lights the flashlight while its state is "on", and drains its battery on the server.
# Not part of the public API.

## How long a full battery lasts. Read on the server.
@export_range(1.0, 3600.0, 1.0, "or_greater", "suffix:s") var battery_life := 300.0

@onready var _interactable: InteractableNode = $"../InteractableNode"
@onready var _manipulation: ManipulationNode = $"../ManipulationNode"
@onready var _gauge: Node3D = $"../Looks/Gauge"


func _ready() -> void:
	_interactable.state_changed.connect(_show_state.unbind(1))
	_interactable.shared_value_changed.connect(_show_charge.unbind(2))
	_show_state()
	_show_charge()


# It runs only while the light is on.
func _physics_process(delta: float) -> void:
	if not _is_server() or _manipulation.is_stowed():
		return
	var charge := maxf(_get_charge() - delta / battery_life, 0.0)
	_interactable.set_shared_value(&"battery", charge)
	if charge == 0.0:
		_interactable.state = &"off"


# Asking a peer that has been closed for its id logs an error.
func _is_server() -> bool:
	var peer := multiplayer.multiplayer_peer
	if not peer or peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED:
		return true
	return multiplayer.is_server()


func _get_charge() -> float:
	return _interactable.get_shared_value(&"battery", 0.0)


func _show_state() -> void:
	visible = _interactable.state == &"on"
	set_physics_process(visible)


func _show_charge() -> void:
	_gauge.visible = _get_charge() > 0.0
	_gauge.scale.x = clampf(_get_charge(), 0.02, 1.0)
