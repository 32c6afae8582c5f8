class_name Keypad
extends GridContainer
## Types an address for someone who cannot see their keyboard. Each child is a key.

@export var field: LineEdit


func _ready() -> void:
	for key: Button in get_children():
		key.pressed.connect(_on_key_pressed.bind(key))


func _on_key_pressed(key: Button) -> void:
	field.text = field.text.left(-1) if key.name == &"Delete" else field.text + key.text
