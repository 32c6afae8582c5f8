extends RefCounted
## Cuts the help's BBCode into pieces.

enum Kind { TEXT, CODE, CODE_BLOCK, STYLE, PARAMETER, LINK }

const _STYLES := ["br", "b", "/b", "i", "/i"]
const _PATTERN := (
	r"(?s)\[(?:code|kbd)\](?<code>.*?)\[/(?:code|kbd)\]"
	+ r"|\[codeblock[^\]]*\](?<block>.*?)\[/codeblock\]"
	+ r"|\[(?<tag>[^\[\]]+)\]"
)


## Pairs of a [enum Kind] and a text. Every tag that is not known to be anything else is a link.
static func split(help: String) -> Array[Array]:
	var pieces: Array[Array] = []
	var done := 0
	for found in RegEx.create_from_string(_PATTERN).search_all(help):
		pieces.append([Kind.TEXT, help.substr(done, found.get_start() - done)])
		pieces.append(_classify(found))
		done = found.get_end()
	pieces.append([Kind.TEXT, help.substr(done)])
	return pieces


static func _classify(found: RegExMatch) -> Array:
	if "code" in found.names:
		return [Kind.CODE, found.get_string("code")]
	if "block" in found.names:
		return [Kind.CODE_BLOCK, found.get_string("block")]
	var tag := found.get_string("tag")
	if tag.begins_with("param "):
		return [Kind.PARAMETER, tag.trim_prefix("param ")]
	return [Kind.STYLE if tag in _STYLES else Kind.LINK, tag]
