extends "recipe_case.gd"

var vase: RigidBody3D


func before_each():
	await super()
	vase = await build(0, Vector3.UP * 0.2)
	await add_desktop_player()
	await use_at(vase.global_position)
	await look_at_point(Vector3(0, 1.6, -2))
	expect_held(vase)


func test_it_survives_a_drop():
	await tap(key(KEY_E))
	await seconds(0.8)
	expect_less(vase.global_position.y, 0.4, "its height")
	expect_eq(part("DestructibleNode").health, 12.0, "its health")


func test_it_bursts_on_a_wall_for_everyone():
	var holders = copies(vase.get_parent())
	var destroyed = watch(part("DestructibleNode").destroyed)
	place_box(StaticBody3D, Vector3(0, 1.5, -2), Vector3(3, 3, 0.5))
	await tap(key(KEY_F))
	await until(func(): return destroyed.count == 1)
	await settle()
	for holder in holders:
		expect(not holder.has_node("Vase"), "the vase to be gone")
		var effects = holder.find_children("*", "CPUParticles3D", false, false)
		expect(effects.size() == 1 and effects[0].emitting, "shards on every machine")
