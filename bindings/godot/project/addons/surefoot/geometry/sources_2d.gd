@tool
extends "sources.gd"
## Reads tile map layers, static bodies and ladders.

const Outlines := preload("outlines.gd")
const Space := preload("../space.gd")
const TileReader := preload("tile_reader.gd")
const Writer := preload("writer_2d.gd")

## An edit of up to this many chunks of tiles, or bodies, is baked at once.
const SMALL_EDIT := 4
## How far an endless boundary is taken to reach each way, in metres.
const BOUNDARY_REACH := 500.0
## Seen from above, the ground reaches this far past the shapes and tiles, in metres.
const GROUND_MARGIN := 16.0

## Seen from above, the ground. With no area, it follows the shapes.
var ground := Rect2()

var _writer: Writer
## By the instance id of their layer.
var _tile_readers := {}
var _ground_written := Rect2()
var _ground_group := 0


func _init(to_graph: SurefootGraph, space: Space) -> void:
	graph = to_graph
	_writer = Writer.new(graph, space)


func update() -> Change:
	var change := super()
	var chunks := 0
	for id: int in _tile_readers:
		var changed := (_tile_readers[id] as TileReader).update()
		if changed > 0:
			chunks += changed
			Log.check(graph, instance_from_id(id) as Node)
	if chunks > 0:
		change = maxi(change, Change.SMALL if chunks <= SMALL_EDIT else Change.LARGE) as Change
	if change != Change.NONE and _writer.space.kind == Space.Kind.TOP_DOWN:
		_write_ground()
	return change


## Makes the next update compare the cells of every layer, however large.
func hurry() -> void:
	for reader: TileReader in _tile_readers.values():
		reader.hurry()


func _source_of(node: Node) -> Node:
	if node is TileMapLayer and _is_backdrop(node as TileMapLayer):
		return null
	var is_static := node is StaticBody2D and not node is AnimatableBody2D
	return node if is_static or node is TileMapLayer or node is SurefootLadder2D else null


func _signature(source: Node) -> Array:
	var signature := [(source as Node2D).global_transform]
	if source is TileMapLayer:
		var layer := source as TileMapLayer
		return signature + [layer.enabled, layer.collision_enabled, layer.tile_set]
	if source is SurefootLadder2D:
		return signature + [(source as SurefootLadder2D).height]
	signature.append((source as StaticBody2D).collision_layer)
	for child: Node in source.get_children():
		if child is CollisionShape2D or child is CollisionPolygon2D:
			for property: StringName in [
				&"transform", &"disabled", &"one_way_collision", &"shape", &"polygon"
			]:
				signature.append(child.get(property))
	return signature


func _size_of_change(ids: Array) -> Change:
	var is_small := ids.size() <= SMALL_EDIT and not has_new_nodes
	return Change.SMALL if is_small else Change.LARGE


func _forget(id: int) -> void:
	super(id)
	if _tile_readers.has(id):
		(_tile_readers[id] as TileReader).clear()
		_tile_readers.erase(id)


func _read(source: Node, group: int) -> void:
	if source is TileMapLayer:
		_read_layer(source as TileMapLayer)
	elif source is SurefootLadder2D:
		var ladder := source as SurefootLadder2D
		_writer.add_ladder(
			group, ladder.global_position, ladder.to_global(Vector2(0, -ladder.height))
		)
	elif _accept_layers((source as StaticBody2D).collision_layer):
		for child: Node in source.get_children():
			if child is CollisionShape2D:
				_read_shape(child as CollisionShape2D, group)
			elif child is CollisionPolygon2D:
				_read_polygon(child as CollisionPolygon2D, group)


## A layer that scrolls and stops nothing would be read again and again for no gain.
func _is_backdrop(layer: TileMapLayer) -> bool:
	var has_physics := layer.tile_set and layer.tile_set.get_physics_layers_count() > 0
	var scrolls := layer.get_parent() is Parallax2D or layer.get_parent() is ParallaxLayer
	return scrolls and not (has_physics and layer.collision_enabled)


func _read_layer(layer: TileMapLayer) -> void:
	if not layer.tile_set or not layer.enabled:
		return
	_watch(layer.tile_set)
	var layers := 0
	for physics: int in layer.tile_set.get_physics_layers_count() if layer.collision_enabled else 0:
		layers |= layer.tile_set.get_physics_layer_collision_layer(physics)
	# A layer that stops nothing may still have ladders, or be the ground.
	_tile_readers[layer.get_instance_id()] = TileReader.new(
		layer, _writer, mask if _accept_layers(layers) else 0
	)


func _read_shape(node: CollisionShape2D, group: int) -> void:
	if node.disabled or not node.shape:
		return
	_watch(node.shape)
	var to_world := node.global_transform
	var one_way := node.one_way_collision and _writer.is_upright(to_world)
	var boundary := node.shape as WorldBoundaryShape2D
	if boundary:
		var middle := boundary.normal * boundary.distance
		var along := boundary.normal.orthogonal() * BOUNDARY_REACH * _writer.space.metre
		_writer.add_segments(
			group, to_world * PackedVector2Array([middle - along, middle + along]), one_way
		)
	_writer.add_polygon(group, to_world * Outlines.polygon(node.shape), one_way)
	_writer.add_segments(group, to_world * Outlines.segments(node.shape), one_way)


func _read_polygon(node: CollisionPolygon2D, group: int) -> void:
	if node.disabled:
		return
	var corners := node.global_transform * node.polygon
	var one_way := node.one_way_collision and _writer.is_upright(node.global_transform)
	if node.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
		_writer.add_polygon(group, corners, one_way)
		return
	for index: int in corners.size():
		_writer.add_segments(
			group, PackedVector2Array([corners[index - 1], corners[index]]), one_way
		)


func _write_ground() -> void:
	var wanted := (
		ground if ground.has_area() else _writer.bounds.grow(GROUND_MARGIN * _writer.space.metre)
	)
	if wanted != _ground_written:
		if _ground_group:
			graph.destroy_group(_ground_group)
		_ground_group = graph.create_group()
		_ground_written = wanted
		graph.add_floor(_ground_group, Outlines.of_rect(wanted))
