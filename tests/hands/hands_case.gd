extends "res://vr_player/player_case.gd"
## The ready-made VR player at a table on mesh ground, offline and as a client on a rough link.

const ALIGNED := {
	grip_selection = ManipulationProfile.GRIP_SELECTION_AUTHORED,
	alignment = ManipulationProfile.ALIGNMENT_ALIGN,
}
## Above the table, in reach of both hands.
const AT := Vector3(0, 1.2, -0.5)

var table: Prop


func before_each():
	await super()
	if mode == "client":
		roughen(stage.local.wire)
	place_mesh_ground()
	table = place_box(StaticBody3D, Vector3(0, 0.75, -0.8), Vector3(1.6, 0.06, 0.8))
	await frames(4)


## Also waits for a reliable packet that is lost twice.
func settle():
	await super()
	if mode != "offline":
		await seconds(0.3)


func hand_of(tracker) -> InteractorNode:
	return player.left_hand if tracker == left else player.right_hand


func palm_of(tracker) -> Transform3D:
	return hand_of(tracker).get_grip_transform()


## Puts a controller's palm at a [Vector3] or a [Transform3D] of the world.
func put(tracker, place):
	var wanted = place if place is Transform3D else Transform3D(palm_of(tracker).basis, place)
	var own = player.origin.global_transform.affine_inverse() * wanted
	move(tracker, own.origin, own.basis.get_euler())


func glide(tracker, place, duration := 0.15):
	var from = palm_of(tracker)
	var to = place if place is Transform3D else Transform3D(from.basis, place)
	var count = roundi(duration / get_process_delta_time())
	for step in count:
		put(tracker, from.interpolate_with(to, (step + 1.0) / count))
		await frames()


## Brings a hand to [param place], and squeezes its grip there.
func squeeze_at(tracker, place):
	await glide(tracker, place, 0.1)
	await frames(3)
	tracker.set_input(&"grip", 1.0)
	await settle()


func open(tracker):
	tracker.set_input(&"grip", 0.0)
	await settle()


## A weightless item with a grip point for each of the [param points], which are its settings.
func place_item(at: Vector3, size: Vector3, profile: Dictionary, points := []) -> Prop:
	var item := place_box(RigidBody3D, at, size, profile)
	configure(item, {gravity_scale = 0.0})
	for point in points:
		place_node(GripPoint, item, point)
	return item


func angle_between(a: Basis, b: Basis) -> float:
	return a.get_rotation_quaternion().angle_to(b.get_rotation_quaternion())
