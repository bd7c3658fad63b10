extends RefCounted
## A level of the trial, with the body that is to cross it.

var root: Node
## Where trips may start and end.
var bounds: AABB
## For a level with a moving platform, a part of [member bounds] that only it leads to.
var island := AABB()
## Pixels, or 3D units, to a metre.
var metre := 1.0
## The width and the height of the body.
var size: Vector2
var profile: SurefootProfile
var random := RandomNumberGenerator.new()


func _init(title: String, in_3d: bool) -> void:
	root = Node3D.new() if in_3d else Node2D.new()
	root.add_child(SurefootLevel3D.new() if in_3d else SurefootLevel2D.new())
	random.seed = hash(title)


func between(low: float, high: float) -> float:
	return random.randf_range(low, high)


func chance(share: float) -> bool:
	return random.randf() < share


func point_in(box: AABB) -> Vector3:
	return box.position + box.size * Vector3(random.randf(), random.randf(), random.randf())


## Chooses a 2D body whose height is between these, in metres.
func choose_walker(shortest: float, tallest: float) -> void:
	var height := between(shortest, tallest)
	size = (Vector2(minf(between(0.5, 0.9), height), height) * metre).round()
	var walker := SurefootProfile2D.new()
	walker.run_speed = between(4, 7) * metre
	walker.climb_speed = 3 * metre
	walker.jump_height = between(2.2, 4.2) * metre
	walker.air_jumps = 1 if chance(0.2) else 0
	walker.acceleration = 40 * metre if chance(0.3) else 0.0
	profile = walker
