class_name TourMenus
extends RefCounted
## The way from the start menu into a lab and back, with the mouse.

var _tour: Tour
var _pilot: TourPilot


func _init(tour: Tour, pilot: TourPilot) -> void:
	_tour = tour
	_pilot = pilot


## Plays alone in the lab of the card named [param card].
func open_lab(card: String, as_desktop_player := false) -> Game:
	_tour.chapter("Choose %s in the start menu" % card)
	var menu := (_tour.get_tree().current_scene as Start).menu
	var choice: LabCard = menu.cards.get_node(card)
	var path := choice.scene_path
	await _pilot.click(choice)
	if as_desktop_player:
		await _pilot.click(menu.desktop_button)
	await _pilot.click(menu.play_button)
	_tour.check("Play opens it", _tour.get_tree().current_scene.scene_file_path == path)
	return _tour.get_tree().current_scene as Game


func go_back() -> void:
	_tour.chapter("Go back to the start menu")
	await _pilot.tap(KEY_ESCAPE)
	await _pilot.click((_tour.get_tree().current_scene as Game).menu.start_menu_button)
	_tour.check("The lab's menu leads there", _tour.get_tree().current_scene is Start)
