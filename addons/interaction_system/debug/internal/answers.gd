extends RefCounted
# The latest answers, as text that outlives their hands and targets. Not part of the public API.

const Report := preload("report.gd")

const _CAPACITY := 32
const _VERBS: Dictionary[int, String] = {
	InteractionSystem.ACTION_INTERACT: "use",
	InteractionSystem.ACTION_GRAB: "grab",
	InteractionSystem.ACTION_RELEASE: "release",
	InteractionSystem.ACTION_STOW: "stow",
	InteractionSystem.ACTION_EQUIP: "equip",
	InteractionSystem.ACTION_PLACE: "place",
}

var _lines := PackedStringArray()
var _ticks := PackedInt64Array()


func record(hand: InteractorNode, target: Node3D, action: int, reason: int) -> void:
	var verdict := "accepted"
	if reason != InteractionSystem.REJECT_NONE:
		verdict = Report.name_constant("REJECT_", reason)
	if reason == InteractionSystem.REJECT_CONDITION_FAILED:
		verdict += ' "%s"' % hand.get_refusal_text().replace("\n", " ")
	var subject := String(target.name) if target else "nothing"
	_lines.append("%s %s: %s (%s)" % [_VERBS[action], subject, verdict, Report.name_hand(hand)])
	_ticks.append(Engine.get_physics_frames())
	if _lines.size() > _CAPACITY:
		_lines.remove_at(0)
		_ticks.remove_at(0)


func to_text() -> String:
	var lines := PackedStringArray()
	for index in range(_lines.size() - 1, -1, -1):
		var ticks := float(Engine.get_physics_frames() - _ticks[index])
		lines.append("%d s ago, %s" % [ticks / Engine.physics_ticks_per_second, _lines[index]])
	return "\n".join(lines) if lines else "No request has been answered yet."
