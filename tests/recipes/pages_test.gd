extends TestCase
## Every recipe has a test and is listed, and a mistake in a tree is reported.

const Page := preload("recipe_page.gd")


func test_every_recipe_has_a_test():
	var recipes = _find_recipes()
	expect_more(recipes.size(), 0, "recipes in %s" % Page.get_folder())
	for file in recipes:
		var test = "res://recipes/%s_test.gd" % file.get_basename().replace("-", "_")
		expect(ResourceLoader.exists(test), "%s to have the test %s" % [file, test])


func test_every_recipe_is_listed():
	var list = FileAccess.get_file_as_string(Page.get_folder().path_join("README.md"))
	for file in _find_recipes():
		expect("](%s)" % file in list, "recipes/README.md to link to %s" % file)


func test_a_mistake_names_the_page_and_the_line():
	var mistakes = {
		"Door (RigidBody)": "no class RigidBody",
		"Door (dor.tscn)": "no file dor.tscn",
		"RigidBody3D  weight = 20": "no property weight",
		"RigidBody3D  mass = on": "mass takes a float",
		"RigidBody3D  freeze_mode = Solid": "not Solid",
		"RigidBody3D  rotation = (0, 90, 0)": "in degrees",
		"RigidBody3D  script = nothing.gd": "# nothing.gd",
		"Dock  initial_occupant = Key": "'Key' is neither",
	}
	var page = Page.new("door")
	for line in mistakes:
		expect_error("recipes/door.md, line 7", mistakes[line])
		page._trees.assign([{lines = [line], number = 7}])
		var holder = page.build()
		expect(holder != null)
		holder.free()


func _find_recipes():
	var files = Array(DirAccess.get_files_at(Page.get_folder()))
	return files.filter(func(file): return file.ends_with(".md") and file != "README.md")
