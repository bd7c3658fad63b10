@tool
extends RefCounted
## The tops of one-way floors, as the ends of segments in pairs, and where a body is to them.

const Outlines := preload("../geometry/outlines.gd")
const Tile := preload("../geometry/tile.gd")
const Writer := preload("../geometry/writer_2d.gd")


## The y of the lowest of these tops that is under a body, or nearest to that, at which its feet
## would rest. [param radius] is that of its corners.
static func rest_height(tops: PackedVector2Array, bounds: Rect2, radius: float) -> float:
	var left := bounds.position.x + radius
	var right := bounds.end.x - radius
	var lowest := -INF
	for index: int in range(1, tops.size(), 2):
		var from := tops[index - 1]
		var to := tops[index]
		# A round corner hangs lower than the edge that it rests on.
		var aside := maxf(minf(from.x, to.x) - right, left - maxf(from.x, to.x))
		var hang := radius - sqrt(radius ** 2 - aside ** 2) if aside > 0 and aside < radius else 0.0
		for x: float in [left, right]:
			var along := clampf(inverse_lerp(from.x, to.x, x), 0, 1)
			lowest = maxf(lowest, lerpf(from.y, to.y, along) + hang)
	return lowest


## Whether the tops are one level floor, and some of the body's underside is over it.
static func is_level_under(tops: PackedVector2Array, bounds: Rect2, radius: float) -> bool:
	var span := Outlines.bounds(tops)
	var sole := bounds.grow_individual(-radius / 2, 0, -radius / 2, 0)
	return (
		is_zero_approx(span.size.y)
		and sole.position.x < span.end.x
		and sole.end.x > span.position.x
	)


## The tops of a shape that a query has hit. None if it is not a one-way floor.
static func of_hit(hit: Dictionary) -> PackedVector2Array:
	var object := hit.collider as CollisionObject2D
	if object:
		var holder := object.shape_find_owner(hit.shape)
		var to_world := object.global_transform * object.shape_owner_get_transform(holder)
		if (
			not object.is_shape_owner_one_way_collision_enabled(holder)
			or to_world.y.normalized().y <= Writer.LEAST_UPRIGHT
		):
			return PackedVector2Array()
		var ends := PackedVector2Array()
		for index: int in object.shape_owner_get_shape_count(holder):
			var shape := object.shape_owner_get_shape(holder, index)
			ends += (
				Outlines.tops(to_world * Outlines.polygon(shape))
				+ to_world * Outlines.segments(shape)
			)
		return ends
	var layer := hit.collider as TileMapLayer
	return _tile_tops(layer, hit.rid, hit.shape) if layer else PackedVector2Array()


## The physics server does not say whether a shape is one-way, so this asks the tile in its middle.
static func _tile_tops(layer: TileMapLayer, rid: RID, index: int) -> PackedVector2Array:
	var data: Variant = PhysicsServer2D.shape_get_data(PhysicsServer2D.body_get_shape(rid, index))
	var to_world: Transform2D = PhysicsServer2D.body_get_state(
		rid, PhysicsServer2D.BODY_STATE_TRANSFORM
	)
	var corners := (
		to_world
		* PhysicsServer2D.body_get_shape_transform(rid, index)
		* (data as PackedVector2Array)
	)
	var middle := Vector2.ZERO
	for corner: Vector2 in corners:
		middle += layer.to_local(corner) / corners.size()
	var cell := layer.local_to_map(middle)
	for polygon: PackedVector2Array in Tile.new(layer, cell, -1).one_ways:
		if Geometry2D.is_point_in_polygon(middle - layer.map_to_local(cell), polygon):
			return Outlines.tops(corners)
	return PackedVector2Array()
