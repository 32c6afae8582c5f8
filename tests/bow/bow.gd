extends Prop
## A weightless stave. Its collider lies right across the arrow's path.

var bow: Bow:
	get:
		return get_node_or_null("Bow")
