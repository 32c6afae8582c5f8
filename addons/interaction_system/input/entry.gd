extends RefCounted
## One thing that a press of the use key can do. Its type is
## [code]InteractionDesktopInput.Entry[/code], and it exists only where the hand is controlled.

## [constant InteractionSystem.ACTION_GRAB], [constant InteractionSystem.ACTION_INTERACT] or
## [constant InteractionSystem.ACTION_RELEASE].
var action: int
## What would be taken, used or dropped. Null for an item whose grab has no answer yet.
var target: Node3D
## The option that would be used. Null for taking and dropping.
var option: InteractionOption


func _init(its_action: int, its_target: Node3D, its_option: InteractionOption = null) -> void:
	action = its_action
	target = its_target
	option = its_option
