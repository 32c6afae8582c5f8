class_name Salvage
extends Game
## A co-op game: strip the wreck, load the boat, and cast off before the tide turns.
##
## This script seats the crew, and saves and loads. The rules are in [Boat] and [Loot].

const SEAT := preload("seat.tscn")
## In seconds before the tide turns.
const BRIEFING_UNTIL := 280.0

## One for each player that there is room for.
@export var colors: PackedColorArray
@export var save_file := "user://salvage.json"

var _new_game: Dictionary

@onready var boat: Boat = $Boat
@onready var crew: MultiplayerSpawner = $Crew
@onready var _continue: InteractableNode = $Boat/Continue/InteractableNode


func _ready() -> void:
	_new_game = InteractionSystem.save_state(self)
	crew.spawn_function = _create_seat
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	_play_alone()


func _process(_delta: float) -> void:
	(%Status as Label).text = boat.get_status()
	(%Briefing as Label).visible = boat.helm.get_shared_value(&"tide") > BRIEFING_UNTIL


## The seat of the player who plays on the machine [param peer], or null.
func find_seat(peer: int) -> Seat:
	for seat: Seat in crew.get_children():
		if seat.get_multiplayer_authority() == peer:
			return seat
	return null


# At the start, and whenever a connection has ended.
func _play_alone() -> void:
	_empty_seats()
	_on_peer_connected(multiplayer.get_unique_id())
	_offer_to_continue()


# Also before joining, as the host will seat everyone anew.
func _empty_seats() -> void:
	for seat in crew.get_children():
		seat.free()


func _on_peer_connected(peer: int) -> void:
	if not multiplayer.is_server():
		return
	for number in colors.size():
		if not crew.has_node(str(number)):
			crew.spawn([number, peer])
			return
	multiplayer.multiplayer_peer.disconnect_peer(peer)


func _on_peer_disconnected(peer: int) -> void:
	if multiplayer.is_server() and find_seat(peer):
		find_seat(peer).queue_free()


# Runs on every peer. A seat is named by its number, so that a save finds its pockets again.
func _create_seat(number_and_peer: Array) -> Seat:
	var seat: Seat = SEAT.instantiate()
	seat.game = self
	seat.number = number_and_peer[0]
	seat.name = str(seat.number)
	seat.set_multiplayer_authority(number_and_peer[1])
	return seat


# This and the next two are connected to `interacted`, which fires on the server.
func _on_save_pressed() -> void:
	var file := FileAccess.open(save_file, FileAccess.WRITE)
	if not file:
		push_error("Cannot write %s: %s." % [save_file, error_string(FileAccess.get_open_error())])
		return
	file.store_string(JSON.stringify(InteractionSystem.save_state(self)))
	file.close()
	_offer_to_continue()


func _on_continue_pressed() -> void:
	_load(JSON.parse_string(FileAccess.get_file_as_string(save_file)))


func _on_new_game_pressed() -> void:
	_load(_new_game)


func _load(data: Variant) -> void:
	InteractionSystem.load_state(self, data)
	boat.jump_to_its_place()
	_offer_to_continue()


func _offer_to_continue() -> void:
	_continue.enabled = FileAccess.file_exists(save_file)


# Connected to `use_shown`, which fires on every peer. A load may have jammed a door behind us.
func _on_loaded() -> void:
	var seat := find_seat(multiplayer.get_unique_id())
	if seat:
		seat.go_aboard()
