@tool
extends RefCounted
## What one tile of a [TileSet] stops, round the middle of its cell, as it is flipped and turned.

const Outlines := preload("outlines.gd")

## The name of the tile set's custom data layer, of booleans, that marks ladders.
const LADDER_LAYER := "ladder"

var solids: Array[PackedVector2Array] = []
var one_ways: Array[PackedVector2Array] = []
## Whether it is a solid rectangle that fills its cell. It then has no [member solids].
var is_full := false
var is_ladder := false


func _init(layer: TileMapLayer, cell: Vector2i, mask: int) -> void:
	var tile_set := layer.tile_set
	var source := layer.get_cell_source_id(cell)
	var data := layer.get_cell_tile_data(cell) if tile_set.has_source(source) else null
	if not data:
		return
	if tile_set.get_custom_data_layer_by_name(LADDER_LAYER) >= 0:
		is_ladder = true if data.get_custom_data(LADDER_LAYER) else false
	var turn := _turn(layer.get_cell_alternative_tile(cell))
	for physics: int in tile_set.get_physics_layers_count():
		if tile_set.get_physics_layer_collision_layer(physics) & mask == 0:
			continue
		for index: int in data.get_collision_polygons_count(physics):
			var corners := turn * data.get_collision_polygon_points(physics, index)
			if corners.size() < 3:
				continue
			if data.is_collision_polygon_one_way(physics, index):
				one_ways.append(corners)
			elif _fills_cell(corners, tile_set):
				is_full = true
			else:
				solids.append(corners)


static func _fills_cell(corners: PackedVector2Array, tile_set: TileSet) -> bool:
	var size := Vector2(tile_set.tile_size)
	return (
		tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
		and Outlines.bounds(corners).is_equal_approx(Rect2(-size / 2, size))
		and is_equal_approx(absf(Outlines.signed_area(corners)), 2 * size.x * size.y)
	)


## Godot transposes a tile first, and then flips it.
static func _turn(alternative: int) -> Transform2D:
	var turn := Transform2D.IDENTITY
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H:
		turn = Transform2D.FLIP_X * turn
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V:
		turn = Transform2D.FLIP_Y * turn
	return turn
