class_name SuppliedLab
extends Lab
## A lab with [Supply] nodes: what they spawned while playing alone must go before joining a server.

@onready var _stations: Node3D = $Stations


func _ready() -> void:
	super()
	connection.joining.connect(_on_joining)


func _on_joining() -> void:
	_stations.propagate_call(&"take_away")
	connection.ended.connect(_stations.propagate_call.bind(&"put_back"), CONNECT_ONE_SHOT)
