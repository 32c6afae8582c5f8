class_name TestCatalog
## Finds the tests: every [code]test_*[/code] method of every [code]<area>/*_test.gd[/code].
##
## The suite [code]default[/code] is every area that runs at 60 frames a second, and
## [code]release[/code] is what also runs in a release export: one area, and the tests of handlers
## in the others. Any other name is one folder, such as [code]frames[/code], which needs
## [code]--fixed-fps 90[/code].

const NOT_IN_DEFAULT: Array[String] = ["addons/", "editor/", "frames/"]
const RELEASE_AREA := "res://lifetime"
const RELEASE_FILE := "handlers_test.gd"


## One test method in one of its variants.
class Entry:
	var title: String
	var source: GDScript
	var method: String
	var variant: Dictionary

	func _init(test_source: GDScript, test_method: String, test_variant: Dictionary) -> void:
		source = test_source
		method = test_method
		variant = test_variant
		var file := source.resource_path.trim_prefix("res://").trim_suffix("_test.gd")
		title = "%s: %s" % [file, method.trim_prefix("test_")]
		if not variant.is_empty():
			title += " [%s]" % ", ".join(variant.values().map(str))

	func instantiate() -> TestCase:
		var test: TestCase = source.new()
		for property: String in variant:
			test.set(property, variant[property])
		return test


static func find_files(suite: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for folder in _find_folders(suite):
		for file in ResourceLoader.list_directory(folder):
			var is_wanted := suite != "release" or folder == RELEASE_AREA or file == RELEASE_FILE
			if is_wanted and file.ends_with("_test.gd"):
				paths.append(folder.path_join(file))
	paths.sort()
	return paths


## Returns nothing if [param path] is not a working [TestCase].
static func load_tests(path: String) -> Array[Entry]:
	var entries: Array[Entry] = []
	var source := load(path) as GDScript
	if source == null or not source.can_instantiate():
		return entries
	var sample: Object = source.new()
	if sample is TestCase:
		for method in source.get_script_method_list():
			if method.name.begins_with("test_"):
				for variant: Dictionary in sample.variants():
					entries.append(Entry.new(source, method.name, variant))
	if sample is not RefCounted:
		sample.free()
	return entries


static func _find_folders(suite: String) -> PackedStringArray:
	if suite not in ["default", "release"]:
		return [suite if suite.is_absolute_path() else "res://" + suite]
	var folders := PackedStringArray()
	for entry in ResourceLoader.list_directory("res://"):
		if entry.ends_with("/") and entry not in NOT_IN_DEFAULT:
			folders.append("res://" + entry)
	return folders
