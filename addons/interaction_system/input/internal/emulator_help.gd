extends CanvasLayer
# Lists the emulator's controls on screen. Not part of the public API.

const _IDLE_HAND := Color(0.55, 0.66, 1.4)

@onready var _hands: Array[Control] = [%Left, %Right]
@onready var _rows: Control = %Rows
@onready var _crosshair: Control = %Crosshair
@onready var _invitation: Control = %Invitation


func update(shows_rows: bool, selected: int, has_controls: bool, click_captures: bool) -> void:
	_rows.visible = shows_rows
	_crosshair.visible = has_controls
	_invitation.visible = click_captures and not has_controls
	for side in _hands.size():
		_hands[side].modulate = Color.WHITE if side == selected else _IDLE_HAND
