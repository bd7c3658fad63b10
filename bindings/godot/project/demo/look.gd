extends Polygon2D
## An enemy's picture, which turns and squashes on its agent's signals.

@onready var _agent: SurefootAgent2D = $"../SurefootAgent2D"


func _ready() -> void:
	_agent.facing_changed.connect(_turn)
	_agent.landed.connect(_squash)


func _turn(direction: Vector2) -> void:
	scale.x = -1 if direction.x < 0 else 1


func _squash() -> void:
	create_tween().tween_property(self, ^"scale:y", 1, 0.15).from(0.7)
