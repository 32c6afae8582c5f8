extends RefCounted
# Resizes the parts of a VR player when the world scale changes. Not part of the public API.


static func resize(player: CharacterBody3D, from: float, to: float) -> void:
	var ratio := to / from
	# With a smaller margin, GodotPhysics3D has a body stick to its floor.
	player.safe_margin *= maxf(to, 1.0) / maxf(from, 1.0)
	player.floor_snap_length *= ratio
	var shape: CollisionShape3D = player.get_node(^"Shape")
	shape.position *= ratio
	var capsule := shape.shape as CapsuleShape3D
	if capsule:
		# Each of the two limits the other.
		var height := capsule.height * ratio
		capsule.radius *= ratio
		capsule.height = height
	(player.get_node(^"Origin/Head") as Camera3D).near *= ratio
	# The head and the torso themselves keep their scale, for whatever a game hangs on them.
	for part: NodePath in [^"Head/Skull", ^"Head/Headset", ^"Head/Strap", ^"Torso/Trunk"]:
		var mesh: Node3D = player.get_node(^"Avatar").get_node_or_null(part)
		if mesh:
			mesh.transform = mesh.transform.scaled(Vector3.ONE * ratio)


static func resize_hand(hand: InteractorNode, ratio: float) -> void:
	for child in hand.get_children():
		if child is InteractionPointer:
			(child as Node3D).position *= ratio
	var hint := hand.get_node_or_null(^"Hint") as Label3D
	if hint:
		hint.pixel_size *= ratio
