extends FurnishedCase
## The ready-made VR player on the stage, in place of the desktop pawn, with trackers to move it.

const PLAYER := preload("res://addons/interaction_system/scenes/vr_player.tscn")
const HEAD := Vector3(0, 1.6, 0)
const LEFT := Vector3(-0.3, 1.2, -0.5)
const RIGHT := Vector3(0.3, 1.2, -0.5)
## A thumbstick that is pushed away from the player.
const FORWARD := Vector2(0, 1)

var player: InteractionVRPlayer
var headset: XRPositionalTracker
var left: XRControllerTracker
var right: XRControllerTracker


func before_each():
	await super()
	configure(pawn, {position = Vector3(20, 0, 20)})
	# Physics hears of that a tick later.
	await frames(2)
	prepare_trackers()
	await add_vr_player()


func after_each():
	super()
	remove_trackers()


## Override to start with none.
func add_vr_player():
	player = stage.place(PLAYER, stage.local.level)
	var controller = stage.local.id
	stage.call_on(player, func(copy): copy.set_multiplayer_authority(controller))
	# The interval is in real time, which a test outruns.
	configure(player.get_node("MultiplayerSynchronizer"), {replication_interval = 0.0})
	hand = player.right_hand
	await seconds(0.05 if mode == "offline" else 0.25)


## Override to start with none.
func prepare_trackers():
	add_trackers()


func add_trackers():
	headset = _add_tracker(XRPositionalTracker.new(), &"head", HEAD)
	left = _add_tracker(XRControllerTracker.new(), &"left_hand", LEFT)
	right = _add_tracker(XRControllerTracker.new(), &"right_hand", RIGHT)


func remove_trackers():
	for tracker in [headset, left, right]:
		if tracker and XRServer.get_tracker(tracker.name) == tracker:
			XRServer.remove_tracker(tracker)


## Puts a tracker at [param at] in the play area, turned by Euler [param angles].
func move(tracker, at, angles = Vector3.ZERO, pose = &"default"):
	var where = Transform3D(Basis.from_euler(angles), at)
	tracker.set_pose(pose, where, Vector3.ZERO, Vector3.ZERO, XRPose.XR_TRACKING_CONFIDENCE_HIGH)


## Walks the head to [param to] in the play area.
func walk(to, duration = 0.3):
	var from = headset.get_pose(&"default").transform.origin
	await during(duration, func(time): move(headset, from.lerp(to, time / duration)))
	move(headset, to)
	await frames(3)


func tilt(tracker, direction):
	tracker.set_input(&"primary", direction)
	await frames(3)


## Pushes a thumbstick and lets it go.
func flick(tracker, direction):
	await tilt(tracker, direction)
	await tilt(tracker, Vector2.ZERO)


## Adds a small item in the right palm, and squeezes the grip on it.
func take_item(profile = {}, settings = {}):
	var all = with_profile(profile).merged(settings).merged({size = Vector3.ONE * 0.1})
	var item = await add_crate(hand.global_position, all)
	right.set_input(&"grip", 1.0)
	await settle()
	expect_held(item)
	return item


func _add_tracker(tracker, tracker_name, at):
	tracker.name = tracker_name
	if tracker_name == &"head":
		tracker.type = XRServer.TRACKER_HEAD
	else:
		var is_left = tracker_name == &"left_hand"
		tracker.hand = tracker.TRACKER_HAND_LEFT if is_left else tracker.TRACKER_HAND_RIGHT
	move(tracker, at)
	XRServer.add_tracker(tracker)
	return tracker
