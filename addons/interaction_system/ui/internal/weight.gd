extends RefCounted
# Whether hands can lift an item, and what to tell a player if not. Not part of the public API.

const Parts := preload("parts.gd")

const _GRAVITY := "physics/3d/default_gravity"


# By the rule of the server, which goes by the project's gravity too.
static func is_too_heavy(item: ManipulationNode, hands: int) -> bool:
	var body := item.get_parent() as RigidBody3D
	if not body or not Parts.is_held_by_force(item):
		return false
	var gravity: float = ProjectSettings.get_setting_with_override(_GRAVITY)
	var weight := body.mass * absf(gravity * body.gravity_scale)
	return weight >= item.profile.maximum_force * hands and Parts.is_portable(item)


# Untranslated. Empty if the item can be lifted, counting `hand` as on it, or is not for lifting.
static func describe(item: ManipulationNode, hand: InteractorNode) -> String:
	if not item or not Parts.is_held_by_force(item):
		return ""
	var holders := item.get_hands()
	var hands := holders.size() + (0 if hand in holders else 1)
	var is_cart := item.profile.rotation_mode == ManipulationProfile.ROTATION_UPRIGHT
	if is_cart or not is_too_heavy(item, hands):
		return ""
	var own_hands := mini(_count_hands(hand), item.profile.maximum_hands)
	if hands == 1 and not is_too_heavy(item, own_hands):
		return "Too heavy for one hand"
	if item.profile.sharing == ManipulationProfile.SHARING_SHARED:
		var is_spring := item.profile.movement == ManipulationProfile.MOVEMENT_SPRING
		if not is_too_heavy(item, item.profile.maximum_carriers * own_hands if is_spring else 2):
			return "Too heavy: needs more hands"
	return "Too heavy to lift"


static func _count_hands(hand: InteractorNode) -> int:
	var pawn := hand.find_pawn()
	var count := 0
	if pawn:
		for other: InteractorNode in pawn.find_children("*", "InteractorNode", true, false):
			count += int(other.active)
	return maxi(count, 1)
