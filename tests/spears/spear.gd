extends Prop
## A weightless shaft, 70 cm long, that serves as a spear and as an arrow.

var spear: SpearNode:
	get:
		return get_node_or_null("Spear")
