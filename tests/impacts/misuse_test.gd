extends ImpactCase
## A wrong scene, number or call gets one clear error and changes nothing.

const IMPACT_NUMBERS: Array[String] = [
	"hit_sound_minimum_impulse",
	"hit_sound_cooldown",
	"damage_per_impulse",
	"minimum_damage_impulse",
]
const DESTRUCTIBLE_NUMBERS: Array[String] = [
	"health", "damage_per_impulse", "minimum_impact_damage"
]


func variants():
	return [{mode = "offline"}]


func test_an_impact_node_needs_a_rigid_body():
	expect_error("RigidBody3D", add_impact(add_board()).get_path())
	await seconds(0.5)


func test_a_destructible_needs_a_node_3d():
	expect_error(
		"Node3D", add_destructible(stage.place(func(): return Node.new(), base)).get_path()
	)
	await seconds(0.5)


func test_a_destructible_needs_a_collider():
	expect_error("collider", add_destructible(base).get_path())
	await seconds(0.5)


func test_numbers_must_be_finite():
	var stone = add_stone()
	var numbers = {add_impact(stone): IMPACT_NUMBERS, add_destructible(stone): DESTRUCTIBLE_NUMBERS}
	for node in numbers:
		for property in numbers[node]:
			var before = node.get(property)
			for bad in [NAN, INF, -INF]:
				expect_error(property, "finite", node.get_path())
				node.set(property, bad)
			expect_eq(node.get(property), before, property)


func test_damage_must_be_finite_and_not_negative():
	var destructible = add_destructible(add_board())
	await settle()
	for arguments in [[NAN, BULL], [INF, BULL], [-1.0, BULL], [60.0, Vector3.INF]]:
		expect_error("apply_impact_damage", destructible.get_path())
		destructible.callv("apply_impact_damage", arguments)
	await settle()
	expect_health(destructible, 50.0)


func test_a_client_cannot_call_the_servers_methods():
	var stone = add_stone()
	var nodes = [add_impact(stone), add_destructible(stone)]
	var seen = nodes.map(stage.copy.bind(await join_late()))
	for call in [seen[0].get_instigator, seen[1].apply_impact_damage.bind(60.0, BULL)]:
		expect_error(call.get_method(), "server", call.get_object().get_path())
		expect(not call.call(), "%s to give nothing" % call.get_method())
	expect_error("health", "server", seen[1].get_path())
	seen[1].health = 1.0
	await settle()
	expect_health(nodes[1], 50.0)
