class_name GripPointCase
extends GripCase
## A [GripCase] with a bar that aligns, which shows the grip point that a hand has chosen.

const UNAVAILABLE := InteractionSystem.REJECT_UNAVAILABLE

var bar: Prop


func before_each() -> void:
	await super()
	await add_hands()


## Mounts the bar. Give it its points before waiting.
func place_bar(selection := ManipulationProfile.GRIP_SELECTION_AUTHORED, profile := {}) -> void:
	var aligned := {grip_selection = selection, alignment = ManipulationProfile.ALIGNMENT_ALIGN}
	bar = place_item(MIDDLE, profile.merged(aligned), {size = BAR, freeze = true})


## Adds a point [param x] metres along the bar. The palms are at -0.2 and 0.2.
func place_point(x: float, settings := {}, parent: Node = bar) -> GripPoint:
	var along := Vector3(x / bar.global_basis.get_scale().x, 0, 0)
	return stage.place(func(): return GripPoint.new(), parent, settings.merged({position = along}))


## Takes the bar, and checks that every machine then has [param point] in the palm.
func expect_taken_by(point: GripPoint, by := left) -> void:
	await settle()
	expect_answer(await grab(bar, by), ACCEPTED)
	expect_in_palm(point, by)


func expect_in_palm(point: GripPoint, of := left) -> void:
	for machine in stage.get_audience():
		var anchor: Transform3D = stage.copy(point, machine).resolve_anchor()
		var palm: Transform3D = stage.copy(of, machine).get_grip_transform()
		var goal := palm.translated_local(of.grab_offset)
		expect_near(anchor.orthonormalized(), goal, 0.002, "anchor on peer %d" % machine.id)


func expect_refused(by := left) -> void:
	await settle()
	expect_answer(await grab(bar, by), UNAVAILABLE)
