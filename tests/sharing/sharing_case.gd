class_name SharingCase
extends RoughCase
## A [RoughCase] with a second player, a bot if offline, who also looks at [constant AHEAD].

const HAND_OVER := {sharing = ManipulationProfile.SHARING_HAND_OVER}
const SHARED := {sharing = ManipulationProfile.SHARING_SHARED}
const RISE := Vector3(0, 0.3, 0)

## The other player's hand, on its own machine.
var partner: InteractorNode


func variants() -> Array:
	return combine({mode = ["client"], movement = ["direct", "physics"]})


func before_each() -> void:
	await super()
	partner = await add_rival(RoughWire.new())


## The pawn of [param which], on the same machine.
func pawn_of(which: InteractorNode) -> Pawn:
	return which.get_parent().get_parent()


## Checks both what [param which] focuses and whether it thinks that it can grab [param item].
func expect_offered(item: Prop, which: InteractorNode, offered: bool) -> void:
	var seen := stage.copy(item, stage.machine_of(which))
	which.refresh_focus()
	expect_eq(which.can_grab(seen), offered, "can_grab")
	expect_eq(which.get_focused_target(), seen if offered else null, "focus")
