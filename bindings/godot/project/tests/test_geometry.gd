extends "case.gd"
## What a 2D level reads, and how it keeps up.

const TRANSPOSE := TileSetAtlasSource.TRANSFORM_TRANSPOSE
const FLIP_V := TileSetAtlasSource.TRANSFORM_FLIP_V


func test_every_flip_and_turn_of_a_tile_is_where_the_physics_has_it() -> void:
	var layer := Build.tiles(self, [])
	layer.position = Vector2(7, 3)
	for turn: int in 8:
		var flags := Build.FLIP_H * (turn & 1) + FLIP_V * (turn >> 1 & 1) + TRANSPOSE * (turn >> 2)
		layer.set_cell(Vector2i(turn * 2 - 8, 0), 0, Vector2i(1, 0), flags)
		layer.set_cell(Vector2i(turn * 2 - 8, -2), 0, Vector2i(2, 0), flags)
	var level: SurefootLevel2D = add_level()
	await play(0.1)
	var hidden := 0
	for cell: Vector2i in layer.get_used_cells():
		for corner: Vector2 in Build.corners(Rect2(-11, -9, 22, 18)):
			var inside := layer.to_global(layer.map_to_local(cell) + corner)
			var outside := inside + corner.sign() * 9
			var ray := PhysicsRayQueryParameters2D.create(outside, inside)
			var is_clear := layer.get_world_2d().direct_space_state.intersect_ray(ray).is_empty()
			hidden += int(not is_clear)
			expect_equal(
				[cell, corner, level.has_line_of_sight(outside, inside)], [cell, corner, is_clear]
			)
	expect_equal(hidden, 32)


func test_a_dug_cell_opens_a_way_and_a_built_one_closes_it() -> void:
	var layer := Build.tiles(self, ["########", "#   #  #", "########"])
	add_level()
	var agent := Build.enemy(self, Vector2(48, 64))
	expect_equal(await send(agent, Vector2(200, 64)), UNREACHABLE)
	expect(agent.is_last_move_obstructed(), "the flag is set")
	expect_near(place_of(agent), Vector2(117, 64), 3)
	layer.erase_cell(Vector2i(4, 1))
	expect_equal(await send(agent, Vector2(200, 64)), ARRIVED)
	Build.paint(layer, Vector2i(4, 1), "#")
	expect_equal(await send(agent, Vector2(48, 64)), UNREACHABLE)


func test_a_changed_cell_of_a_large_map_is_found() -> void:
	var rows := ["#".repeat(200), "#   #".rpad(200)]
	for count: int in 20:
		rows.append("#".repeat(200))
	var layer := Build.tiles(self, rows)
	add_level()
	var agent := Build.enemy(self, Vector2(48, 64))
	agent.target_position = Vector2(200, 64)
	await play(0.1)
	layer.erase_cell(Vector2i(4, 1))
	expect_equal(await ending_of(agent), ARRIVED)


func test_the_layers_of_an_old_tile_map_are_read() -> void:
	var map := TileMap.new()
	map.tile_set = Build.tile_set(32)
	for x: int in 8:
		map.set_cell(0, Vector2i(x, 0), 0, Vector2i.ZERO)
	add_child(map)
	add_level()
	expect_equal(await send(Build.enemy(self, Vector2(20, 0)), Vector2(200, 0)), ARRIVED)


func test_only_the_masks_layers_are_read() -> void:
	var level := add_flat_level()
	level.collision_mask = 1
	Build.box(self, Rect2(300, -300, 20, 300)).collision_layer = 4
	expect_equal(await send(Build.enemy(self, Vector2(50, 0)), Vector2(600, 0)), ARRIVED)


func test_round_shapes_and_endless_boundaries_are_solid() -> void:
	var body := Build.box(self, Rect2(-1, -1, 2, 2))
	body.get_child(0).shape = WorldBoundaryShape2D.new()
	var ball := Build.box(self, Rect2(199, -31, 2, 2))
	ball.get_child(0).shape = CircleShape2D.new()
	ball.get_child(0).shape.radius = 30
	add_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	var links := record(agent.link_started)
	expect_equal(await send(agent, Vector2(400, 0)), ARRIVED)
	expect(links.has([SurefootAgent.LinkKind.JUMP, null]), "it jumps the ball")


