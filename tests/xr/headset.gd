extends XRInterfaceExtension
## Stands for an XR runtime: it owns the trackers, and records the pulses that it is asked for.

const Controller := preload("controller.gd")

var left := Controller.new(XRPositionalTracker.TRACKER_HAND_LEFT)
var right := Controller.new(XRPositionalTracker.TRACKER_HAND_RIGHT)


func plug_in() -> void:
	XRServer.add_interface(self)
	XRServer.primary_interface = self
	XRServer.add_tracker(left.tracker)
	XRServer.add_tracker(right.tracker)


func unplug() -> void:
	left.unplug()
	right.unplug()
	XRServer.primary_interface = null
	XRServer.remove_interface(self)


## Emits a signal of the engine's own [OpenXRInterface], which exists without a runtime too.
func announce(event: StringName) -> void:
	XRServer.find_interface("OpenXR").emit_signal(event)


func _get_name() -> StringName:
	return &"Test headset"


func _trigger_haptic_pulse(action, tracker_name, _frequency, amplitude, duration, _delay):
	var controller := left if tracker_name == left.tracker.name else right
	controller.pulses.append({action = action, amplitude = amplitude, duration = duration})
