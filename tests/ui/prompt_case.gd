extends "../input/input_case.gd"
## A player with an [InteractionPrompt], which is read from the controls that it draws.

var prompt: InteractionPrompt


func variants():
	return [{mode = "offline"}]


func before_each():
	# A headless window is 64 pixels square.
	get_window().size = Vector2i(1152, 648)
	await super()
	prompt = stage.place(func(): return InteractionPrompt.new(), hand)


func after_each():
	super()
	get_window().size = Vector2i(64, 64)


## The controls of a class that can be seen in a viewport.
func _controls(type = "Control", viewport = get_viewport()):
	var is_seen = func(control):
		var above = control
		while above is Control and above.modulate.a > 0.0:
			above = above.get_parent()
		return (
			above is CanvasLayer
			and control.is_visible_in_tree()
			and control.get_viewport() == viewport
		)
	return viewport.find_children("*", type, true, false).filter(is_seen)


func _words(viewport = get_viewport()):
	return _controls("Label", viewport).map(func(label): return label.text)


func _label(text, viewport = get_viewport()):
	return _controls("Label", viewport).filter(func(label): return label.text == text).front()


func _part(part_name, viewport = get_viewport()):
	return _controls("Control", viewport).filter(func(part): return part.name == part_name).front()
