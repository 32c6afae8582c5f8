extends SaveCase
## Data that is unfit gives one error, and changes nothing.

var data: Dictionary
var before: Dictionary


func variants() -> Array:
	return [{mode = "offline"}]


func before_each() -> void:
	await super()
	await play()
	data = save()
	renew_cabin()
	before = save()


func expect_refused(unfit: Variant, cause: String, code := ERR_INVALID_DATA) -> void:
	expect_error("load_state()", cause, "Nothing was changed")
	expect_eq(InteractionSystem.load_state(truth, unfit), code, "the result")
	expect_eq(difference(save(), before), "", "difference")


func edited(path: Array, value: Variant) -> Dictionary:
	var copy := data.merged({checksum = ""}, true).duplicate(true)
	var inner: Variant = path.slice(0, -1).reduce(func(outer, key): return outer[key], copy)
	inner[path[-1]] = value
	return copy


func list_paths(part: Variant, path := []) -> Array:
	var keys: Array = (
		part.keys() if part is Dictionary else range(part.size()) if part is Array else []
	)
	return keys.reduce(
		func(all, key): return all + [path + [key]] + list_paths(part[key], path + [key]), []
	)


func test_what_is_no_save_or_a_newer_one() -> void:
	for other: Variant in [null, "text", [], {}, {format = "1"}]:
		expect_refused(other, "is no save")
	expect_refused(edited(["format"], 2), "has format 2", ERR_FILE_UNRECOGNIZED)


func test_an_edit_or_a_missing_part() -> void:
	var changed := edited(["targets", "Door", "state"], "shut")
	expect_refused(changed.merged({checksum = data.checksum}, true), "edited or cut off")
	var short := data.duplicate(true)
	short.targets.erase("Door")
	expect_refused(short, "edited or cut off")
	short.erase("targets")
	expect_refused(short, "missing field `targets`")
	restore(changed)
	expect_eq(truth.get_node("Door").interactable.state, &"shut", "an edit that is owned up to")


func test_a_wrong_type_or_value_is_named_with_its_place() -> void:
	expect_refused(edited(["targets", "Door", "state"], 3), "targets.Door.state")
	expect_refused(edited(["targets", "Door", "state"], self), "targets.Door.state")
	expect_refused(edited(["targets", "Door", "colour"], "red"), "unknown field `colour`")
	expect_refused(edited(["targets", "Vase", "health"], NAN), "must be finite")
	expect_refused(edited(["targets", "Gun", "transform"], range(12)), "no scale of zero")
	expect_refused(edited(["targets", "Loot/Found", "item"], data.targets.Gun.item), "its slot too")
	expect_refused(edited(["targets", "../Floor"], {}), "no path under the root")
	expect_refused(edited(["gone"], ["/root"]), "no path under the root")


func test_it_names_only_scenes_of_the_project_whose_root_is_a_target() -> void:
	for file: String in ["user://evil.tscn", "res://../evil.tscn", "/tmp/evil.tscn", "uid://a"]:
		expect_refused(edited(["targets", "Loot/Found", "scene"], file), "under res://")
	for file: String in ["res://saving/cabin.gd", CABIN.resource_path, WALL.resource_path]:
		expect_refused(edited(["targets", "Loot/Found", "scene"], file), "root is a target")


func test_data_past_the_limits() -> void:
	var loop := {}
	loop.again = loop
	expect_refused(edited(["targets", "Door"], loop), "nested more than 16 deep")
	loop.clear()
	var long := []
	long.resize(4_000_001)
	expect_refused(edited(["gone"], long), "more than 100000 targets")
	expect_refused(edited(["gone"], ["x".repeat(8001)]), "8000 bytes")


func test_any_mutation_is_refused_whole() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 15
	var paths := list_paths(data).filter(func(path): return path != ["checksum"])
	var values := [null, true, -1, 0.5, 1e30, "", "@9", [], {}, Vector3.ONE, [[0]]]
	for attempt in 150:
		var path: Array = paths[random.randi() % paths.size()]
		var mutant := edited(path, values[random.randi() % values.size()])
		mutant.checksum = data.checksum
		if difference(stored_forms(mutant)[0], stored_forms(data)[0]):
			expect_refused(mutant, "save")


func test_the_wrong_moment_or_peer() -> void:
	var early := Node.new()
	var parent := Node.new()
	var results := []
	parent.add_child(early)
	early.ready.connect(func(): results.append(InteractionSystem.load_state(parent, data)))
	expect_error("Call this in its own _ready()")
	truth.add_child(parent)
	stage.host()
	var client := await add_client()
	expect_error("load_state() works only on the server")
	results.append(InteractionSystem.load_state(client.level, data))
	expect_eq(results, [ERR_BUSY, ERR_UNAVAILABLE], "results")
