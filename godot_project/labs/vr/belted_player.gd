class_name BeltedPlayer
extends InteractionVRPlayer
## The addon's VR player, with a holster, a backpack and a pouch, and a colour and name by number.

## One for each player number, repeating.
@export var colors: PackedColorArray

## From 1, in the order of joining.
var number := 1

@onready var holster: Dock = $Avatar/Torso/Belt/Holster
@onready var pouch: InteractionInventory = $Avatar/Torso/Belt/AmmoPouch
@onready var backpack: InteractionInventory = $Avatar/Torso/Backpack
@onready var _name_tag: Label3D = $Avatar/Torso/NameTag


func _ready() -> void:
	color = colors[(number - 1) % colors.size()]
	_name_tag.text = "Player %d" % number
	_name_tag.visible = not is_local()
