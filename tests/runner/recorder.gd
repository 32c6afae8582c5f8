class_name Recorder
extends RefCounted
## Remembers the emissions of a signal. See [method TestCase.watch].

## The arguments of each emission, oldest first.
var calls: Array[Array] = []

var count: int:
	get:
		return calls.size()

var _argument_names: Array


func _init(source: Signal) -> void:
	for description in source.get_object().get_signal_list():
		if description.name == source.get_name():
			_argument_names = description.args.map(func(argument): return argument.name)
	source.connect(_record)


## The values that the signal's parameter called [param argument] has had, oldest first.
func all(argument: String) -> Array:
	var index := _argument_names.find(argument)
	if index < 0:
		push_error("The signal has no parameter '%s', only %s." % [argument, _argument_names])
		return []
	return calls.map(func(arguments: Array): return arguments[index])


## The latest value of the parameter called [param argument], or null before the first emission.
func last(argument: String) -> Variant:
	return null if calls.is_empty() else all(argument).back()


func _record(...arguments: Array) -> void:
	calls.append(arguments)