func test_a_disabled_or_moved_collider_is_noticed() -> void:
	add_flat_level()
	var wall := Build.box(self, Rect2(300, -300, 20, 300))
	var agent := Build.enemy(self, Vector2(250, 0))
	agent.target_position = Vector2(600, 0)
	await play(0.1)
	expect(not agent.is_target_reachable(), "the wall is in the way")
	wall.get_child(0).disabled = true
	await play(0.1)
	expect(agent.is_target_reachable(), "the wall is disabled")
	wall.get_child(0).disabled = false
	wall.position.x = 100
	expect_equal(await ending_of(agent), ARRIVED)


func test_a_room_joins_in_the_background_and_leaves() -> void:
	var level := add_flat_level()
	level.bake_in_background = true
	var agent := Build.enemy(self, Vector2(600, 0))
	await level.bake_finished
	var room := Node2D.new()
	Build.box(room, Rect2(0, 0, 200, 32))
	var native := Build.enemy(room, Vector2(150, 0))
	add_child(room)
	room.position.x = 680
	agent.target_position = Vector2(800, 0)
	native.target_position = Vector2(300, 0)
	var endings := [record(agent.move_ended), record(native.move_ended)]
	await level.bake_finished
	await play(5)
	expect_equal(endings, [[ARRIVED], [ARRIVED]])
	expect_equal(await send(agent, Vector2(600, 0)), ARRIVED)
	room.queue_free()
	await level.bake_finished
	expect_equal(await send(agent, Vector2(800, 0)), UNREACHABLE)


func test_a_saved_bake_is_used_only_where_it_is_true() -> void:
	var level := add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	expect_equal(ResourceSaver.save(level.create_saved_bake(), "user://bake.res"), OK)
	level.free()
	Build.box(self, Rect2(300, -300, 20, 300))
	level = SurefootLevel2D.new()
	level.pixels_per_metre = 32
	level.saved_bake = load("user://bake.res")
	add_level(level)
	expect_equal(await send(agent, Vector2(600, 0)), UNREACHABLE)


func test_a_damaged_saved_bake_is_a_warning() -> void:
	var level := add_flat_level()
	level.saved_bake = SurefootBake.new()
	level.saved_bake.data = "not a bake, but long enough for one".to_ascii_buffer()
	expect_equal(await send(Build.enemy(self, Vector2(50, 0)), Vector2(200, 0)), ARRIVED)
	expect_logged("its saved bake is not used")


func test_from_above_bodies_go_round_walls_and_each_other() -> void:
	Build.tiles(
		self, ["##########", "#    #   #", "#    #   #", "#        #", "#        #", "##########"]
	)
	(add_level() as SurefootLevel2D).view = SurefootLevel2D.View.TOP_DOWN
	var one := Build.enemy(self, Vector2(64, 64), "capsule", Vector2(20, 20))
	var other := Build.enemy(self, Vector2(250, 64), "rigid_capsule", Vector2(20, 20))
	var endings := record(other.move_ended)
	other.target_position = Vector2(64, 64)
	expect_equal(await send(one, Vector2(250, 64)), ARRIVED)
	await play(1)
	expect_equal(endings, [ARRIVED])
	expect_near(place_of(one), Vector2(250, 74), 3)


func test_a_grid_map_is_read_once_godot_has_built_it() -> void:
	var grid := GridMap.new()
	var shape := BoxShape3D.new()
	shape.size = grid.cell_size
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [shape, Transform3D()])
	for x: int in 6:
		grid.set_cell_item(Vector3i(x, -1, 0), 0)
	add_child(grid)
	var level := add_level(SurefootLevel3D.new())
	var agent := Build.enemy_3d(self, Vector3(1, 0.1, 1))
	level.bake_now()
	expect_equal(await send(agent, Vector3(11, 0, 1)), ARRIVED)
	grid.set_cell_item(Vector3i(2, -1, 0), GridMap.INVALID_CELL_ITEM)
	level.rebake()
	expect_equal(await send(agent, Vector3(1, 0, 1)), UNREACHABLE)


func test_a_coin_in_a_tile_map_and_a_scrolling_backdrop_cause_no_bake() -> void:
	var layer := Build.tiles(self, ["########"])
	var parallax := Parallax2D.new()
	Build.tiles(parallax, ["####"]).collision_enabled = false
	add_child(parallax)
	var level := add_level()
	await play(0.1)
	var bakes := record(level.bake_finished)
	layer.add_child(Area2D.new())
	parallax.scroll_offset.x += 50
	await play(0.1)
	expect_equal(bakes.size(), 0)
	Build.box(layer, Rect2(0, -64, 32, 32))
	await play(0.1)
	expect_equal(bakes.size(), 1)
