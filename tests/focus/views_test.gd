extends UseCase
## The scene that a hand instances for each target that it tracks.


class View:
	extends Node3D

	var interactor: Node
	var target: Node
	var known_on_entering := []

	func _enter_tree():
		known_on_entering = [interactor, target]


func before_each():
	await super()
	configure(hand, {nearby_radius = 2.5, view_scene = _pack(View.new())})


func test_a_view_is_made_only_where_the_hand_is_controlled():
	var switch = await add_switch([], {}, ASIDE)
	var view = hand.get_view(switch)
	expect_eq([view.known_on_entering, view.visible], [[hand, switch], true])
	for copy in copies(switch):
		expect_eq(copy.interactable.get_children(), [view] if copy == switch else [])


func test_an_item_has_its_view_under_itself():
	var crate = await add_crate(ASIDE)
	expect_eq(hand.get_view(crate).get_parent(), crate)


func test_a_targets_scene_replaces_the_hands_and_may_be_any_node():
	var switch = await add_switch([], {view_scene = _pack(Timer.new())}, ASIDE)
	expect(hand.get_view(switch) is Timer, "the target's own view")
	expect_eq(switch.interactable.get_child_count(), 1, "views")


func test_a_view_lasts_as_long_as_its_target_is_tracked():
	var switch = await add_switch([], {}, ASIDE)
	var view = hand.get_view(switch)
	pawn.aim_at(ASIDE)
	await use(switch)
	expect_eq(hand.get_view(switch), view)
	pawn.position.x = 4.0
	await settle()
	expect_eq([hand.get_view(switch), is_instance_valid(view)], [null, false])


func test_a_view_is_hidden_while_its_target_is_not_visible():
	var switch = await add_switch([], {visible_conditions = conditions(Unjammed.new())}, ASIDE)
	var view = hand.get_view(switch)
	for jammed in [true, false]:
		jam(switch, jammed)
		await settle()
		expect_eq([hand.get_view(switch), view.visible], [view, not jammed])


func test_the_focus_and_the_used_target_have_a_view_with_no_radius():
	configure(hand, {nearby_radius = 0.0})
	var switch = await add_switch([{ability = Task.new()}])
	var view = hand.get_view(switch)
	await use(switch)
	pawn.position.z = 6.0
	await settle()
	expect_eq([hand.get_view(switch), view.visible], [view, true])
	hand.cancel_use()
	await settle()
	expect_eq(switch.interactable.get_children(), [])


func test_two_players_on_one_machine_each_have_their_own():
	var other = await add_player(stage.local)
	configure(other, {view_scene = hand.view_scene})
	var switch = await add_switch()
	expect_eq([hand.get_view(switch).interactor, other.get_view(switch).interactor], [hand, other])
	for copy in copies(pawn):
		copy.free()
	await settle()
	expect_eq(switch.interactable.get_children(), [other.get_view(switch)])


func test_turning_the_hand_off_removes_its_views():
	var switch = await add_switch([], {}, ASIDE)
	hand.active = false
	await settle()
	expect_eq(switch.interactable.get_children(), [])


func test_a_view_or_its_target_may_be_freed():
	var switch = await add_switch()
	hand.get_view(switch).free()
	expect_eq(hand.get_view(switch), null)
	expect_answer(await use(switch), ACCEPTED)
	server(switch).free()
	await settle()
	expect_eq(hand.get_nearby_targets(), [])


func _pack(root):
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
