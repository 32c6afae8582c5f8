extends RefCounted
# Which of a pawn's hands hold something to climb. Not part of the public API.
#
# No signal says that a hand has asked for a grip, so each is asked.

const Extent := preload("extent.gd")
const Parts := preload("../../ui/internal/parts.gd")
const WorldScale := preload("../../input/internal/world_scale.gd")

# Frames between two searches for hands: with none, and with some.
const _SEARCH_FRAMES := Vector2i(10, 120)
# A loaded game may give a hand a wall that is nowhere near it.
const _FARTHEST_HOLD := 0.5

# Oldest first. One that is no longer on stays until the climb has seen that.
var holds: Array[Hold] = []

var _root: Node
var _hands: Array[Node] = []
# For each hand, the id of what it has asked for, or 0.
var _requested := PackedInt64Array()
var _frames_left := 0


class Hold:
	extends RefCounted

	# Either may have been freed.
	var hand: InteractorNode
	var wall: Node3D
	# Where the palm is on the wall, in that node's frame.
	var anchor: Vector3
	var is_on := true
	# The player has let go, and nothing else has ended the grip.
	var is_let_go := false

	func is_there() -> bool:
		if not (is_instance_valid(hand) and is_instance_valid(wall)):
			return false
		return hand.is_inside_tree() and wall.is_inside_tree()

	func get_palm() -> Vector3:
		return hand.get_grip_transform().origin

	func anchor_at_palm() -> void:
		anchor = wall.to_local(get_palm())

	func cancel() -> void:
		is_on = false
		if is_there() and hand.is_locally_controlled() and hand.get_requested_target() == wall:
			hand.cancel_grip()


func _init(root: Node) -> void:
	_root = root


# Returns whether there are any holds.
func look() -> bool:
	_frames_left -= 1
	if _frames_left < 0:
		_find_hands()
	for index in _hands.size():
		if is_instance_valid(_hands[index]):
			var target := (_hands[index] as InteractorNode).get_requested_target()
			var id := target.get_instance_id() if target else 0
			if id != _requested[index]:
				_requested[index] = id
				_on_request_changed(_hands[index], target)
	return not holds.is_empty()


# A hand that is given up counts again once it has taken hold anew.
func give_up() -> Array[Hold]:
	var given_up := holds
	holds = []
	return given_up


func _find_hands() -> void:
	var found := _root.find_children("*", "InteractorNode", true, false)
	_frames_left = _SEARCH_FRAMES.x if found.is_empty() else _SEARCH_FRAMES.y
	var requested := PackedInt64Array()
	for hand in found:
		requested.append(_requested[_hands.find(hand)] if hand in _hands else 0)
	_hands = found
	_requested = requested


func _on_request_changed(hand: InteractorNode, target: Node3D) -> void:
	for hold in holds:
		if hold.is_on and hold.is_there() and hold.hand == hand:
			hold.is_on = false
			# A hand that has asked to let go still has its grip, until the answer comes.
			hold.is_let_go = hand.has_requested_grip()
	if not target or not Parts.is_climbable(target) or not hand.is_locally_controlled():
		return
	var hold := Hold.new()
	hold.hand = hand
	hold.wall = target
	# A hand that is still asking has found the wall by itself, and measuring a cliff takes long.
	if hold.is_there() and (hand.get_held_target() != target or _is_in_reach(hold)):
		hold.anchor_at_palm()
		holds.append(hold)
	else:
		hold.cancel()


func _is_in_reach(hold: Hold) -> bool:
	var hand := hold.hand
	var reach := hand.trace_distance
	if hand.search_mode == InteractorNode.SEARCH_NEAR:
		reach = hand.near_radius
	var nearest := Extent.new(hold.wall).find_nearest(hold.get_palm())
	return nearest.distance_to(hold.get_palm()) <= (reach + _FARTHEST_HOLD) * WorldScale.of(hand)
