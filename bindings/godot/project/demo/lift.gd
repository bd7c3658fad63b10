extends AnimatableBody2D
## Goes to and fro between the two stops of its [SurefootPlatform2D], and rests at each.

@export var speed := 70.0
@export var rest := 1.0

var _time := 0.0

@onready var _start := position
@onready var _platform: SurefootPlatform2D = $SurefootPlatform2D


func _physics_process(delta: float) -> void:
	_time += delta
	var travel := _platform.stops[1]
	var ride := travel.length() / speed
	var phase := pingpong(_time, ride + rest) - rest / 2
	position = _start + travel * clampf(phase / ride, 0, 1)
