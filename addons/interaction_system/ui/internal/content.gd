extends RefCounted
# Everything that a prompt shows, already translated. Not part of the public API.

# A target's metadata.
const TAKE_TEXT := &"interaction_take_text"
const USE_TEXT := &"interaction_use_text"


# A key or button.
class Glyph:
	var text: String
	# The theme icon to show in place of the text, if the theme has it.
	var icon_name: StringName
	var is_round := false


class Line:
	# Empty for a line that is about no option.
	var option_id: StringName
	var text: String
	var sub_text: String
	var icon: Texture2D
	var glyphs: Array[Glyph] = []
	# A word at the end of the row, such as "Hold".
	var note: String
	# Negative for no ring.
	var progress := -1.0

	func to_text() -> String:
		var words := PackedStringArray()
		for glyph in glyphs:
			words.append("[%s]" % glyph.text)
		words.append(text)
		for aside: String in [sub_text, note]:
			if aside:
				words.append("(%s)" % aside)
		return " ".join(words)

	func list_looks() -> Array:
		var looks := [text, sub_text, icon, note, progress]
		for glyph in glyphs:
			looks.append([glyph.text, glyph.icon_name, glyph.is_round])
		return looks


var rows: Array[Line] = []
var selected := 0
var hints: Array[Line] = []
# Whether the hints keep clear of a tool at the side of the screen.
var are_hints_aside := false
var refusal := ""
# What the rows are about.
var target: Node3D
var offers_take := false
# Whether the ring of the selected row follows a hold.
var is_filling := false


func is_empty() -> bool:
	return rows.is_empty() and hints.is_empty() and refusal.is_empty()


# Two contents that look the same have equal lists.
func list_looks() -> Array:
	var looks := [rows.size(), selected, refusal, are_hints_aside]
	for line: Line in rows + hints:
		looks.append(line.list_looks())
	return looks


func to_text() -> String:
	var lines := PackedStringArray()
	for line: Line in rows + hints:
		lines.append(line.to_text())
	if refusal:
		lines.append(refusal)
	return "\n".join(lines)
