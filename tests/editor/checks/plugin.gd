@tool
extends EditorPlugin
## Runs every checklist once the editor has started, and quits it.

const CHECKLISTS: Array[GDScript] = [preload("enabling.gd"), preload("saving.gd")]


func _ready() -> void:
	await _editor_started()
	var passed := 0
	var failed := 0
	for source in CHECKLISTS:
		var checklist: Node = source.new()
		add_child(checklist)
		await checklist.run()
		passed += checklist.passed
		failed += checklist.failed
	print("%d passed, %d failed" % [passed, failed])
	get_tree().quit(1 if failed > 0 else 0)


func _editor_started() -> void:
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
