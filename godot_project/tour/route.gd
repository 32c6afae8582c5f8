class_name TourRoute
extends RefCounted
## A part of the tour. It holds the steps that every part needs.

var _tour: Tour
var _pilot: TourPilot
var _lab: Lab
var _hand: InteractorNode


func _init(tour: Tour, pilot: TourPilot, lab: Lab) -> void:
	_tour = tour
	_pilot = pilot
	_lab = lab
	_pilot.player = lab.spawner.local_player
	_hand = _pilot.player.hand


func _approach(item: Node3D, standpoint := Vector3(0.0, 0.0, 1.7)) -> void:
	await _pilot.walk_to(item.global_position + standpoint)
	await _pilot.look_at(item.global_position)


func _walk_with(key: Key, seconds: float) -> void:
	await _pilot.press(key)
	await _pilot.wait(seconds)
	await _pilot.release(key)


# For what the player is too near to see whole.
func _picture_of(title: String, station: String) -> void:
	var place := _item(station).global_transform
	var eye := place.translated_local(Vector3(-0.6, 2.0, 4.4))
	await _tour.picture_from(title, _lab, eye.looking_at(place.origin + Vector3.UP * 1.4))


func _take(item: Node3D) -> void:
	await _pilot.tap(KEY_E)
	await _tour.expect(
		"E takes %s" % item.name, func() -> bool: return _hand.get_held_target() == item
	)


func _expect_prompt(text: String) -> void:
	var prompt := _pilot.player.prompt
	await _tour.expect(
		'The prompt says "%s"' % text, func() -> bool: return text in prompt.get_text()
	)


# Leaves the menu open.
func _host() -> void:
	# A tour must not open this machine to others, nor collide with a game that is running.
	_lab.connection.listen_address = "127.0.0.1"
	_lab.menu.port.value = 0
	await _pilot.tap(KEY_ESCAPE)
	await _pilot.click(_lab.menu.host_button)
	_expect_connection(Connection.Mode.HOSTING)


func _expect_connection(mode: Connection.Mode) -> void:
	_tour.check('The menu says "%s"' % _lab.menu.status.text, _lab.connection.mode == mode)


func _item(path: String) -> Node3D:
	return _lab.get_node("Stations/" + path)
