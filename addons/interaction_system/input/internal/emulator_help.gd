extends CanvasLayer
# Lists the emulator's controls on screen. Not part of the public API.

@onready var _hands: Array[Control] = [%Left, %Right]
@onready var _rows: Control = %Rows
@onready var _crosshair: Control = %Crosshair
@onready var _invitation: Control = %Invitation


func update(shows_rows: bool, selected: int, has_controls: bool, click_captures: bool) -> void:
	_rows.visible = shows_rows
	_crosshair.visible = has_controls
	_invitation.visible = click_captures and not has_controls
	for side in _hands.size():
		var style := &"EmulatorHand" if side == selected else &"EmulatorIdleHand"
		if _hands[side].theme_type_variation != style:
			_hands[side].theme_type_variation = style
