class_name Stage
extends Node
## Any number of machines in one process, each with its own copy of one level.
##
## It starts as a single offline machine. The level is a list of building steps, so a machine that
## comes later loads the level as it was authored, not as the game has since left it.

const LEVEL := preload("res://support/props/level.tscn")

var link := SimulatedLink.new()
var machines: Array[Machine] = []
## The player's machine.
var local: Machine
## The machine that decides, which is [member local] until that joins another.
var server: Machine

var _steps: Array[Callable] = []
var _mirror := PawnMirror.new()
var _added := 0


## Sets properties by name. A dotted name, such as [code]manipulation.tags[/code], goes deeper.
static func apply(object: Object, settings: Dictionary) -> void:
	for key: String in settings:
		var holder := object
		var names := key.split(".")
		for part in names.slice(0, -1):
			holder = holder.get(part)
		if names[-1] not in holder:
			push_error("%s has no property '%s'." % [holder, names[-1]])
		holder.set(names[-1], settings[key])


func _ready() -> void:
	local = Machine.create_main(get_tree())
	server = local
	_boot(local)


func _process(delta: float) -> void:
	link.advance(delta)
	_mirror.update(machines, delta)


## Opens the player's machine to clients.
func host() -> void:
	local.plug_in(link.server)


## Starts a dedicated server, and starts connecting the player's machine to it.
func join(wire: Wire) -> void:
	server = Machine.create_under(self)
	server.plug_in(link.server)
	_boot(server)
	local.plug_in(link.connect_client(wire), wire)


## Starts connecting one more machine to the server.
func add_client(wire: Wire) -> Machine:
	var client := Machine.create_under(self)
	client.plug_in(link.connect_client(wire), wire)
	_boot(client)
	return client


func shut_down() -> void:
	for machine in machines:
		machine.shut_down()
	machines.clear()


## Makes a node part of the level, and returns its copy on the machine of [param parent].
## [param source] is a [PackedScene], or a function that returns a new node.
func place(source: Variant, parent: Node, settings := {}) -> Node:
	var home := machine_of(parent)
	var parent_path := home.level.get_path_to(parent)
	_added += 1
	var suffix := str(_added)
	_build(
		func(level: Node):
			var node: Node = source.instantiate() if source is PackedScene else source.call()
			var host_node := level.get_node(parent_path)
			node.name = (String(node.name) if node.name else node.get_class()) + suffix
			node.set_multiplayer_authority(host_node.get_multiplayer_authority())
			apply(node, settings)
			host_node.add_child(node)
			node.owner = level
	)
	return parent.get_child(-1)


## Changes a node on every machine, present and future.
func configure(node: Node, settings: Dictionary) -> void:
	call_on(node, func(its: Node): apply(its, settings))


## Calls [param step] with the copy of a node on every machine, present and future.
func call_on(node: Node, step: Callable) -> void:
	var path := machine_of(node).level.get_path_to(node)
	_build(func(level: Node): step.call(level.get_node(path)))


## Replaces every machine's level with a fresh one, as a game does between rounds.
func reload() -> void:
	for machine in machines:
		machine.level.free()
		_load_level(machine)


func machine_of(node: Node) -> Machine:
	for machine in machines:
		if machine.level == node or machine.level.is_ancestor_of(node):
			return machine
	push_error("%s is not on the stage." % node)
	return null


## The node that stands for [param node] on [param machine], or null.
func copy(node: Node, machine: Machine) -> Node:
	return machine.level.get_node_or_null(machine_of(node).level.get_path_to(node))


## The server and whoever is connected to it.
func get_audience() -> Array[Machine]:
	return machines.filter(func(machine: Machine): return machine == server or machine.is_online())


func _boot(machine: Machine) -> void:
	machines.append(machine)
	_load_level(machine)


func _load_level(machine: Machine) -> void:
	machine.level = LEVEL.instantiate()
	for step in _steps:
		step.call(machine.level)
	machine.root.add_child(machine.level)


func _build(step: Callable) -> void:
	_steps.append(step)
	for machine in machines:
		step.call(machine.level)
