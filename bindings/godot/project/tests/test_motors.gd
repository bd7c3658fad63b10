extends "case.gd"
## How bodies are moved.

const KINDS: Array[String] = ["rectangle", "capsule", "rigid", "rigid_capsule"]


func test_every_body_climbs_a_ladder_and_drops_through_floors() -> void:
	Build.tiles(self, ["", "#T---#", " H", " H", " H  -", " H", " H", "######"])
	add_level()
	for kind: String in KINDS:
		var agent := Build.enemy(self, Vector2(100, 224), kind)
		agent.profile = SurefootProfile2D.new()
		agent.profile.jump_height = 0
		var links := record(agent.link_started)
		expect_equal([kind, await send(agent, Vector2(144, 32))], [kind, ARRIVED])
		expect_equal([kind, await send(agent, Vector2(144, 128))], [kind, ARRIVED])
		expect_equal(
			links, [[SurefootAgent.LinkKind.CLIMB, null], [SurefootAgent.LinkKind.DROP, null]]
		)
		expect_near(place_of(agent), Vector2(144, 128), 3)


func test_a_one_way_shape_is_passed_on_a_body_that_has_solid_ones_too() -> void:
	add_level()
	var ground := Build.box(self, Rect2(0, 0, 300, 32))
	var shelf := Build.box(self, Rect2(0, -60, 300, 8), true)
	shelf.get_child(0).reparent(ground)
	var agent := Build.enemy(self, Vector2(150, -60))
	expect_equal(await send(agent, Vector2(150, 0)), ARRIVED)
	expect_near(place_of(agent), Vector2(150, 0), 3)


func test_a_rigid_body_keeps_clear_of_its_floor_so_that_no_seam_catches_it() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(20, -1), "rigid")
	agent.target_position = Vector2(600, 0)
	var lowest := -INF
	await play(0.3)
	for step: int in 60:
		await get_tree().physics_frame
		lowest = maxf(lowest, place_of(agent).y)
	expect(lowest < -0.01, "its feet are over the floor, but were at %s" % lowest)


func test_a_rigid_body_does_not_slide_off_the_foot_of_a_slope_that_it_lands_on() -> void:
	add_flat_level()
	Build.polygon(self, [Vector2(88, -286), Vector2(151, -250), Vector2(151, 0), Vector2(88, 0)])
	var jumper := SurefootProfile2D.new()
	jumper.run_speed = 144
	jumper.jump_height = 71.6
	# Such long jumps land on its very end.
	for edge: int in range(268, 280):
		var ledge := Build.box(self, Rect2(edge, -291, 160, 291))
		var agent := Build.enemy(self, Vector2(320, -291), "rigid", Vector2(25, 39))
		agent.profile = jumper
		expect_equal([edge, await send(agent, Vector2(110, -280))], [edge, ARRIVED])
		ledge.free()
		agent.get_parent().queue_free()


func test_a_body_crosses_a_gap_of_about_its_own_width() -> void:
	add_flat_level()
	for gap: float in [31.9, 32.0, 32.3]:
		var far_side := Build.box(self, Rect2(640 + gap, 0, 200, 32))
		for kind: String in KINDS:
			var agent := Build.enemy(self, Vector2(600, 0), kind, Vector2(32, 40))
			expect_equal([gap, kind, await send(agent, Vector2(750, 0))], [gap, kind, ARRIVED])
		far_side.free()


func test_a_jump_velocity_gives_the_height_that_the_projects_gravity_allows() -> void:
	add_flat_level()
	Build.box(self, Rect2(0, -70, 100, 70))
	Build.box(self, Rect2(540, -90, 100, 90))
	var agent := Build.enemy(self, Vector2(300, 0))
	agent.profile = SurefootProfile2D.new()
	agent.profile.jump_height = 0
	agent.profile.jump_velocity = -400
	expect_equal(await send(agent, Vector2(50, -70)), ARRIVED)
	expect_equal(await send(agent, Vector2(600, -90)), UNREACHABLE)
	var jumps := record(agent.air_jumped)
	agent.profile.air_jumps = 1
	expect_equal(await send(agent, Vector2(600, -90)), ARRIVED)
	expect_equal(jumps.size(), 1)


