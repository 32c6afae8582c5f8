class_name Avatar
extends Node3D
## What the other players, and the third-person camera, see of a player.

## The node that says where the player's head is, and where it is looking.
@export var gaze: Node3D
## One for each player number, repeating.
@export var colors: PackedColorArray

@onready var _body: MeshInstance3D = %Body
@onready var _helmet: MeshInstance3D = %Helmet
@onready var _name_tag: Label3D = %NameTag
@onready var _standing_height := _helmet.position.y


func _process(_delta: float) -> void:
	position = gaze.position + Vector3.DOWN * _standing_height
	rotation.y = gaze.rotation.y
	_helmet.rotation.x = gaze.rotation.x


func dress(number: int, with_name_tag: bool) -> void:
	var suit := StandardMaterial3D.new()
	suit.albedo_color = colors[(number - 1) % colors.size()]
	_body.material_override = suit
	_name_tag.visible = with_name_tag
	_name_tag.text = "Player %d" % number
