extends KitCase
## A near hand reaches into a backpack or a pouch.

const SHOULDER := Vector3(0.2, 1.55, 0.2)
const FRONT := Vector3(0.2, 1.2, -0.5)

var near: InteractorNode
var backpack: InteractionInventory


func before_each() -> void:
	await super()
	backpack = place_node(InteractionInventory, pawn, {position = SHOULDER, capture_radius = 0.2})
	near = await add_near_hand(FRONT)


func test_letting_go_inside_stows_and_grabbing_there_draws_the_last() -> void:
	var items := []
	for index in 2:
		items.append(await add_crate(FRONT, {size = Vector3.ONE * 0.1}))
		await grab(items[index], near)
		await lead(near, [SHOULDER])
		near.request_throw()
		await frames()
		expect(not items[index].visible, "it to go at once")
		await settle()
		expect_stowed(items[index], index, backpack)
		await lead(near, [FRONT])
	await lead(near, [SHOULDER])
	expect_eq(near.get_focused_target(), items[1], "focus")
	expect(near.can_grab(items[1]) and not near.can_grab(items[0]), "only the last on offer")
	expect("can be taken" in near.explain(null), near.explain(null))
	near.request_grab()
	await frames()
	expect(items[1].visible, "it to come at once")
	await settle()
	expect_held(items[1], near)
	expect_eq(backpack.get_item(1), null, "its slot")


func test_a_script_may_name_any_item_in_it_as_explain_says() -> void:
	var items := await add_items(2, backpack)
	await lead(near, [SHOULDER])
	expect("can be taken" in near.explain(items[0]), near.explain(items[0]))
	expect_answer(await ask(near.request_grab_target.bind(items[0])), ACCEPTED)


func test_it_works_while_running_and_turning() -> void:
	var item: Prop = (await add_items(1, backpack))[0]
	near.position = SHOULDER
	var answers := watch(near.action_completed)
	for frame in 240:
		pawn.rotate_y(0.03)
		pawn.position += -pawn.basis.z * 6.0 * TICK
		if frame % 10 == 5:
			(near.request_grab if frame % 20 == 5 else near.request_release).call()
		await frames()
	await settle()
	expect_eq(answers.all("reason").count(ACCEPTED), 24, "accepted of %s" % [answers.all("reason")])
	expect_stowed(item, 0, backpack)


func test_what_it_does_not_take_is_dropped() -> void:
	server(backpack).required_tags = ["Ammo"]
	var crate := await add_crate(FRONT, {size = Vector3.ONE * 0.1})
	await grab(crate, near)
	await lead(near, [SHOULDER])
	expect_answer(await drop(near), ACCEPTED)
	expect_free(crate)
	expect_out(crate)


func test_a_pouch_in_the_level_serves_anyone_and_a_worn_one_only_its_pawn() -> void:
	var pouch := place_node(InteractionInventory, null, {position = FRONT, capture_radius = 0.2})
	await frames(2)
	var shared: Prop = (await add_items(1, pouch))[0]
	expect_answer(await ask(near.request_grab), ACCEPTED)
	expect_held(shared, near)
	await drop(near)
	var rival := await add_rival()
	var at := rival.find_pawn().to_local(FRONT + Vector3.RIGHT * 0.7)
	var worn := place_node(InteractionInventory, rival.find_pawn(), {position = at})
	configure(worn, {capture_radius = 0.3})
	await frames(2)
	var theirs: Prop = (await add_items(1, worn))[0]
	await lead(near, [FRONT + Vector3.RIGHT * 0.7])
	expect_eq(near.get_focused_target(), null, "focus")
	expect_answer(await grab(theirs, near), InteractionSystem.REJECT_CLAIMED)


func test_a_ray_and_a_hand_out_of_reach_get_nothing() -> void:
	var item: Prop = (await add_items(1, backpack))[0]
	configure(backpack, {position = EYES})
	await settle()
	expect_answer(await grab(item), InteractionSystem.REJECT_CLAIMED)
	# Only this peer's copy is that wide, as on a modified client.
	backpack.capture_radius = 2.0 if mode == "client" else 0.2
	await lead(near, [FRONT + Vector3.FORWARD * 0.4])
	expect_answer(await grab(item, near), InteractionSystem.REJECT_CLAIMED)
	expect_stowed(item, 0, backpack)
