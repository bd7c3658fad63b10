@tool
extends RefCounted
## Keeps the graph the same as one [TileMapLayer]. Each square chunk of cells has a group, so a
## changed cell is a local edit.

const Outlines := preload("outlines.gd")
const Tile := preload("tile.gd")
const Writer := preload("writer_2d.gd")

const CHUNK := 16
## Godot does not tell when a cell is set, so the layer's data is compared with a copy. A layer with
## more data than this is not compared in every step, which keeps the mean cost level.
const BYTES_PER_STEP := 24_000

var _layer: TileMapLayer
var _writer: Writer
var _mask: int
var _data := PackedByteArray()
var _steps_to_wait := 0
## By source, atlas coordinates and alternative.
var _tiles := {}
## By chunk.
var _groups := {}
## A ladder may cross chunks, so all of them share one group.
var _ladder_cells := {}
var _ladder_group := 0


func _init(layer: TileMapLayer, writer: Writer, mask: int) -> void:
	_layer = layer
	_writer = writer
	_mask = mask


## Reads the chunks whose cells have changed, and returns how many there were.
func update() -> int:
	_steps_to_wait -= 1
	if _steps_to_wait > 0:
		return 0
	var data := _layer.tile_map_data
	_steps_to_wait = ceili(data.size() / float(BYTES_PER_STEP))
	var chunks := {}
	for cell: Vector2 in SurefootGraph.changed_cells(_data, data) if data != _data else []:
		chunks[Vector2i((cell / CHUNK).floor())] = true
	_data = data
	if chunks.is_empty():
		return 0
	var ladders_before := _ladder_cells.duplicate()
	for chunk: Vector2i in chunks:
		_read_chunk(chunk)
	if _ladder_cells != ladders_before:
		_write_ladders()
	return chunks.size()


## Makes the next update compare the cells.
func hurry() -> void:
	_steps_to_wait = 0


func clear() -> void:
	for group: int in _groups.values() + ([_ladder_group] if _ladder_group else []):
		_writer.graph.destroy_group(group)


func _read_chunk(chunk: Vector2i) -> void:
	var group := _renew(_groups.get(chunk, 0))
	_groups[chunk] = group
	var first := chunk * CHUNK
	_writer.include(Outlines.bounds(_box(first, first + Vector2i.ONE * (CHUNK - 1))))
	for y: int in range(first.y, first.y + CHUNK):
		# Full cells side by side become one box.
		var run := 0
		for x: int in range(first.x, first.x + CHUNK + 1):
			if x < first.x + CHUNK and _read_cell(group, Vector2i(x, y)):
				run += 1
			elif run > 0:
				_writer.add_polygon(group, _box(Vector2i(x - run, y), Vector2i(x - 1, y)), false)
				run = 0


## Adds all that a cell has but a full block, and says whether it has that.
func _read_cell(group: int, cell: Vector2i) -> bool:
	var tile := _tile_at(cell)
	if tile and tile.is_ladder:
		_ladder_cells[cell] = true
	else:
		_ladder_cells.erase(cell)
	if tile and (tile.solids or tile.one_ways):
		var to_world := _layer.global_transform.translated_local(_layer.map_to_local(cell))
		for corners: PackedVector2Array in tile.solids:
			_writer.add_polygon(group, to_world * corners, false)
		for corners: PackedVector2Array in tile.one_ways:
			_writer.add_polygon(group, to_world * corners, _writer.is_upright(to_world))
	return tile and tile.is_full


func _tile_at(cell: Vector2i) -> Tile:
	var source := _layer.get_cell_source_id(cell)
	if source < 0:
		return null
	var atlas := _layer.get_cell_atlas_coords(cell)
	var key := Vector4i(source, atlas.x, atlas.y, _layer.get_cell_alternative_tile(cell))
	if not _tiles.has(key):
		_tiles[key] = Tile.new(_layer, cell, _mask)
	return _tiles[key]


func _write_ladders() -> void:
	_ladder_group = _renew(_ladder_group)
	for top: Vector2i in _ladder_cells:
		if _ladder_cells.has(top + Vector2i.UP):
			continue
		var bottom := top
		while _ladder_cells.has(bottom + Vector2i.DOWN):
			bottom += Vector2i.DOWN
		var box := _box(top, bottom)
		_writer.add_ladder(_ladder_group, (box[0] + box[1]) / 2, (box[2] + box[3]) / 2)


## The corners, in the world, of the cells from one to another.
func _box(first: Vector2i, last: Vector2i) -> PackedVector2Array:
	var half := Vector2(_layer.tile_set.tile_size) / 2
	var rect := Rect2(_layer.map_to_local(first) - half, Vector2.ZERO)
	return _layer.global_transform * Outlines.of_rect(rect.expand(_layer.map_to_local(last) + half))


func _renew(group: int) -> int:
	if group:
		_writer.graph.destroy_group(group)
	return _writer.graph.create_group()
