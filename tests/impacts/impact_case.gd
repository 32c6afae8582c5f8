class_name ImpactCase
extends SpearCase
## A [SpearCase] with weightless 1 kg stones to fling at whatever is at the bull.

const STONE := 0.2


## A stone whose face is [param distance] from the bull.
func add_stone(settings := {}, distance := 0.5, source: Variant = CRATE) -> Prop:
	var at := BULL + Vector3.BACK * (distance + STONE / 2.0)
	var placement := {position = at, size = Vector3.ONE * STONE}
	return stage.place(source, stage.local.level, settings.merged(placement))


func add_impact(parent: Node, settings := {}) -> ImpactNode:
	return stage.place(func(): return ImpactNode.new(), parent, settings)


func add_destructible(parent: Node, settings := {}) -> DestructibleNode:
	return stage.place(func(): return DestructibleNode.new(), parent, settings)


## A source for a rigid body that has none of the addon's nodes.
func build_plain_body() -> Prop:
	var body: Prop = CRATE.instantiate()
	body.manipulation.free()
	return body


## Sends [param stone] at the bull from where it is, and waits until everyone has seen it arrive.
func fling(stone: Prop, speed: float) -> void:
	await frames(2)
	var body := server(stone)
	var distance: float = body.position.z - STONE / 2.0 - BULL.z
	body.linear_velocity = Vector3.FORWARD * speed
	await seconds(distance / speed + 2.0 * TICK)
	await settle()


## Stops [param stone] with its face [param distance] from the bull.
func put_back(stone: Prop, distance := 0.5) -> void:
	var body := server(stone)
	body.transform = Transform3D(Basis(), BULL + Vector3.BACK * (distance + STONE / 2.0))
	body.linear_velocity = Vector3.ZERO
	body.angular_velocity = Vector3.ZERO


## Checks that [param impacts], which watches [code]impacted[/code], saw one of that size.
func expect_one_impact(impacts: Recorder, impulse: float) -> void:
	if expect_eq(impacts.count, 1, "impacts"):
		var error := absf(impacts.last("impulse") / impulse - 1.0)
		expect_figure("error of %.2f N·s, %%" % impulse, 100.0 * error, 3.0)


func expect_health(destructible: DestructibleNode, health: float, tolerance := 0.001) -> void:
	for copy: DestructibleNode in copies(destructible):
		expect_near(copy.health, health, tolerance, "health of %s" % copy.get_path())


## Checks that no machine's level has a node at [param path].
func expect_gone(path: NodePath) -> void:
	for machine in stage.get_audience():
		expect(not machine.level.has_node(path), "%s to be gone on peer %d" % [path, machine.id])