func test_a_dash_and_wall_jumps_are_carried_out() -> void:
	add_flat_level()
	Build.box(self, Rect2(830, 0, 300, 32))
	Build.box(self, Rect2(0, -220, 100, 220))
	Build.box(self, Rect2(164, -400, 32, 350))
	for kind: String in ["rectangle", "rigid"]:
		var agent := Build.enemy(self, Vector2(500, 0), kind)
		agent.profile = SurefootProfile2D.new()
		agent.profile.wall_jump_velocity = Vector2(160, -380)
		agent.profile.dash_speed = 600
		var moves := [record(agent.dashed), record(agent.wall_jumped)]
		expect_equal([kind, await send(agent, Vector2(900, 0))], [kind, ARRIVED])
		expect_equal([kind, await send(agent, Vector2(50, -220))], [kind, ARRIVED])
		expect(moves[0] and moves[1], "it dashes, and jumps from a wall")


func test_a_script_can_move_the_body_itself() -> void:
	add_flat_level()
	Build.box(self, Rect2(200, -50, 50, 50))
	var agent := Build.enemy(self, Vector2(50, 0))
	var body := agent.get_parent() as CharacterBody2D
	agent.moves_body = false
	agent.target_position = Vector2(400, 0)
	await play(0.5)
	expect_equal(body.position, Vector2(50, 0))
	for step: int in 400:
		body.velocity = agent.get_next_velocity()
		body.move_and_slide()
		await get_tree().physics_frame
	expect_near(body.position, Vector2(400, 0), 3)


func test_a_node_with_no_physics_is_moved_along_the_level() -> void:
	add_flat_level()
	Build.box(self, Rect2(200, -50, 50, 50))
	var ghost := Node2D.new()
	var agent := SurefootAgent2D.new()
	ghost.position = Vector2(50, 0)
	ghost.add_child(agent)
	add_child(ghost)
	expect_equal(await send(agent, Vector2(400, 0)), ARRIVED)
	expect_near(ghost.position, Vector2(400, 0), 2)


func test_a_held_body_is_knocked_back_and_then_goes_on() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(300, 0))
	agent.target_position = Vector2(600, 0)
	await play(0.1)
	agent.held = true
	agent.get_parent().velocity = Vector2(-200, -200)
	await play(2)
	expect(
		place_of(agent).x < 250 and agent.get_parent().velocity == Vector2.ZERO,
		"it rests farther back"
	)
	agent.held = false
	expect_equal(await ending_of(agent), ARRIVED)


func test_a_flyer_goes_round_a_wall() -> void:
	add_flat_level()
	Build.box(self, Rect2(300, -200, 20, 200))
	var agent := Build.enemy(self, Vector2(200, -50), "capsule")
	agent.profile = SurefootProfile2D.new()
	agent.profile.flies = true
	expect_equal(await send(agent, Vector2(400, -50)), ARRIVED)
	await play(1)
	expect_near(place_of(agent), Vector2(400, -50), 3)


func test_a_3d_body_takes_stairs_and_turns_to_face_its_way() -> void:
	add_level(SurefootLevel3D.new())
	Build.block(self, Vector3(0, -0.5, 0), Vector3(12, 1, 4))
	for step: int in 4:
		Build.block(
			self, Vector3(3 + step * 0.25, 0.15 + step * 0.3, 0), Vector3(6 - step * 0.5, 0.3, 4)
		)
	var agent := Build.enemy_3d(self, Vector3(-4, 0, 0))
	expect_equal(await send(agent, Vector3(5, 1.2, 0)), ARRIVED)
	expect_near(place_of(agent), Vector3(5, 1.2, 0), 0.1)
	expect_near(-agent.get_parent().basis.z, Vector3.RIGHT, 0.1)
	expect_equal(await send(agent, Vector3(-4, 0, 0)), ARRIVED)


func test_a_3d_level_reads_csg_shapes_where_they_are() -> void:
	add_level(SurefootLevel3D.new())
	var holder := Node3D.new()
	var ground := CSGBox3D.new()
	holder.position = Vector3(20, 3, 0)
	ground.size = Vector3(8, 1, 4)
	ground.use_collision = true
	holder.add_child(ground)
	add_child(holder)
	expect_equal(
		await send(Build.enemy_3d(self, Vector3(17, 3.6, 0)), Vector3(23, 3.5, 0)), ARRIVED
	)
	expect_logged("had to parse RenderingServer meshes")
