class_name NetworkMenu
extends Control
## Host, Join, Leave and the way back to the start menu.
##
## It is always on screen, and has the mouse and the keys while it is open.

signal toggled(open: bool)

@export var connection: Connection
## Each lab has its own, since peers in different labs cannot play together.
@export var default_port := 24680
@export var default_address := "127.0.0.1"
## Whether only its status shows while it is closed.
@export var folds := false

var is_open := false

@onready var address: LineEdit = %Address
@onready var port: SpinBox = %Port
@onready var host_button: Button = %Host
@onready var join_button: Button = %Join
@onready var leave_button: Button = %Leave
@onready var start_menu_button: Button = %StartMenu
@onready var status: Label = %Status
@onready var _hint: Label = %Hint


func _ready() -> void:
	address.text = default_address
	port.value = default_port
	connection.changed.connect(_show_connection)
	_show_connection()
	set_open(false)


# Ahead of the GUI, where the address field would keep Escape for itself.
func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"menu"):
		set_open(not is_open)
		accept_event()


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		set_open(false)
		accept_event()


func _unhandled_input(_event: InputEvent) -> void:
	if is_open:
		accept_event()


func set_open(open: bool) -> void:
	is_open = open
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE if open else Input.MOUSE_MODE_CAPTURED
	mouse_behavior_recursive = MOUSE_BEHAVIOR_ENABLED if open else MOUSE_BEHAVIOR_DISABLED
	focus_behavior_recursive = FOCUS_BEHAVIOR_ENABLED if open else FOCUS_BEHAVIOR_DISABLED
	_hint.text = "Esc goes back to the game" if open else "Esc frees the mouse"
	for row: Control in status.get_parent().get_children():
		row.visible = open or not folds or row in [status, _hint]
	_focus_first_button()
	toggled.emit(open)


## Takes the lab out of the tree at once, so an input handler should defer the call.
func go_to_start_menu() -> void:
	connection.leave()
	get_tree().change_scene_to_file("res://menu/start.tscn")


func _show_connection() -> void:
	var alone := connection.mode == Connection.Mode.ALONE
	address.editable = alone
	port.editable = alone
	host_button.disabled = not alone
	join_button.disabled = not alone
	leave_button.disabled = alone
	status.text = connection.status
	status.theme_type_variation = &"Failure" if connection.has_failed else &""


# A gamepad can only move a focus that is already there.
func _focus_first_button() -> void:
	if is_open:
		(leave_button if host_button.disabled else host_button).grab_focus()


func _on_host_pressed() -> void:
	connection.host(_typed_port())


func _on_join_pressed() -> void:
	connection.join(address.text.strip_edges(), _typed_port())


func _on_leave_pressed() -> void:
	connection.leave()


func _typed_port() -> int:
	return roundi(port.value)
