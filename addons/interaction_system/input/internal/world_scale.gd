extends RefCounted
# How large a player's metre is. Not part of the public API.


# The world scale for a node under an XROrigin3D, and 1 for any other.
static func of(node: Node) -> float:
	var scale := XRServer.get_world_scale()
	if scale == 1.0:
		return scale
	while node and node is not XROrigin3D:
		node = node.get_parent()
	return scale if node else 1.0
