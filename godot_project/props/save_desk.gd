class_name SaveDesk
extends Node3D
## Two buttons that save the lab that they are in to a file on the server, and load it again.

const SAVED := &"saved"

## Where the save is kept.
@export var file := "user://lab.json"

@onready var _load: InteractableNode = $Load/InteractableNode


func _ready() -> void:
	if multiplayer.is_server() and FileAccess.file_exists(file):
		_load.state = SAVED


# This and the next fire on the server, whoever pressed the button.
func _on_save_interacted(_interactor: InteractorNode, _option: InteractionOption) -> void:
	var writer := FileAccess.open(file, FileAccess.WRITE)
	if not writer:
		push_error("Cannot write %s: %s." % [file, error_string(FileAccess.get_open_error())])
		return
	# First, since the button's state is saved too.
	_load.state = SAVED
	get_parent().propagate_call(&"before_saving")
	writer.store_string(JSON.stringify(InteractionSystem.save_state(owner)))


func _on_load_interacted(_interactor: InteractorNode, _option: InteractionOption) -> void:
	InteractionSystem.load_state(owner, JSON.parse_string(FileAccess.get_file_as_string(file)))
	get_parent().propagate_call(&"after_loading")


# Fires on every peer, so that all see the button dip.
func _on_use_shown(_interactor: InteractorNode, option: InteractionOption) -> void:
	var cap: Node3D = $Save/Button if option.id == &"save" else $Load/Button
	cap.create_tween().tween_property(cap, ^"position:y", 1.04, 0.4).from(0.98)
