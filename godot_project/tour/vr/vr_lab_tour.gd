class_name VRLabTour
extends RefCounted
## The ways into the VR lab. In a headset, its stations are played alone and again as a client.

const RIGHT := TourHeadset.Hand.RIGHT

var _tour: Tour
var _pilot: TourPilot
var _menus: TourMenus
var _headset: TourHeadset


func _init(tour: Tour, pilot: TourPilot, menus: TourMenus) -> void:
	_tour = tour
	_pilot = pilot
	_menus = menus


func play() -> void:
	await _play_with_the_emulator()
	await _play_on_the_desktop()
	_headset = TourHeadset.new()
	_tour.add_child(_headset)
	await _menus.go_back()
	await _play_alone()
	await _host()
	await _join()
	_headset.queue_free()


func _play_with_the_emulator() -> void:
	var lab: VRLab = await _menus.open_lab("VRLab")
	_tour.check("The player is a VR player", lab.spawner.local_player is InteractionVRPlayer)
	await _tour.picture("vr_emulator")
	await _pilot.tap(KEY_TAB)
	_tour.check("With no headset, Tab is A", lab.travel.station == lab.get_node("Stations/Rifle"))
	await _menus.go_back()


func _play_on_the_desktop() -> void:
	var lab: VRLab = await _menus.open_lab("VRLab", true)
	_pilot.player = lab.spawner.local_player
	lab.travel.go_to(lab.get_node("Stations/Door"))
	await _pilot.tap(KEY_BACKSPACE)
	var screen: InteractionPanel = lab.get_node("Stations/Panel/Panel/Screen")
	await _pilot.look_at(screen.pixel_to_world(lab.page.test_button.get_global_rect().get_center()))
	await _pilot.click()
	_tour.check("A desktop player goes to the panel and clicks it", lab.page.presses == 1)
	await DesktopAnnexTour.new(_tour, _pilot, lab).play()


func _play_alone() -> void:
	_tour.chapter("Start in a headset")
	var lobby := await _enter_lobby()
	var pixel := lobby.menu.play_button.get_global_rect().get_center()
	await _headset.point_at(RIGHT, lobby.panel.pixel_to_world(pixel))
	await _tour.picture("vr_lobby")
	var lab := await _open_lab(lobby, lobby.menu.play_button, Connection.Mode.ALONE)
	await _play_stations([lab], false)
	await _leave_by_the_panel(lab)


func _host() -> void:
	_tour.chapter("Host in a headset")
	var lobby := await _enter_lobby()
	# A tour must not open this machine to others, nor collide with a game that is running.
	lobby.menu.listen_address = "127.0.0.1"
	lobby.menu.port.value = 0
	var lab := await _open_lab(lobby, lobby.menu.host_button, Connection.Mode.HOSTING)
	var guest := TourGuest.new()
	_tour.add_child(guest)
	await guest.join()
	await _tour.expect(
		"A desktop player joins", func() -> bool: return guest.lab.spawner.local_player is Player
	)
	await CompanyTour.new(_tour, _headset, [lab, guest.lab]).play(guest)
	guest.leave()
	await _tour.expect("It leaves", func() -> bool: return lab.multiplayer.get_peers().is_empty())
	await _meet_in_vr(lab)
	await _menus.go_back()


func _meet_in_vr(lab: VRLab) -> void:
	var guest := TourGuest.new()
	guest.plays_in_vr = true
	_tour.add_child(guest)
	await guest.join()
	await _tour.expect(
		"A second VR player joins",
		func() -> bool: return guest.lab.spawner.local_player is BeltedPlayer
	)
	await MeetingTour.new(_tour, _headset, [lab, guest.lab]).play()
	guest.leave()
	await _tour.expect("It leaves", func() -> bool: return lab.multiplayer.get_peers().is_empty())


func _join() -> void:
	_tour.chapter("Join a desktop player's game in a headset")
	var lobby := await _enter_lobby()
	var menu := lobby.menu
	var host := TourGuest.new()
	_tour.add_child(host)
	menu.port.value = await host.host((menu.cards.get_node("VRLab") as LabCard).scene_path)
	await _headset.click(RIGHT, lobby.panel, menu.keypad.get_node("Delete"))
	_tour.check("The keypad deletes", menu.address.text == "127.0.0.")
	await _headset.click(RIGHT, lobby.panel, menu.keypad.get_node("Digit1"))
	_tour.check("It types", menu.address.text == "127.0.0.1")
	# Whatever the keypad did, the tour stays on this machine.
	menu.address.text = "127.0.0.1"
	var lab := await _open_lab(lobby, menu.join_button, Connection.Mode.JOINED)
	await _play_stations([lab, host.lab], true)
	_tour.chapter("The host leaves")
	host.leave()
	await _tour.expect(
		"We carry on alone, in VR",
		func() -> bool:
			var is_alone := lab.connection.mode == Connection.Mode.ALONE
			return is_alone and lab.spawner.local_player is InteractionVRPlayer
	)


func _play_stations(labs: Array[VRLab], reset_by_panel: bool) -> void:
	await ToolsTour.new(_tour, _headset, labs).play()
	var mechanisms := MechanismsTour.new(_tour, _headset, labs)
	await mechanisms.play()
	await BackpackTour.new(_tour, _headset, labs).play()
	await mechanisms.reset(reset_by_panel)
	if labs.size() == 1 or _tour.is_thorough():
		await AnnexTour.new(_tour, _headset, labs).play()


func _enter_lobby() -> Lobby:
	var lobby := (_tour.get_tree().current_scene as Start).lobby
	_tour.check("The start menu is on a panel", lobby != null)
	_headset.player = lobby.player
	await _headset.click(RIGHT, lobby.panel, lobby.menu.cards.get_node(^"VRLab"))
	return lobby


func _open_lab(lobby: Lobby, button: Button, mode: Connection.Mode) -> VRLab:
	var claim := '"%s" opens the VR lab' % button.text
	await _headset.click(RIGHT, lobby.panel, button)
	await _tour.expect(
		claim,
		func() -> bool:
			var scene := _tour.get_tree().current_scene as VRLab
			return scene and scene.connection.mode == mode and scene.spawner.local_player
	)
	var lab := _tour.get_tree().current_scene as VRLab
	_headset.player = lab.spawner.local_player
	return lab


func _leave_by_the_panel(lab: VRLab) -> void:
	_headset.rest()
	lab.travel.go_to(lab.get_node("Stations/Panel"))
	var screen: InteractionPanel = lab.get_node("Stations/Panel/Panel/Screen")
	await _headset.click(RIGHT, screen, lab.page.start_menu_button)
	_tour.check("The panel leads to the start menu", _tour.get_tree().current_scene is Start)
