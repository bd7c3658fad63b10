@tool
extends RefCounted
## What a link, obstacle, area or platform node wants in the graph now.

enum Kind { LINK, OBSTACLE, AREA, PLATFORM }

var kind: Kind
## The library's options. A change in these, or in [member stops], makes the object anew.
var options := {}
var stops := PackedVector3Array()
## Where an obstacle or an area is, or a platform's top. A change in these only moves the object.
var box := AABB()
var yaw := 0.0


func _init(of_kind: Kind, with_options: Dictionary) -> void:
	kind = of_kind
	options = with_options


func set_rect(rect: Rect2) -> void:
	box = AABB(Vector3(rect.position.x, rect.position.y, 0), Vector3(rect.size.x, rect.size.y, 0))


## Takes a box in a node's own space, and keeps it upright.
func set_local_box(node: Node3D, local: AABB) -> void:
	var size := local.size * node.global_basis.get_scale().abs()
	box = AABB(node.to_global(local.get_center()) - size / 2, size)
	yaw = node.global_rotation_degrees.y


func create(graph: SurefootGraph) -> int:
	var volume := {"min": box.position, "max": box.end, "yaw": yaw}
	match kind:
		Kind.LINK:
			return graph.create_link(options, stops)
		Kind.OBSTACLE:
			return graph.create_obstacle(options.merged(volume))
		Kind.AREA:
			return graph.create_area(options.merged(volume))
	return graph.create_platform(options.merged({"position": box.get_center()}), stops)


func move(graph: SurefootGraph, id: int) -> void:
	match kind:
		Kind.OBSTACLE:
			graph.move_obstacle(id, box.position, box.end, yaw)
		Kind.AREA:
			graph.move_area(id, box.position, box.end, yaw)
		Kind.PLATFORM:
			graph.move_platform(id, box.get_center())


## Pairs of points to draw.
func outline() -> PackedVector3Array:
	var ends := PackedVector3Array()
	for index: int in range(1, stops.size()):
		ends.append_array([stops[index - 1], stops[index]])
	var middle := box.get_center()
	for corner: int in 8 if kind != Kind.LINK else 0:
		for axis: int in [1, 2, 4]:
			for end: int in [corner, corner | axis] if corner & axis == 0 else []:
				ends.append(
					middle + (box.get_endpoint(end) - middle).rotated(Vector3.UP, deg_to_rad(yaw))
				)
	return ends
