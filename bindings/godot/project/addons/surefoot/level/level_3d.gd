@tool
class_name SurefootLevel3D
extends SurefootLevel
## Makes a 3D level one that enemies can find their way through.
##
## Add it to the level's root. It reads every [StaticBody3D], [GridMap] and colliding [CSGShape3D]
## under its parent, and bakes a navigation mesh for each size of [SurefootAgent3D]. Rooms may be
## instanced and freed at any time.

const Sources3D := preload("../geometry/sources_3d.gd")

## The physics layers that are read. A change in play cancels every move.
@export_flags_3d_physics var collision_mask := 0xFFFFFFFF:
	set(value):
		collision_mask = value
		_restart()
## Also reads visible meshes, for a level that has no colliders. Godot has to fetch them from the
## graphics card, which is slow. A change in play cancels every move.
@export var reads_meshes := false:
	set(value):
		reads_meshes = value
		_restart()


## Whether no solid and no obstacle lies between two points.
func has_line_of_sight(from: Vector3, to: Vector3) -> bool:
	if not _has_started("answer"):
		return false
	var is_clear := _simulation.graph.line_of_sight(from, to)
	return Log.check(_simulation.graph, self) and is_clear


func _create_space() -> Space:
	return Space.new(Space.Kind.MESH, 1)


func _create_sources(graph: SurefootGraph, _space: Space) -> Sources:
	var sources := Sources3D.new(self, reads_meshes)
	sources.graph = graph
	sources.mask = collision_mask
	return sources
