extends RefCounted
## The extension's calls into the engine, in a game that has [code]rust/call-counter[/code].
##
## An engine call is a call of a method of an engine class. The look-ups, casts and conversions
## around those go through functions of the C interface, and the commonest are listed apart.

const Options := preload("options.gd")

const TAKE := &"take_engine_calls"
const LISTED_METHODS := 30

var _methods: Dictionary[String, float] = {}
var _functions: Dictionary[String, float] = {}


static func are_counted() -> bool:
	return Engine.has_meta(TAKE)


static func reset() -> void:
	Engine.get_meta(TAKE).call()


## Takes the calls since [method reset], shared out over so many frames or items.
func _init(shares: int) -> void:
	for line: String in Engine.get_meta(TAKE).call().split("\n", false):
		var callee := line.get_slice(" ", 0)
		var counts := _methods if "." in callee else _functions
		counts[callee] = line.get_slice(" ", 1).to_float() / shares


func get_total() -> float:
	return _methods.values().reduce(func(sum, count): return sum + count, 0.0)


## Prints nothing without [code]--calls[/code].
func list() -> void:
	if not Options.has("calls"):
		return
	_list(_methods)
	if _functions:
		print("  Besides, in the C interface:")
		_list(_functions)


func _list(counts: Dictionary[String, float]) -> void:
	var callees := counts.keys()
	callees.sort_custom(func(a, b): return [-counts[a], a] < [-counts[b], b])
	for callee: String in callees.slice(0, LISTED_METHODS):
		print("%12.2f  %s" % [counts[callee], callee])
	if callees.size() > LISTED_METHODS:
		print("%12s  and %d more" % ["", callees.size() - LISTED_METHODS])
