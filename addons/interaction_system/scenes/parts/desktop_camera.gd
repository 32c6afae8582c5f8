extends Camera3D
# A desktop player's camera. Not part of the public API.
#
# Any camera may be made current when it arrives or another leaves. An avatar's undoes that.

# Camera3D sends this, but does not name it for scripts.
const _NOTIFICATION_BECAME_CURRENT := 50

var is_local := false:
	set(value):
		is_local = value
		current = value


func _notification(what: int) -> void:
	if what == _NOTIFICATION_BECAME_CURRENT and not is_local:
		# The viewport goes on to its next camera by itself.
		clear_current(false)
