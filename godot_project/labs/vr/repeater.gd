class_name Repeater
extends Firearm
## A firearm whose slide or pump puts the next round in the chamber.
##
## Its option "fire" needs and spends the shared value [code]chambered[/code]. The option "rack"
## works the action for a player who has no second hand.

## The share of its travel from which the action feeds a round.
const FULL_STROKE := 0.9

## The slide or the pump.
@export var action: ManipulationNode
## With none, the rounds never run out.
@export var magazine_well: Dock
## Whether each shot works the action.
@export var is_self_loading := false

@onready var _interactable: InteractableNode = $InteractableNode
@onready var _began_loaded := is_loaded()


func _ready() -> void:
	action.handle_changed.connect(_on_action_moved)


func is_loaded() -> bool:
	return _interactable.get_shared_value(&"chambered") > 0


## For the lab's reset, which leaves shared values alone.
func put_back() -> void:
	if multiplayer.is_server():
		_interactable.set_shared_value(&"chambered", int(_began_loaded))


func _on_interacted(hand: InteractorNode, option: InteractionOption) -> void:
	super(hand, option)
	if option.id == &"rack" and magazine_well and not _has_next_round():
		magazine_well.undock()
	if option.id == &"rack" or is_self_loading:
		action.set_handle_value(action.profile.maximum_distance)


func _on_action_moved(_travel: float, fraction: float) -> void:
	if multiplayer.is_server() and fraction > FULL_STROKE and not is_loaded() and _has_next_round():
		if magazine_well:
			(magazine_well.get_occupant() as Magazine).rounds -= 1
		_interactable.set_shared_value(&"chambered", 1)


func _has_next_round() -> bool:
	if not magazine_well:
		return true
	var magazine := magazine_well.get_occupant() as Magazine
	return magazine != null and magazine.rounds > 0
