@tool
extends RefCounted
## The kinds of level, and points in any of them. Inside the addon every point is a [Vector3], and
## a 2D one has a z of zero.

## In the order of the library's GraphKind.
enum Kind { SIDE, MESH, TOP_DOWN }

var kind: Kind
## How many pixels, or 3D units, make a metre.
var metre: float


func _init(of_kind: Kind, units_per_metre: float) -> void:
	kind = of_kind
	metre = units_per_metre


static func lift(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0)


static func flat(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y)


static func flat_all(points: PackedVector3Array) -> PackedVector2Array:
	var flattened := PackedVector2Array()
	for point: Vector3 in points:
		flattened.append(Vector2(point.x, point.y))
	return flattened


static func position_of(node: Node) -> Vector3:
	if node is Node2D:
		return lift((node as Node2D).global_position)
	return (node as Node3D).global_position


## Whether the node has a place in this kind of level.
func holds(node: Node) -> bool:
	return node is Node3D if kind == Kind.MESH else node is Node2D
