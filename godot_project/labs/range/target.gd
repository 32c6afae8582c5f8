class_name RangeTarget
extends StaticBody3D
## Knows its rings. Spears need nothing from it: they stick in any collider.

const RING_WIDTH := 0.15
const RINGS := 5


## From 5 in the middle to 1 at the rim, and 0 outside.
func score(point: Vector3) -> int:
	var on_face := to_local(point)
	return maxi(RINGS - floori(Vector2(on_face.x, on_face.y).length() / RING_WIDTH), 0)
