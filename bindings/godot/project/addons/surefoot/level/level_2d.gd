@tool
class_name SurefootLevel2D
extends SurefootLevel
## Makes a 2D level one that enemies can find their way through.
##
## Add it to the level's root. It reads every [TileMapLayer] and [StaticBody2D] under its parent,
## and finds where each [SurefootAgent2D] can walk, jump, fall and climb. Tiles may be set, and
## rooms instanced and freed, at any time.

enum View {
	SIDE,  ## A platformer, with gravity down the screen.
	TOP_DOWN,  ## Seen from above. Colliders are walls.
}

const Sources2D := preload("../geometry/sources_2d.gd")

## With no tiles to go by, an enemy is taken to be this tall, in metres.
const _USUAL_HEIGHT := 1.5
const _USUAL_PIXELS_PER_METRE := 32.0

## How the game is seen. A change in play cancels every move.
@export var view := View.SIDE:
	set(value):
		view = value
		_restart()
## The physics layers that are read. A change in play cancels every move.
@export_flags_2d_physics var collision_mask := 0xFFFFFFFF:
	set(value):
		collision_mask = value
		_restart()
## The scale of the library's tolerances: a move arrives within 0.05 m, for example. At zero a tile
## is a metre, and with no tiles the first enemy is 1.5 m tall. A change in play cancels every move.
@export_range(0, 256, 1, "or_greater", "suffix:px") var pixels_per_metre := 0.0:
	set(value):
		pixels_per_metre = value
		_restart()
## Seen from above, the ground, in global coordinates. With no area, it reaches 16 m past all the
## tiles and colliders. A change in play cancels every move.
@export var ground := Rect2():
	set(value):
		ground = value
		_restart()


## Whether no solid and no obstacle lies between two points. One-way floors hide nothing.
func has_line_of_sight(from: Vector2, to: Vector2) -> bool:
	if not _has_started("answer"):
		return false
	var is_clear := _simulation.graph.line_of_sight(Space.lift(from), Space.lift(to))
	return Log.check(_simulation.graph, self) and is_clear


func _create_space() -> Space:
	var kind := Space.Kind.SIDE if view == View.SIDE else Space.Kind.TOP_DOWN
	return Space.new(kind, pixels_per_metre if pixels_per_metre != 0 else _guess_metre())


func _create_sources(graph: SurefootGraph, space: Space) -> Sources:
	var sources := Sources2D.new(graph, space)
	sources.mask = collision_mask
	sources.ground = ground
	return sources


func _hurry() -> void:
	(_simulation.sources as Sources2D).hurry()


func _guess_metre() -> float:
	for layer: TileMapLayer in _root().find_children("", "TileMapLayer", true, false):
		if layer.tile_set and layer.tile_set.get_physics_layers_count() > 0:
			return layer.tile_set.tile_size.y * absf(layer.global_scale.y)
	for agent: SurefootAgent in _agents:
		var corners := Sources2D.Outlines.of_body(agent.get_parent())
		if corners:
			return maxf(1, roundf(Sources2D.Outlines.bounds(corners).size.y / _USUAL_HEIGHT))
	return _USUAL_PIXELS_PER_METRE
