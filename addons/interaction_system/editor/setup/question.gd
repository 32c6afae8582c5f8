@tool
extends ConfirmationDialog
# Asks what "Make grabbable" is to make. It frees itself once it is closed.

signal answered(kind: Kinds.Kind)

const Kinds := preload("kinds.gd")

var _choices := ButtonGroup.new()


func _init(command: String, subject: String) -> void:
	title = command
	ok_button_text = command
	var column := VBoxContainer.new()
	add_child(column)
	column.add_child(_make_label("What is %s?" % subject))
	var table := GridContainer.new()
	table.columns = 2
	table.add_theme_constant_override(
		&"h_separation", roundi(16 * EditorInterface.get_editor_scale())
	)
	column.add_child(table)
	for kind in Kinds.TITLES:
		var choice := CheckBox.new()
		choice.text = Kinds.TITLES[kind]
		choice.button_group = _choices
		choice.button_pressed = kind == Kinds.Kind.PROP
		choice.set_meta(&"kind", kind)
		table.add_child(choice)
		table.add_child(_make_label(Kinds.DESCRIPTIONS[kind]))
	confirmed.connect(_on_confirmed)
	canceled.connect(queue_free)


func _make_label(text: String) -> Label:
	var label := Label.new()
	label.text = text
	return label


func _on_confirmed() -> void:
	# Only one exclusive dialog can be open, and the answer may open another.
	hide()
	queue_free()
	answered.emit(_choices.get_pressed_button().get_meta(&"kind"))
