extends Node3D
# The pistol's flash, sound, kick and ammunition counter. Its rules are all in its options.
# Not part of the public API.

const _KICK := Vector3(0.0, 0.0, 0.014)
const _CLIMB := Vector3(0.045, 0.0, 0.0)
const _FLASH_TIME := 0.03
const _MAGAZINE_DROP := Vector3(0.0, -0.09, 0.0)

var _flash_left := 0.0

@onready var _interactable: InteractableNode = $"../InteractableNode"
@onready var _manipulation: ManipulationNode = $"../ManipulationNode"
@onready var _magazine: Node3D = $"../Looks/Handle/Magazine"
@onready var _counter: Label3D = $"../Looks/Counter"
@onready var _flash: Node3D = $Flash
@onready var _sound: AudioStreamPlayer3D = $Sound
@onready var _magazine_seat := _magazine.position


func _ready() -> void:
	_interactable.use_shown.connect(_on_use_shown)
	_interactable.user_changed.connect(_on_user_changed)
	_interactable.shared_value_changed.connect(_count.unbind(2))
	_count()
	set_process(false)


func _process(delta: float) -> void:
	_flash.visible = _flash_left > 0.0
	_flash_left -= delta
	set_process(_flash.visible)


func _count() -> void:
	_counter.text = str(_interactable.get_shared_value(&"ammo", 0))


func _on_use_shown(hand: InteractorNode, option: InteractionOption) -> void:
	if option.id == &"reload":
		_magazine.position = _magazine_seat + _MAGAZINE_DROP
	elif option.id == &"fire":
		_show_shot(hand)


func _on_user_changed(hand: InteractorNode) -> void:
	if not hand:
		_magazine.position = _magazine_seat


func _show_shot(hand: InteractorNode) -> void:
	_manipulation.apply_recoil(_KICK, _CLIMB)
	_sound.play()
	_flash.rotation.z = randf() * TAU
	_flash.show()
	_flash_left = _FLASH_TIME
	set_process(true)
	if hand:
		for child in hand.get_children():
			if child is InteractionXRInput:
				(child as InteractionXRInput).pulse(0.7, 0.03)
