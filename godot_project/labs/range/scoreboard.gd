extends Label3D
## Adds up the spears in the targets. Every peer knows where they stick, so nothing is sent.

## The parent of the spears.
@export var rack: Node3D

var _hits: Dictionary[SpearNode, RangeTarget] = {}


func _ready() -> void:
	for spear: SpearNode in rack.find_children("*", "SpearNode"):
		spear.embedded_changed.connect(_on_embedded_changed.bind(spear))


func _process(_delta: float) -> void:
	var total := 0
	for spear in _hits:
		total += _hits[spear].score(spear.get_tip_position())
	text = "Score: %d" % total


func _on_embedded_changed(surface: Node, spear: SpearNode) -> void:
	if surface is RangeTarget:
		_hits[spear] = surface as RangeTarget
	else:
		_hits.erase(spear)
