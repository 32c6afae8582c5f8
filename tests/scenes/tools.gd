extends RefCounted
## What the tests of held items' options share, on a desktop and in VR.

const FLASHLIGHT := preload("res://addons/interaction_system/scenes/flashlight.tscn")
const PISTOL := preload("res://addons/interaction_system/scenes/pistol.tscn")
const ROUGH := {lag = 0.075, jitter = 0.03, loss = 0.05}
const RELOAD := &"interaction_reload"


## Sprays for as long as the button is down, and adds up the use amount on the server.
class Spray:
	extends InteractionAbility

	func _start(use: InteractionUse) -> void:
		var flow := use.interactable.create_tween().set_loops()
		flow.tween_callback(_add_paint.bind(use.interactable, use.interactor)).set_delay(0.05)
		use.data = flow

	func _interrupt(use: InteractionUse) -> void:
		use.data.kill()

	func _add_paint(can: InteractableNode, hand: InteractorNode) -> void:
		can.set_shared_value(&"paint", can.get_shared_value(&"paint", 0.0) + hand.get_use_amount())


## A weightless copy of a ready-made tool. Sound plays in real time, and would outlive the test.
static func muted(scene: PackedScene) -> Node:
	var item := scene.instantiate()
	item.gravity_scale = 0.0
	item.get_node("ImpactNode").hit_sound = null
	for sound in item.find_children("*", "AudioStreamPlayer3D"):
		sound.stream = null
	return item


## Settings that give a gadget an option for its holder for each dictionary. Its id is its text.
static func for_holder(descriptions: Array) -> Dictionary:
	var options: Array[InteractionOption] = []
	for properties: Dictionary in descriptions:
		var option := InteractionOption.new()
		Stage.apply(option, properties.merged({id = properties.text, for_holder = true}))
		options.append(option)
	return {"interactable.options": options}


static func spray() -> Dictionary:
	var interruption := InteractionOption.INTERRUPT_ON_RELEASE
	return {text = "Spray", ability = Spray.new(), interruption = interruption}


static func usable(item: Node) -> InteractableNode:
	return item.find_children("*", "InteractableNode", false, false)[0]


static func ids(uses: Recorder) -> Array:
	return uses.all("option").map(func(option: InteractionOption): return option.id)
