@tool
extends RefCounted
# What "Make grabbable" can make of a node, and the mass and profile of each.

enum Kind { PROP, TOOL, HEAVY, DOOR, DRAWER, PLAIN }

const TITLES: Dictionary[Kind, String] = {
	Kind.PROP: "A prop",
	Kind.TOOL: "A tool",
	Kind.HEAVY: "Something heavy",
	Kind.DOOR: "A door",
	Kind.DRAWER: "A drawer",
	Kind.PLAIN: "Something else",
}
const DESCRIPTIONS: Dictionary[Kind, String] = {
	Kind.PROP: "Carried and thrown. Walls stop it while it is held.",
	Kind.TOOL: "Snaps into the hand at a grip point, with its -Z ahead. A click uses it.",
	Kind.HEAVY: "One hand drags it, and two lift it. Players can carry it together.",
	Kind.DOOR: "Swings on one upright edge.",
	Kind.DRAWER: "Slides along its longer level side.",
	Kind.PLAIN: "No profile: it follows the hand exactly, also through walls.",
}

const _STOCK: Dictionary[Kind, ManipulationProfile] = {
	Kind.HEAVY: preload("../../profiles/heavy_object.tres"),
	Kind.DOOR: preload("../../profiles/door.tres"),
	Kind.DRAWER: preload("../../profiles/drawer.tres"),
}
# Kilograms for each cubic metre of the box around it, the least mass, and the most. At the default
# 400 N, a hand throws 10 kg at full speed, one hand lifts 40 kg, and two lift 80.
const _MASSES: Dictionary[Kind, Vector3] = {
	Kind.PROP: Vector3(60.0, 0.2, 10.0),
	Kind.TOOL: Vector3(500.0, 0.2, 4.0),
	Kind.HEAVY: Vector3(150.0, 50.0, 70.0),
	Kind.DOOR: Vector3(250.0, 2.0, 40.0),
	Kind.DRAWER: Vector3(100.0, 1.0, 10.0),
}


static func is_handle(kind: Kind) -> bool:
	return kind == Kind.DOOR or kind == Kind.DRAWER


static func estimate_mass(kind: Kind, bounds: AABB) -> float:
	var rule := _MASSES[kind]
	return snappedf(clampf(rule.x * bounds.get_volume(), rule.y, rule.z), 0.1)


# The item's own, so that editing it changes no other item and an update of the addon keeps it.
static func make_profile(kind: Kind) -> ManipulationProfile:
	if kind in _STOCK:
		return _STOCK[kind].duplicate()
	var profile := ManipulationProfile.new()
	if kind == Kind.TOOL:
		profile.grip_selection = ManipulationProfile.GRIP_SELECTION_AUTHORED
		profile.alignment = ManipulationProfile.ALIGNMENT_ALIGN
		profile.maximum_hands = 1
	else:
		profile.movement = ManipulationProfile.MOVEMENT_PHYSICS
	return profile
