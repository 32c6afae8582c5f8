class_name StationTravel
extends Node
## Takes this machine's player from station to station. What it holds is dropped first.

## A place is taken if another player is this near, in metres.
const ELBOW_ROOM := 0.7

## Its children are the stations, in order. Each has its markers under [code]Places[/code].
@export var stations: Node3D

var player: CharacterBody3D:
	set(value):
		player = value
		station = null
## The station last gone to, or null.
var station: Node3D


## Goes to the next station for 1, and to the previous one for -1.
func step(direction: int) -> void:
	var index := station.get_index() + direction if station else mini(direction, 0)
	go_to(stations.get_child(posmod(index, stations.get_child_count())))


func go_to(goal: Node3D) -> void:
	if not player:
		return
	station = goal
	for hand: InteractorNode in player.find_children("*", "InteractorNode"):
		if hand.has_requested_grip():
			hand.cancel_grip(InteractionSystem.RELEASE_CANCELLED)
	player.call(&"teleport_to", _find_place(goal).global_transform)


func _find_place(goal: Node3D) -> Node3D:
	var places := goal.get_node(^"Places").get_children()
	return places[maxi(places.find_custom(_is_free), 0)]


func _is_free(place: Node3D) -> bool:
	for other: Node3D in player.get_parent().get_children():
		if (
			other != player
			and other.global_position.distance_to(place.global_position) < ELBOW_ROOM
		):
			return false
	return true
