extends TestCase
## Tests of the public API as a whole.

const Catalog := preload("model/catalog.gd")


## Reports all the [param faults] as one, since a test shows only its first few.
func expect_none(faults: PackedStringArray, advice := "") -> void:
	verdict.check(faults.is_empty(), "%s\n%s" % [advice, "\n".join(faults)])


## Those of the [param lines] that [param others] lacks, each after [param prefix].
func lines_not_in(lines: PackedStringArray, others: PackedStringArray, prefix: String) -> Array:
	var missing := Array(lines).filter(func(line): return line not in others)
	return missing.map(func(line): return prefix + line)


func read_lines(path: String) -> PackedStringArray:
	return FileAccess.get_file_as_string(path).remove_chars("\r").split("\n", false)
