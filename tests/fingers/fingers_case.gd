extends "../vr_player/player_case.gd"
## The ready-made VR player, offline and as a client on a rough link, with items of plain shapes.

const Reading := preload("reading.gd")

const AUTHORED := {grip_selection = ManipulationProfile.GRIP_SELECTION_PREFER_AUTHORED}
const MAX_GAP := 0.005
const MAX_DEPTH := 0.003

var _readings := {}


func before_each():
	await super()
	if mode == "client":
		Stage.apply(stage.local.wire, {lag = 0.075, jitter = 0.03, loss = 0.05})
	for copy in copies(player):
		read(copy.left_hand)
		read(copy.right_hand)
	await frames(2)


func after_each():
	XRServer.world_scale = 1.0
	super()


## Also waits for a reliable packet that is lost twice.
func settle():
	await super()
	await seconds(0.05 if mode == "offline" else 0.3)


## The bones of a hand's model, or of a skeleton, as they were last drawn.
func read(of: Node) -> Reading:
	var skeleton = of if of is Skeleton3D else of.get_node("Model/Skeleton")
	if not _readings.has(skeleton):
		_readings[skeleton] = Reading.new(skeleton)
	return _readings[skeleton]


## "can", "ball", "box" or "rod".
func make_shape(kind: String, size := 1.0) -> Shape3D:
	var shapes = {
		can = [CylinderShape3D, {radius = 0.033 * size, height = 0.12 * size}],
		ball = [SphereShape3D, {radius = 0.05 * size}],
		box = [BoxShape3D, {size = Vector3.ONE * 0.2 * size}],
		rod = [CylinderShape3D, {radius = 0.005 * size, height = 0.6 * size}],
	}
	var shape = shapes[kind][0].new()
	Stage.apply(shape, shapes[kind][1])
	return shape


## Adds an item at [param place] in the palm of [param by], with a [GripPoint] at its origin if
## there are settings for one.
func add_item(shape: Shape3D, place: Transform3D, point = null, by := hand) -> Prop:
	var settings = with_profile(AUTHORED).merged({transform = by.get_grip_transform() * place})
	# At a small world scale it is inside the player's body.
	settings.merge({collision_layer = 2, collision_mask = 0})
	var item = stage.place(CRATE, stage.local.level, settings)
	configure(item.get_node("Shape"), {shape = shape})
	if point != null:
		stage.place(func(): return GripPoint.new(), item, point)
	await seconds(0.1)
	return item


func squeeze(amount := 1.0, tracker := right):
	tracker.set_input(&"grip", amount)
	await settle()


## From a point to the surface of a box, a sphere or a cylinder that is at [param place].
func distance_to(shape: Shape3D, place: Transform3D, point: Vector3) -> float:
	var own = point * place
	if shape is SphereShape3D:
		return own.length() - shape.radius
	var past = own.abs() - shape.size / 2.0 if shape is BoxShape3D else Vector3.ZERO
	if shape is CylinderShape3D:
		past = Vector3(
			Vector2(own.x, own.z).length() - shape.radius, absf(own.y) - shape.height / 2.0, -INF
		)
	return past.maxf(0.0).length() + minf(past[past.max_axis_index()], 0.0)


## Checks the five fingertips of a [param reading] against [param shape], at the item's origin.
func expect_touching(reading: Reading, item: Node3D, shape: Shape3D, what := "", size := 1.0):
	for finger in Reading.FINGERS:
		var to_centre = distance_to(shape, item.global_transform, reading.tip(finger))
		var tip_gap = (to_centre - reading.tip_radius(finger)) / size
		expect_less(tip_gap, MAX_GAP, "%s: the gap at the %s" % [what, finger])
		expect_more(tip_gap, -MAX_DEPTH, "%s: the gap at the %s" % [what, finger])
