extends "api_case.gd"
## What games saved with each release must still load. [code]record_fixtures.gd[/code] adds a set.

const Stored := preload("saving/stored.gd")

const FIXTURES := "res://api/fixtures"

var release: String


func variants():
	return combine({release = DirAccess.get_directories_at(FIXTURES)})


func test_saved_scenes_and_resources_keep_every_value():
	var loaded = PackedStringArray()
	for file in DirAccess.get_files_at(FIXTURES.path_join(release)):
		if file.get_extension() in ["tscn", "tres"]:
			loaded += Stored.describe_file(_path_of(file))
	var saved = read_lines(_path_of("values.txt"))
	expect(not saved.is_empty(), "a list of values")
	expect_none(lines_not_in(saved, loaded, ""), "These no longer load as they were saved:")


func test_the_addons_files_keep_their_paths_and_uids():
	for line in read_lines(_path_of("files.txt")):
		var path = line.get_slice(" ", 0)
		expect(ResourceLoader.exists(path) and load(path) != null, path + " to load")
		if " " in line:
			expect_eq(ResourceUID.path_to_uid(path), line.get_slice(" ", 1), "the uid of " + path)


func _path_of(file):
	return FIXTURES.path_join(release).path_join(file)
