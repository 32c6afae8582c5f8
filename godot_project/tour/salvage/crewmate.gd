class_name TourCrewmate
extends TourPilot
## Plays one of Salvage's desktop players, on the tour's own machine or on a guest.
##
## The ready-made player polls its movement keys, which all machines of one process share. So only
## those who are to act have their controls on.

var game: Salvage
var hand: InteractorNode


func _init(its_game: Salvage, machine: TourGuest = null) -> void:
	game = its_game
	guest = machine
	walker = game.find_seat(game.multiplayer.get_unique_id()).player
	hand = (walker as InteractionDesktopPlayer).hand
	set_active(false)


func set_active(is_active: bool) -> void:
	(walker as InteractionDesktopPlayer).controls_enabled = is_active


## Walks from each place on the ground to the next. A place is its x and its z.
func walk(places: Array[Vector2]) -> void:
	for place in places:
		await walk_to(Vector3(place.x, 0.0, place.y))


## Looks at the node at [param path], or at [param offset] in its axes, and holds the use key.
func use(path: String, seconds := 0.0, offset := Vector3.ZERO) -> void:
	await look_at((game.get_node(path) as Node3D).to_global(offset))
	await wait(REACTION_TIME)
	await press(KEY_E)
	await wait(seconds)
	await release(KEY_E)


func get_prompt() -> String:
	return (hand.get_node(^"InteractionPrompt") as InteractionPrompt).get_text()


# A load swings round no faster than the arm can pull it.
func _get_turn_per_frame() -> float:
	var load_in_hand := hand.get_held_target() as RigidBody3D
	return super() / (5.0 if load_in_hand and load_in_hand.mass > 10.0 else 1.0)


func _send_key(key: Key, pressed: bool) -> void:
	if key == KEY_W or key == KEY_S:
		var event := InputEventAction.new()
		event.action = &"interaction_move_forward" if key == KEY_W else &"interaction_move_back"
		event.pressed = pressed
		Input.parse_input_event(event)
	else:
		super(key, pressed)
