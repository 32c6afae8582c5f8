extends "text_case.gd"
## A player with an [InteractionDebugPanel], and ways to read what that shows.

const ALLOW_REMOTE := "interaction_system/debug/allow_remote_commands"

var panel: InteractionDebugPanel


func before_each() -> void:
	await super()
	panel = add_panel(stage.local)
	await settle()


func add_panel(machine: Machine) -> InteractionDebugPanel:
	var added := InteractionDebugPanel.new()
	machine.level.add_child(added)
	return added


func allow_remote_commands() -> void:
	_saved_settings.get_or_add(ALLOW_REMOTE, ProjectSettings.get_setting(ALLOW_REMOTE))
	ProjectSettings.set_setting(ALLOW_REMOTE, true)


## Sends a command, and returns the list that gets each [code][allowed, text][/code] in answer.
func send(command: StringName, from: Node = hand) -> Array:
	var answers := []
	var note := func(allowed: bool, text: String): answers.append([allowed, text])
	InteractionSystem.request_debug_command(from, command, note)
	_require(answers.is_empty(), "The answer came from inside the request.")
	return answers


## Checks that exactly one answer comes.
func expect_reply(answers: Array, allowed: bool, words := []) -> void:
	await until(func(): return not answers.is_empty(), 5.0)
	await settle()
	if expect_eq(answers.size(), 1, "answers"):
		expect_eq(answers[0][0], allowed, "allowed")
		expect_words(answers[0][1], words)


## Calls a [code]request_*[/code] method of the panel, and returns the one text that it answers.
func text_from(request: Callable) -> String:
	var texts := []
	request.call(func(text: String): texts.append(text))
	_require(texts.is_empty(), "The answer came from inside the request.")
	await settle()
	return texts[0] if expect_eq(texts.size(), 1, "answers") else ""


## Presses and lets go of a key, and returns whether the panel kept it from the game.
func tap(key: Key, settings := {}) -> bool:
	var event := InputEventKey.new()
	Stage.apply(event, settings.merged({keycode = key, pressed = true}))
	get_viewport().push_input(event)
	var is_handled := get_viewport().is_input_handled()
	event = event.duplicate()
	event.pressed = false
	get_viewport().push_input(event)
	return is_handled


## The nodes of a class under [param node], internal ones too.
func find_all(type: String, node: Node) -> Array:
	var found := []
	for child in node.get_children(true):
		found += ([child] if child.is_class(type) else []) + find_all(type, child)
	return found


## All the text that a panel has on screen.
func shown(by := panel) -> String:
	var labels := find_all("Label", by).filter(func(label): return label.is_visible_in_tree())
	return "\n".join(labels.map(func(label): return label.text))


## The meshes that are drawn for hands on the player's machine, which has no other mesh.
func sketches() -> Array:
	return stage.local.root.get_children(true).filter(func(node): return node is MeshInstance3D)
