extends Timer
## Has an archer shoot while its brain chases and it stands still.

const ARROW_SPEED := 500.0

@onready var _agent: SurefootAgent2D = $"../SurefootAgent2D"
@onready var _archer: Node2D = get_parent()


func _ready() -> void:
	_agent.chase_started.connect(start)
	_agent.chase_ended.connect(stop)
	timeout.connect(_shoot)


func _shoot() -> void:
	var target := _agent.get_current_target() as Node2D
	if not target or not _agent.is_navigation_finished():
		return
	var way := target.global_position - _archer.global_position
	var arrow := Line2D.new()
	arrow.points = [Vector2.ZERO, way.normalized() * 14]
	arrow.width = 2
	arrow.position = _archer.global_position + Vector2(0, -16)
	add_child(arrow)
	var flight := arrow.create_tween()
	flight.tween_property(arrow, ^"position", arrow.position + way, way.length() / ARROW_SPEED)
	flight.tween_callback(arrow.queue_free)
