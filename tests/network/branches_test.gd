extends TestCase
## A server and a client in two branches of one tree, joined by ENet on the loopback interface.

const LOOPBACK := "127.0.0.1"

var host: SubViewport
var guest: SubViewport


func before_each():
	host = _add_branch("Host")
	guest = _add_branch("Guest")


func after_each():
	for branch in [host, guest]:
		var path = branch.get_path()
		branch.multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
		branch.free()
		get_tree().set_multiplayer(null, path)


func test_a_branch_may_get_its_api_some_ticks_after_its_level():
	await frames(5)
	await _connect_branches()
	host.get_node("Door").interactable.state = &"open"
	await seconds(0.2)
	var hand = guest.get_node("Pawn").hand
	var answers = watch(hand.action_completed)
	hand.request_grab()
	await seconds(0.3)
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_NONE], "answers")
	for branch in [host, guest]:
		expect_eq(branch.get_node("Pawn").hand.get_held_target(), branch.get_node("Crate"))
		expect_eq(branch.get_node("Door").interactable.state, &"open")


func test_kicking_a_player_while_there_is_news_logs_no_error():
	await _connect_branches()
	host.get_node("Crate").linear_velocity = Vector3.RIGHT
	await seconds(0.2)
	await get_tree().physics_frame
	host.multiplayer.multiplayer_peer.disconnect_peer(guest.multiplayer.get_unique_id())
	host.get_node("Door").interactable.state = &"open"
	await seconds(0.3)
	expect_eq(host.multiplayer.get_peers(), [], "peers")


func _add_branch(title):
	var branch = SubViewport.new()
	branch.name = title
	branch.own_world_3d = true
	var places = {
		StageCase.PAWN: Vector3.ZERO,
		StageCase.CRATE: StageCase.AHEAD,
		StageCase.DOOR: StageCase.ASIDE,
	}
	for scene in places:
		var node = scene.instantiate()
		node.position = places[scene]
		branch.add_child(node)
	add_child(branch)
	return branch


func _connect_branches():
	var listener = ENetMultiplayerPeer.new()
	listener.set_bind_ip(LOOPBACK)
	listener.create_server(0)
	var caller = ENetMultiplayerPeer.new()
	caller.set_bind_ip(LOOPBACK)
	caller.create_client(LOOPBACK, listener.host.get_local_port())
	for branch in [host, guest]:
		get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
		branch.multiplayer.multiplayer_peer = listener if branch == host else caller
		branch.get_node("Pawn").player = caller.get_unique_id()
	await until(func(): return not host.multiplayer.get_peers().is_empty())
