class_name Avatar
extends Node3D
## What the other players see of a player.

## The node whose rotation says where the player is looking.
@export var gaze: Node3D
## One for each player number, repeating.
@export var colors: PackedColorArray

@onready var _body: MeshInstance3D = %Body
@onready var _helmet: MeshInstance3D = %Helmet
@onready var _name_tag: Label3D = %NameTag


func _process(_delta: float) -> void:
	rotation.y = gaze.rotation.y
	_helmet.rotation.x = gaze.rotation.x


func dress(number: int) -> void:
	var suit := StandardMaterial3D.new()
	suit.albedo_color = colors[(number - 1) % colors.size()]
	_body.material_override = suit
	_name_tag.text = "Player %d" % number
