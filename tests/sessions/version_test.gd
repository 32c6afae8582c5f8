extends SessionCase
## Peers with different protocol versions do not play together, and say why, once.

const OtherVersion := preload("res://sessions/other_version.gd")
const OUR_VERSION := 7

var stranger: Machine
var its_hub: OtherVersion


func variants():
	return [{mode = "offline"}]


func before_each():
	await super()
	stranger = Machine.create_under(stage)
	its_hub = OtherVersion.new()
	stranger.root.add_child(its_hub)
	expect_error("version %d" % OtherVersion.VERSION, "version %d" % OUR_VERSION)


func after_each():
	stranger.shut_down()
	super()


func test_a_server_tells_such_a_client_its_version_and_nothing_else():
	var crate = await add_crate()
	stage.host()
	stranger.plug_in(stage.link.connect_client(Wire.new()))
	await until(stranger.is_online)
	for hello in 3:
		its_hub.reliable.rpc_id(1, PackedByteArray([OtherVersion.VERSION, 0]))
		await settle()
	await expect_playable(crate)
	expect_eq(its_hub.heard, [PackedByteArray([OUR_VERSION])], "packets")


func test_a_client_of_such_a_server_has_its_requests_refused():
	var crate = await add_crate()
	stranger.plug_in(stage.link.server)
	await reconnect()
	await seconds(2.5)
	expect_eq(its_hub.heard[0][0], OUR_VERSION, "the version sent")
	expect(await grab(crate) not in [ACCEPTED, NO_ANSWER], "a refusal")
	pawn.aim_at(ASIDE)
	await settle()
	expect_near(crate.position, AHEAD)
