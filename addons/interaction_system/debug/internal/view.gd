extends CanvasLayer
# The debug panel's controls. Not part of the public API.

const _MARGIN := 8.0
const _WIDTH := 440.0
# Lists are cut to this, so that what follows them stays in view while the mouse is captured.
const _MOST_LINES: Dictionary[StringName, int] = {&"Hands": 6, &"Claims": 5, &"Answers": 5}

var _on_right := false

@onready var drawing_button: Button = %Drawing
@onready var release_button: Button = %Release
@onready var reset_button: Button = %Reset
@onready var _frame: Control = %Frame
@onready var _outcome_timer: Timer = %OutcomeTimer
@onready var _scroll: Control = %Scroll
@onready var _sections: Control = %Sections


func _ready() -> void:
	_sections.minimum_size_changed.connect(_fit)
	_frame.minimum_size_changed.connect(_fit)
	_outcome_timer.timeout.connect(show_text.bind(&"Outcome", ""))


func present(on_layer: int, on_right: bool) -> void:
	visible = true
	if layer != on_layer:
		layer = on_layer
	_on_right = on_right
	# A captured mouse is at the middle of the window, which a small one's panel covers.
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	_frame.mouse_behavior_recursive = (
		Control.MOUSE_BEHAVIOR_DISABLED if is_captured else Control.MOUSE_BEHAVIOR_INHERITED
	)
	_fit()


func dismiss() -> void:
	visible = false
	show_text(&"Outcome", "")


func show_text(section: StringName, text: String) -> void:
	var lines := text.split("\n")
	var most: int = _MOST_LINES.get(section, lines.size())
	if lines.size() > most:
		var rest := "and %d more" % (lines.size() - most + 1)
		lines.resize(most - 1)
		lines.append(rest)
	var label: Label = get_node("%" + section)
	label.text = "\n".join(lines)
	label.visible = not text.is_empty()


func show_outcome(text: String) -> void:
	show_text(&"Outcome", text)
	_outcome_timer.start()


func show_keys(toggle: Key, drawing: Key, release: Key, reset: Key) -> void:
	show_text(&"Title", _with_key("Interaction System", toggle))
	drawing_button.text = _with_key("Draw", drawing)
	release_button.text = _with_key("Release", release)
	reset_button.text = _with_key("Reset all", reset)


func _with_key(text: String, key: Key) -> String:
	return text if key == KEY_NONE else "%s (%s)" % [text, OS.get_keycode_string(key)]


# As tall as its text, and scrolling only where the viewport is too small for that.
func _fit() -> void:
	if not is_inside_tree():
		return
	var room := _frame.get_viewport_rect().size - Vector2.ONE * 2.0 * _MARGIN
	var height := _frame.get_combined_minimum_size().y - _scroll.get_combined_minimum_size().y
	height += _sections.get_combined_minimum_size().y
	_frame.size = Vector2(_WIDTH, height).min(room)
	_frame.position = Vector2(_MARGIN + (room.x - _frame.size.x if _on_right else 0.0), _MARGIN)
