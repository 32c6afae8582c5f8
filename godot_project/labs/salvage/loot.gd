class_name Loot
extends RigidBody3D
## Something worth taking. Its value is its health: each knock lowers it, and at none it shatters.

@export var title := "Loot"

@onready var _health: DestructibleNode = $DestructibleNode
@onready var _shown_value := get_value()


func _ready() -> void:
	_on_health_changed()


func get_value() -> int:
	return ceili(_health.health)


func _on_health_changed() -> void:
	var label := "%s, $%d" % [title, get_value()]
	set_meta(&"interaction_take_text", label)
	($ManipulationNode as ManipulationNode).inventory_text = label
	if get_value() < _shown_value:
		var loss: Label3D = $Loss
		loss.text = "−$%d" % (_shown_value - get_value())
		loss.position = global_position + Vector3.UP * 0.4
		var tween := loss.create_tween().set_parallel()
		tween.tween_property(loss, ^"position:y", 0.4, 1.5).as_relative()
		tween.tween_property(loss, ^"visible", false, 1.5).from(true)
	_shown_value = get_value()
