class_name PanelPage
extends PanelContainer
## What the floating panel shows. These are ordinary controls, and each peer has its own.

signal reset_pressed
signal start_menu_pressed

var presses := 0:
	set(value):
		presses = value
		_count.text = "Pressed once" if presses == 1 else "Pressed %d times" % presses

@onready var test_button: Button = %Test
@onready var reset_button: Button = %Reset
@onready var start_menu_button: Button = %StartMenu
@onready var status: Label = %Status
@onready var _count: Label = %Count


func _ready() -> void:
	test_button.pressed.connect(func() -> void: presses += 1)
	reset_button.pressed.connect(reset_pressed.emit)
	start_menu_button.pressed.connect(start_menu_pressed.emit)
