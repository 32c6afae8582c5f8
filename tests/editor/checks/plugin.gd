@tool
extends EditorPlugin
## Runs every checklist once the editor has started, and quits it. A name after [code]--[/code] on
## the command line runs that one alone, after the first.

const CHECKLISTS: Array[String] = [
	"enabling",
	"icons",
	"gizmos",
	"knobs",
	"hands",
	"commands",
	"kinds",
	"models",
	"fitting",
	"warnings",
	"inspector",
	"help",
	"saving",
	"disabling",
]


func _ready() -> void:
	await _editor_started()
	var only := OS.get_cmdline_user_args()
	var passed := 0
	var failed := 0
	for title in CHECKLISTS:
		if not (only.is_empty() or title in only or title == CHECKLISTS[0]):
			continue
		var checklist: Node = load("res://checks/%s.gd" % title).new()
		add_child(checklist)
		await checklist.run()
		passed += checklist.passed
		failed += checklist.failed
		checklist.queue_free()
	print("%d passed, %d failed" % [passed, failed])
	get_tree().quit(1 if failed > 0 else 0)


func _editor_started() -> void:
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
