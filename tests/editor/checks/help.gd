@tool
extends "checklist.gd"
## Opens pages of the editor's help, as F1 does, and reads them. A headless editor has no pages
## for scripts.

## A class, and words from its description and from the help of one of its members.
const PAGES := {
	"InteractorNode": ["One hand, or one camera", "How far from the palm"],
	"ManipulationProfile": ["The strength of each hand", "It slides along"],
}


func run() -> void:
	for type: String in PAGES:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await until(func(): return PAGES[type][0] in _read())
		var page := _read()
		check(
			"the help of %s has its text" % type, PAGES[type].all(func(words): return words in page)
		)
		check("no member of it lacks help", "There is currently no description" not in page)
		check("no markup shows in it", "[member" not in page and "[code]" not in page)
	EditorInterface.set_main_screen_editor("3D")


func _read() -> String:
	for page: Control in find_controls("EditorHelp", EditorInterface.get_script_editor()):
		if page.visible:
			return find_controls("RichTextLabel", page)[0].get_parsed_text()
	return ""
