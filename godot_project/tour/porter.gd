class_name TourPorter
extends Node3D
## Stands in for another player at a load that is too heavy for one.

const AVATAR := preload("res://player/avatar.tscn")

var hand := InteractorNode.new()


func _init(number: int) -> void:
	name = "Porter%d" % number
	hand.pawn = self
	hand.position = Player.STANDING_HEAD
	add_child(hand)
	var avatar: Avatar = AVATAR.instantiate()
	avatar.gaze = hand
	avatar.ready.connect(avatar.dress.bind(number, false))
	add_child(avatar)
