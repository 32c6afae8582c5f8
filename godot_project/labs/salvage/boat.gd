class_name Boat
extends AnimatableBody3D
## Waits for the tide, sails home, and counts what is aboard.
##
## All that it knows is the state and the shared values of its helm, so every peer has that, and so
## has a save. The server moves it, and its MultiplayerSynchronizer shows that to the others.

const VOYAGE_SECONDS := 20.0
## It sails round a bend of this radius and angle.
const BEND_RADIUS := 55.0
const BEND_ANGLE := 0.6
## Where cargo counts, be it on deck, in a hand or in a pocket.
const DECK := AABB(Vector3(-2.0, -0.2, -4.0), Vector3(4.0, 3.0, 10.0))
const RANKS: Dictionary[int, String] = {
	0: "Landlubbers", 1000: "Beachcombers", 3000: "Old salts", 5500: "Masters of the wreck"
}

## Its children are all the loot.
@export var loot: Node3D

@onready var helm: InteractableNode = $Helm/InteractableNode
@onready var _berth := transform


func _physics_process(delta: float) -> void:
	($Board as Label3D).text = get_status()
	if not multiplayer.is_server() or helm.state == &"home":
		return
	helm.set_shared_value(&"cargo", _count_cargo())
	if helm.state == &"moored":
		if _add_to(&"tide", -delta) <= 0.0:
			helm.state = &"sailing"
	elif _add_to(&"voyage", delta) < VOYAGE_SECONDS:
		transform = _find_pose()
	else:
		helm.state = &"home"


## After a load, on the server.
func jump_to_its_place() -> void:
	InteractionSystem.teleport_ground(self, _find_pose())


## Where the player with this number stands on deck.
func get_place(number: int) -> Transform3D:
	return ($Places.get_child(number) as Node3D).global_transform


func get_status() -> String:
	var cargo: int = helm.get_shared_value(&"cargo")
	var tide := ceili(helm.get_shared_value(&"tide"))
	match helm.state:
		&"moored":
			return "$%d aboard\nThe tide turns in %d:%02d" % [cargo, tide / 60.0, tide % 60]
		&"sailing":
			return "$%d aboard\nHomeward bound" % cargo
	var earned := RANKS.keys().filter(func(least: int) -> bool: return cargo >= least)
	return "Score: $%d\n%s" % [cargo, RANKS[earned.max()]]


func _count_cargo() -> int:
	var sum := 0
	for item in loot.get_children():
		if item is Loot and DECK.has_point(to_local((item as Loot).global_position)):
			sum += (item as Loot).get_value()
	return sum


func _add_to(key: StringName, seconds: float) -> float:
	helm.set_shared_value(key, helm.get_shared_value(key) + seconds)
	return helm.get_shared_value(key)


func _find_pose() -> Transform3D:
	var seconds: float = helm.get_shared_value(&"voyage")
	var angle := BEND_ANGLE * smoothstep(0.0, VOYAGE_SECONDS, seconds)
	var way := Vector3(1.0 - cos(angle), 0.0, sin(angle)) * BEND_RADIUS
	var roll := 0.025 * sin(seconds * 1.3) * sin(PI * seconds / VOYAGE_SECONDS)
	return _berth * Transform3D(Basis.from_euler(Vector3(0.0, angle, roll)), way)


func _on_helm_state_changed(state: StringName) -> void:
	($Gate as Node3D).position.y = -0.5 if state == &"moored" else 0.4
