extends AnimatableBody3D
## A deck whose top is 10 cm above its origin. It sails along the world's X with its passenger.

var speed := 0.0
var passenger: Node3D


func _init():
	sync_to_physics = false
	var deck = CollisionShape3D.new()
	deck.shape = BoxShape3D.new()
	deck.shape.size = Vector3(8, 0.2, 8)
	add_child(deck)


func _physics_process(delta):
	position.x += speed * delta
	if passenger:
		passenger.position.x += speed * delta
