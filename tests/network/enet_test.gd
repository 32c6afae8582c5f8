extends TestCase
## A server and two clients as real processes, with nothing simulated.

const PARTICIPANT := "res://network/enet/participant.tscn"


func _init():
	stall_limit = 180.0


func test_one_client_wins_the_crate_and_all_agree_where_it_lands():
	var server = GodotProcess.new(PARTICIPANT)
	var port = int(server.read().get("port", 0))
	if not expect(port > 0, "the server to start"):
		return
	var processes = [server]
	for client in 2:
		processes.append(GodotProcess.new(PARTICIPANT, [str(port)]))
	var reports = processes.map(func(process): return process.read())
	if not expect({} not in reports, "a report from each process, not %s" % [reports]):
		return

	var answers = [reports[1].answers, reports[2].answers].map(
		func(all): return PackedInt32Array(all)
	)
	var winner = PackedInt32Array([InteractionSystem.REJECT_NONE, InteractionSystem.REJECT_NONE])
	var loser = PackedInt32Array([InteractionSystem.REJECT_CLAIMED])
	expect(winner in answers and loser in answers, "one winner and one loser, not %s" % [answers])
	var rest = str_to_var(reports[0].rest)
	expect_less(rest.origin.z, -1.0, "z of the resting place")
	for report in reports:
		expect_eq(report.errors, [], "errors")
		expect_eq(report.engine, ProjectSettings.get_setting("physics/3d/physics_engine"), "engine")
		expect_more(report.highest_held, 1.4, "height while carried")
		expect_eq(int(report.hands), 0, "hands")
		expect_near(str_to_var(report.rest), rest, 0.002, "resting place")
