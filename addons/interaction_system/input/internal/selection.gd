extends RefCounted
# What the use key can do, and which of that the player has chosen. Not part of the public API.

const Entry := preload("../entry.gd")

# The choice is kept by name, so that it stays put while other options come and go.
var target_id := 0
var option_id: StringName

var _hand: InteractorNode
var _scrolled := 0.0


static func list_entries(hand: InteractorNode) -> Array[Entry]:
	var entries: Array[Entry] = []
	if not is_instance_valid(hand) or not hand.is_locally_controlled() or is_engaged(hand):
		return entries
	var holding := hand.has_requested_grip()
	var target := hand.get_focused_target()
	if target and not holding and hand.can_grab(target):
		entries.append(Entry.new(InteractionSystem.ACTION_GRAB, target))
	# A script that can_grab() has asked may have freed the target.
	if not is_instance_valid(target):
		entries.clear()
	else:
		for option: InteractionOption in hand.get_options():
			if not holding or option.allow_while_holding or hand.use_while_holding:
				entries.append(Entry.new(InteractionSystem.ACTION_INTERACT, target, option))
	if holding and entries.is_empty():
		entries.append(Entry.new(InteractionSystem.ACTION_RELEASE, hand.get_held_target()))
	return entries


# Whether a hold or a use of an option is under way. Using the held item is neither, as its own
# button and not the use key is its second press.
static func is_engaged(hand: InteractorNode) -> bool:
	var phase := hand.get_use_phase()
	if phase == InteractionSystem.PHASE_NONE or phase == InteractionSystem.PHASE_ENDING:
		return false
	var option := hand.get_used_option()
	return option != null and not option.for_holder


func follow(hand: InteractorNode) -> void:
	if is_instance_valid(_hand):
		_hand.focus_changed.disconnect(_review.unbind(2))
		_hand.options_changed.disconnect(_review.unbind(1))
	_hand = hand
	_forget()
	if _hand:
		_hand.focus_changed.connect(_review.unbind(2))
		_hand.options_changed.connect(_review.unbind(1))


func index_in(entries: Array[Entry]) -> int:
	for index in entries.size():
		var entry := entries[index]
		if entry.option and _is_chosen(entry.option, entry.target):
			return index
	return -1 if entries.is_empty() else 0


func choose(entry: Entry) -> void:
	target_id = entry.target.get_instance_id() if entry.option else 0
	option_id = entry.option.id if entry.option else &""


# A button goes round, so that one is enough to reach every entry.
func step(entries: Array[Entry], direction: int) -> void:
	choose(entries[posmod(index_in(entries) + direction, entries.size())])


# The wheel stops at the ends, since a flick is any number of notches.
func scroll(entries: Array[Entry], notches: float) -> void:
	_scrolled = notches + (_scrolled if _scrolled * notches > 0.0 else 0.0)
	var steps := int(_scrolled)
	_scrolled -= steps
	if steps != 0:
		choose(entries[clampi(index_in(entries) + steps, 0, entries.size() - 1)])


func _is_chosen(option: InteractionOption, target: Node3D) -> bool:
	return target.get_instance_id() == target_id and option.id == option_id


func _review() -> void:
	var target := _hand.get_focused_target()
	if not target:
		# A running use takes the focus away, and should give it back with the same choice.
		if _hand.get_use_phase() == InteractionSystem.PHASE_NONE:
			_forget()
	elif not _hand.get_options().any(_is_chosen.bind(target)):
		_forget()


func _forget() -> void:
	target_id = 0
	_scrolled = 0.0
