class_name ClimbingTour
extends VRRoute
## The climbing wall, hand over hand and onto its ledge.

const HOLDS: Array[String] = ["Hold2", "Hold3", "Hold4", "Hold5"]
## How far above the feet each pull ends.
const CHEST := 1.3
const LEDGE := 3.0


func play() -> void:
	await _go_on_to("Climb")
	var side := LEFT
	for hold in HOLDS:
		await _pull_up(side, _pose_at("Holds/" + hold))
		if hold == "Hold3":
			await _picture("climbing", Vector3(0.1, 2.25, -0.2))
			await _close_up("hold", side, Vector3(0.12, 0.25, 0.12))
			if _labs.size() > 1:
				await _picture_of_the_annex()
		side = _other(side)
	await _pull_up(side, _pose_at("Holds/Lip", Vector3.LEFT * 0.2))
	await _let_go()
	await _expect(
		"Letting go with the eyes above the ledge puts us on it",
		func(lab: VRLab) -> bool:
			var feet := _item("Wall", lab).to_local(_player(lab).global_position)
			return absf(feet.y - LEDGE) < 0.03 and feet.z < 0.8
	)


func _pull_up(side: TourHeadset.Hand, hold: Transform3D) -> void:
	var palm := hold.rotated_local(Vector3.BACK, PI / 2.0 if side == RIGHT else -PI / 2.0)
	palm = palm.rotated_local(Vector3.UP, -1.0 if side == RIGHT else 1.0)
	await _take(side, "Holds", palm)
	await _headset.set_grip(_other(side), false)
	var feet := hold.origin.y - CHEST
	var rise := feet - _headset.player.global_position.y
	await _headset.move(side, palm.translated(Vector3.DOWN * rise))
	await _expect(
		"Pulling lifts the feet to %.1f m" % feet,
		func(lab: VRLab) -> bool: return absf(_player(lab).global_position.y - feet) < 0.02
	)


# From the other machine, where the climber has a body.
func _picture_of_the_annex() -> void:
	var eye := _pose(Vector3(-1.7, 2.1, 8.0)).looking_at(_point(Vector3(3.0, 1.75, 2.75)))
	await _tour.picture_from("vr_annex", _labs[1], eye)


func _other(side: TourHeadset.Hand) -> TourHeadset.Hand:
	return RIGHT if side == LEFT else LEFT
