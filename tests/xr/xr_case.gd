extends GripCase
## A player with two controllers, which a test moves and squeezes through [XRServer].
##
## [member left] and [member right] are the hands, and [member headset] has their trackers. Only the
## player's own machine follows those.

const Controller := preload("controller.gd")
const Headset := preload("headset.gd")

const LEFT_REST := Vector3(-0.4, 1.2, -0.6)
const RIGHT_REST := Vector3(0.4, 1.2, -0.6)
const SMALL := Vector3.ONE * 0.1

var headset := Headset.new()
var origin: XROrigin3D
## The right hand's trackers, its input node, and its [signal InteractorNode.action_completed].
var controller: Controller
var input: InteractionXRInput
var answers: Recorder
## The server's [signal ManipulationNode.grip_ended] of the latest [method add_ball].
var endings: Recorder


func before_each() -> void:
	await super()
	configure(hand, {active = false})
	headset.plug_in()
	controller = headset.right
	headset.left.move(LEFT_REST)
	headset.right.move(RIGHT_REST)
	origin = stage.place(func(): return XROrigin3D.new(), pawn)
	left = _place_controller(headset.left, InteractionSystem.HAND_LEFT)
	right = _place_controller(headset.right, InteractionSystem.HAND_RIGHT)
	input = right.get_child(0)
	answers = watch(right.action_completed)
	await frames(2)


func after_each() -> void:
	super()
	headset.unplug()


func add_ball(at := RIGHT_REST, profile := {}, settings := {}) -> Prop:
	var ball := await add_item(at, profile, settings.merged({size = SMALL}))
	endings = watch(server(ball).manipulation.grip_ended)
	return ball


## Adds a ball at the right hand, and squeezes it.
func hold_ball(profile := {}, settings := {}) -> Prop:
	var ball := await add_ball(right.global_position, profile, settings)
	await squeeze()
	expect_held(ball, right)
	answers.calls.clear()
	return ball


func squeeze(value := 1.0, which := controller) -> void:
	which.grip(value)
	await settle()


func pull_trigger(value := 1.0, which := controller) -> void:
	which.trigger(value)
	await settle()


## Moves the right controller at a steady [param velocity] in the play area, and returns in the
## frame of its last step.
func swing(velocity: Vector3, duration := 0.2) -> void:
	for frame in roundi(duration / TICK):
		await frames()
		controller.move(controller.pose.origin + velocity * TICK)


## Checks the actions that the right hand has asked for since the last check.
func expect_requests(actions: Array) -> void:
	expect_eq(answers.all("action"), actions, "requests")
	answers.calls.clear()


func _place_controller(source: Controller, side: int) -> InteractorNode:
	var node: XRController3D = stage.place(func(): return XRController3D.new(), origin)
	node.tracker = source.tracker.name
	var settings := {hand = side, search_mode = InteractorNode.SEARCH_NEAR}
	var its_hand: InteractorNode = stage.place(func(): return InteractorNode.new(), node, settings)
	stage.place(func(): return InteractionXRInput.new(), its_hand)
	return its_hand
