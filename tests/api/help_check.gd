extends RefCounted
## Finds what is wrong with the help of a set of classes. Each method returns a line for each fault.

const ApiClass := preload("model/api_class.gd")
const ApiMember := preload("model/api_member.gd")
const Link := preload("model/link.gd")
const Markup := preload("model/markup.gd")

const _PEER := r"(?i)\b(peers?|server|clients?|machine|replicated|(is|not) controlled)\b"

var _classes: Dictionary[String, ApiClass]


func _init(classes: Dictionary[String, ApiClass]) -> void:
	_classes = classes


func find_missing_icons() -> PackedStringArray:
	var faults := PackedStringArray()
	for owner: ApiClass in _classes.values():
		var exists := owner.icon_path and ResourceLoader.exists(owner.icon_path, "Texture2D")
		if not exists and not owner.is_inner():
			faults.append("%s has no icon." % owner.name)
	return faults


## An enum needs none, as each of its constants has some.
func find_missing_help() -> PackedStringArray:
	var faults := PackedStringArray()
	for owner: ApiClass in _classes.values():
		if not owner.brief:
			faults.append("%s has no help." % owner.name)
		for member in owner.members:
			if not member.help and member.kind != ApiMember.ENUM:
				faults.append("%s.%s has no help." % [owner.name, member.name])
		for name in owner.stray_help:
			faults.append("%s has help for %s, which it lacks." % [owner.name, name])
	return faults


## A class speaks for its properties and constants. A method or a signal must speak for itself,
## because a tooltip shows nothing else.
func find_missing_peers() -> PackedStringArray:
	var faults := PackedStringArray()
	var peer := RegEx.create_from_string(_PEER)
	for owner: ApiClass in _classes.values():
		if not peer.search(owner.brief + " " + owner.description):
			faults.append("%s does not say on which peer it works." % owner.name)
		for member in owner.list(ApiMember.METHOD) + owner.list(ApiMember.SIGNAL):
			if not peer.search(member.help):
				faults.append(
					"%s.%s does not say on which peer it works." % [owner.name, member.name]
				)
	return faults


func find_dead_links() -> PackedStringArray:
	var faults := PackedStringArray()
	for owner: ApiClass in _classes.values():
		for tag in _list_dead_tags(owner.brief + " " + owner.description, owner, []):
			faults.append("%s has the dead link [%s]." % [owner.name, tag])
		for member in owner.members:
			for tag in _list_dead_tags(member.help, owner, member.arguments):
				faults.append("%s.%s has the dead link [%s]." % [owner.name, member.name, tag])
	return faults


func _list_dead_tags(help: String, owner: ApiClass, arguments: PackedStringArray) -> Array:
	var tags := []
	for piece in Markup.split(help):
		var text: String = piece[1]
		if piece[0] == Markup.Kind.PARAMETER and text not in arguments:
			tags.append("param " + text)
		elif piece[0] == Markup.Kind.LINK and not Link.new(text, owner.name).exists(_classes):
			tags.append(text)
	return tags
