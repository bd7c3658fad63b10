extends TileMapLayer
## A click digs out a cell of earth, or fills an empty one. The level notices that by itself.

const EARTH := Vector2i(6, 0)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		var cell := local_to_map(get_local_mouse_position())
		if get_cell_atlas_coords(cell) == EARTH:
			erase_cell(cell)
		elif get_cell_source_id(cell) < 0:
			set_cell(cell, 0, EARTH)
