extends Node3D
## Keeps the drawer's contents where a reset or a load has put them. A drawer that those shut would
## take its contents along, out of its back.

@onready var _contents: Array[Node3D] = [$Die1, $Die2, $Mug]


## The reset button calls this, and the save desk the next, on the server.
func put_back() -> void:
	var places := _contents.map(func(item: Node3D) -> Transform3D: return item.transform)
	await get_tree().create_timer(0.05, false, true).timeout
	for index in _contents.size():
		_contents[index].transform = places[index]


func after_loading() -> void:
	put_back()
