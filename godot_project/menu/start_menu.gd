class_name StartMenu
extends Control
## Opens the game or one of the labs: alone, as its host, or joined to another's game.

## Offers only what a VR player can play, and a keypad for the address.
@export var in_headset := false
## Where a host listens. "*" lets other computers join.
@export var listen_address := "*"

var _card: LabCard

@onready var cards: Container = %Cards
@onready var vr_button: Button = %VR
@onready var desktop_button: Button = %Desktop
@onready var address: LineEdit = %Address
@onready var port: SpinBox = %Port
@onready var keypad: Keypad = %Keypad
@onready var play_button: Button = %Play
@onready var host_button: Button = %Host
@onready var join_button: Button = %Join
@onready var _hint: Label = %Hint


func _ready() -> void:
	keypad.visible = in_headset
	for card: LabCard in cards.get_children():
		card.visible = card.supports_vr or not in_headset
		card.pressed.connect(_choose.bind(card))
		if card.visible and not _card:
			_choose(card)
	# A gamepad can only move a focus that is already there.
	if not in_headset:
		play_button.grab_focus()


func _choose(card: LabCard) -> void:
	_card = card
	card.button_pressed = true
	port.value = card.default_port
	vr_button.disabled = not card.supports_vr
	desktop_button.disabled = in_headset
	(vr_button if in_headset or card.prefers_vr else desktop_button).button_pressed = true
	_show_hint()


func _show_hint() -> void:
	_hint.theme_type_variation = &"Muted"
	if in_headset:
		_hint.text = "Point and pull the trigger. To join, enter the host's address on the keypad."
	elif vr_button.button_pressed:
		_hint.text = "Keyboard and mouse work both hands. For a headset, start with --xr-mode on."
	else:
		_hint.text = "To play together, one player hosts, and the others choose the same card and join."


# The buttons defer their calls, since this takes the menu out of the tree at once.
func _open(mode: Connection.Mode) -> void:
	if not is_inside_tree():
		return
	var game: Game = (load(_card.scene_path) as PackedScene).instantiate()
	var connection: Connection = game.get_node(^"Connection")
	var its_menu: NetworkMenu = game.get_node(^"Screen/NetworkMenu")
	game.plays_in_vr = vr_button.button_pressed
	connection.listen_address = listen_address
	its_menu.default_address = address.text.strip_edges()
	its_menu.default_port = roundi(port.value)
	match mode:
		Connection.Mode.HOSTING:
			game.ready.connect(connection.host.bind(its_menu.default_port))
		Connection.Mode.JOINING:
			game.ready.connect(
				connection.join.bind(its_menu.default_address, its_menu.default_port)
			)
	get_tree().change_scene_to_node(game)


func _on_play_pressed() -> void:
	_open(Connection.Mode.ALONE)


func _on_host_pressed() -> void:
	_open(Connection.Mode.HOSTING)


func _on_join_pressed() -> void:
	if address.text.strip_edges().is_empty() or port.value == 0:
		_hint.theme_type_variation = &"Failure"
		_hint.text = "Enter the host's address and port."
		return
	_open(Connection.Mode.JOINING)


func _on_quit_pressed() -> void:
	get_tree().quit()
