class_name VRLab
extends SuppliedLab
## The lab for VR players, which desktop players can join.
##
## It gives this machine's player the buttons that switch stations and ask for a reset.

@export var page: PanelPage

@onready var travel: StationTravel = $Travel
@onready var reset: LabReset = $Reset
@onready var _status: Label3D = $Board/Status


func _ready() -> void:
	super()
	page.reset_pressed.connect(reset.request)
	page.start_menu_pressed.connect(menu.go_to_start_menu, CONNECT_DEFERRED)
	connection.changed.connect(_show_connection)
	_show_connection()


# The emulator turns the same keys into a VR player's buttons.
func _unhandled_input(event: InputEvent) -> void:
	if spawner.local_player is not Player:
		return
	if event.is_action_pressed(&"next_station"):
		travel.step(1)
	elif event.is_action_pressed(&"previous_station"):
		travel.step(-1)
	elif event.is_action_pressed(&"reset_lab"):
		reset.request()


func _on_local_player_changed(player: CharacterBody3D) -> void:
	super(player)
	travel.player = player
	var vr_player := player as InteractionVRPlayer
	if vr_player:
		_controller_of(vr_player.left_hand).button_pressed.connect(_on_left_button_pressed)
		_controller_of(vr_player.right_hand).button_pressed.connect(_on_right_button_pressed)


func _share_controls() -> void:
	super()
	if spawner.local_player is InteractionVRPlayer:
		(spawner.local_player as InteractionVRPlayer).emulator.controls_enabled = not menu.is_open


func _on_left_button_pressed(button: String) -> void:
	if button == "ax_button":
		travel.step(-1)


func _on_right_button_pressed(button: String) -> void:
	if button == "ax_button":
		travel.step(1)
	elif button == "by_button" and not _has_own_button(spawner.local_player as InteractionVRPlayer):
		reset.request()


# With a pistol in the hand, B reloads.
func _has_own_button(player: InteractionVRPlayer) -> bool:
	var is_on_button := func(option: InteractionOption) -> bool: return option.holder_action != &""
	return player.right_hand.get_held_options(true).any(is_on_button)


func _controller_of(hand: InteractorNode) -> XRController3D:
	return hand.get_parent()


# A headset does not show the menu, so its status is repeated in the world.
func _show_connection() -> void:
	_status.text = connection.status
	page.status.text = connection.status
