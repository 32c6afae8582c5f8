class_name TourCrew
extends Node
## The machines that play Salvage over a bad link: a host, a desktop client and a VR client.

const LINK: Dictionary[String, float] = {"lag": 0.15, "jitter": 0.03, "loss": 0.05}
const RIGHT := TourHeadset.Hand.RIGHT

var host: TourCrewmate
var client: TourCrewmate
var headset := TourHeadset.new()
## Each machine's copy of the game: the host's, the desktop client's, the VR client's, and so on.
var games: Array[Salvage] = []

var _tour: Tour
var _guests: Array[TourGuest] = []


func _init(tour: Tour, game: Salvage) -> void:
	_tour = tour
	games.append(game)


func _enter_tree() -> void:
	_set_link(1.0)


func _exit_tree() -> void:
	_set_link(0.0)


func gather() -> void:
	add_child(headset)
	await join(false)
	await join(true)
	host = TourCrewmate.new(games[0])
	client = TourCrewmate.new(games[1], _guests[0])
	add_child(host)
	add_child(client)
	headset.player = find_player(games[2], 2)


func join(in_vr: bool) -> void:
	var guest := TourGuest.new("Guest%d" % games.size())
	guest.plays_in_vr = in_vr
	add_child(guest)
	await guest.join()
	var number := games.size()
	_guests.append(guest)
	games.append(guest.game)
	await expect(
		"A %s player joins, and all see all" % ("VR" if in_vr else "desktop"),
		func(game: Salvage) -> bool:
			var is_seen := func(seat: int) -> bool: return find_player(game, seat) != null
			return (
				range(games.size()).all(is_seen)
				and (find_player(game, number) is InteractionVRPlayer) == in_vr
			)
	)


func disperse() -> void:
	for guest in _guests:
		guest.leave()
		# Godot logs an error if it tells a peer of a leaver, and that peer has just left too.
		await host.wait(0.1)
	await _tour.expect(
		"The guests leave", func() -> bool: return games[0].crew.get_child_count() == 1
	)
	queue_free()


## Gives the keyboard and the mouse to these players alone.
func hand_controls_to(mates: Array[TourCrewmate]) -> void:
	for mate: TourCrewmate in [host, client]:
		mate.set_active(mate in mates)


## Checks that [param condition] comes true for every machine's game.
func expect(claim: String, condition: Callable) -> void:
	await _tour.expect(claim, func() -> bool: return games.all(condition))


func find_player(game: Salvage, number: int) -> CharacterBody3D:
	var seat := game.crew.get_node_or_null(str(number)) as Seat
	return seat.player if seat else null


## Teleports the VR player to a place on the ground, facing [param point].
func stand_in_vr(place: Vector2, point: Vector3) -> void:
	var feet := Transform3D(Basis(), Vector3(place.x, 0.02, place.y))
	headset.rest()
	headset.player.teleport_to(feet.looking_at(Vector3(point.x, 0.02, point.z)))
	await headset.wait(0.5)
	headset.look_at(point)


## Puts the VR player's palm at [param offset] from the node at [param path], pointing ahead.
func reach_in_vr(side: TourHeadset.Hand, path: String, offset := Vector3.ZERO) -> void:
	var point := (games[2].get_node(path) as Node3D).global_position + offset
	await headset.move(side, Transform3D(headset.player.origin.global_basis, point))
	await headset.wait(0.2)


## Saves what the player on machine [param number] sees.
func picture(title: String, number: int) -> void:
	if number == 0:
		await _tour.picture("salvage_" + title)
		return
	var guest := _guests[number - 1]
	guest.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	get_viewport().disable_3d = true
	await _tour.picture("salvage_" + title, guest)
	get_viewport().disable_3d = false
	guest.render_target_update_mode = SubViewport.UPDATE_DISABLED


func _set_link(share: float) -> void:
	for flaw in LINK:
		ProjectSettings.set_setting(
			"interaction_system/debug/simulated_" + flaw, LINK[flaw] * share
		)
