class_name DockCase
extends MountCase
## A [MountCase] with docks and parts that fit them.

const RACK := preload("res://docks/rack.tscn")
const PART_GROUP := &"interaction_part"
## Within the default capture radius of a dock, and well outside it.
const NEAR := Vector3(0.08, 0, 0)
const AWAY := Vector3(0.6, 0, 0)
## The default snap time.
const SEATING_TIME := 0.1


func add_dock(settings := {}, parent: Node = base) -> Dock:
	return stage.place(func(): return Dock.new(), parent, settings)


## A weightless 10 cm crate in the group that docks ask for.
func add_part(at: Vector3, settings := {}) -> Prop:
	var build := func():
		var part := CRATE.instantiate()
		part.add_to_group(PART_GROUP)
		return part
	var part: Prop = await add(build, at, settings.merged({size = Vector3.ONE * 0.1}))
	await seconds(SEATING_TIME)
	return part


## A dock that was authored with an occupant, which has weight and lies a metre off.
func add_rack(settings := {}, parent: Node = base) -> Rack:
	var rack := stage.place(RACK, parent, settings)
	await settle()
	await seconds(SEATING_TIME)
	return rack


## Takes [param item] with a new near hand, which is at its origin, and returns that hand.
func take(item: Node3D) -> InteractorNode:
	var palm := await add_near_hand(pawn.transform.inverse() * in_level(item).origin)
	expect_answer(await grab(item, palm), ACCEPTED)
	return palm


## Lets go at a place, and waits until a dock there has had the time to seat the item.
func put_down(at: Vector3, by: InteractorNode) -> void:
	await move_hand(at, by)
	expect_answer(await drop(by), ACCEPTED)
	await seconds(SEATING_TIME)


func expect_docked(part: Prop, dock: Dock) -> void:
	expect_everywhere(dock, &"get_occupant", part)
	expect_everywhere(part.manipulation, &"is_attached", true)
	await expect_riding(part, dock)


func expect_vacant(dock: Dock) -> void:
	expect_everywhere(dock, &"get_occupant", null)
