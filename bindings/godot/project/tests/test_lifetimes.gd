extends "case.gd"
## Freeing, reloading, pausing, and bad input.


func test_nodes_can_be_freed_in_any_order() -> void:
	for first: int in 4:
		for is_queued: bool in [false, true]:
			var level := add_flat_level()
			var ground := get_child(0)
			var agent := Build.enemy(self, Vector2(50, 0))
			var crate := Build.box(self, Rect2(300, -20, 20, 20))
			crate.add_child(SurefootObstacle2D.new())
			agent.target = crate
			agent.mode = SurefootAgent.Mode.FOLLOW
			await play(0.1)
			expect(not agent.is_navigation_finished(), "it is on its way")
			var nodes: Array[Node] = [level, agent.get_parent(), crate, ground]
			for node: Node in nodes.slice(first) + nodes.slice(0, first):
				node.call(&"queue_free" if is_queued else &"free")
				await play(0.03)


func test_a_level_can_be_freed_in_mid_bake_and_by_a_signal() -> void:
	var level := add_flat_level()
	level.bake_in_background = true
	var agent := Build.enemy(self, Vector2(50, 0))
	await play(0.03)
	level.free()
	level = add_flat_level()
	agent.target_reached.connect(level.queue_free)
	agent.target_reached.connect(agent.get_parent().queue_free)
	expect_equal(await send(agent, Vector2(100, 0)), ARRIVED)


func test_a_move_is_cancelled_with_its_level_and_an_order_waits_for_the_next() -> void:
	var level := add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	agent.target_position = Vector2(600, 0)
	await play(0.2)
	level.queue_free()
	expect_equal(await ending_of(agent), CANCELLED)
	agent.target_position = Vector2(200, 0)
	await play(0.2)
	add_level()
	expect_equal(await ending_of(agent), ARRIVED)


func test_a_pooled_enemy_comes_back_alive_and_leaks_nothing() -> void:
	var level := add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	var body := agent.get_parent()
	await play(0.1)
	agent.kill()
	remove_child(body)
	expect_equal(level._simulation.graph.objects().size(), 0)
	agent.target_position = Vector2(200, 0)
	add_child(body)
	expect_equal(await ending_of(agent), ARRIVED)


func test_a_pause_stops_an_enemy_in_mid_jump_and_it_goes_on_after() -> void:
	add_flat_level()
	Build.box(self, Rect2(200, -50, 50, 50))
	var agent := Build.enemy(self, Vector2(100, 0))
	agent.target_position = Vector2(300, 0)
	await agent.took_off
	var paused_at: Vector2 = place_of(agent)
	get_tree().paused = true
	await play(25)
	get_tree().paused = false
	agent.get_parent().process_mode = PROCESS_MODE_DISABLED
	await play(1)
	expect_equal(place_of(agent), paused_at)
	agent.get_parent().process_mode = PROCESS_MODE_INHERIT
	expect_equal(await ending_of(agent), ARRIVED)


func test_a_jump_goes_on_after_a_hit_stop_and_in_slow_motion() -> void:
	add_flat_level()
	Build.box(self, Rect2(200, -50, 50, 50))
	for time_scale: float in [0.0, 0.05, 2.0]:
		for kind: String in ["rectangle", "rigid"]:
			var agent := Build.enemy(self, Vector2(100, 0), kind)
			agent.target_position = Vector2(300, 0)
			await agent.took_off
			Engine.time_scale = time_scale
			await play(0.2)
			Engine.time_scale = 1
			expect_equal([time_scale, kind, await ending_of(agent)], [time_scale, kind, ARRIVED])


func test_an_order_that_is_withdrawn_before_the_bake_is_cancelled() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	var endings := record(agent.move_ended)
	agent.target_position = Vector2(600, 0)
	agent.stop()
	await play(0.2)
	expect_equal(endings, [CANCELLED])


func test_a_crate_that_falls_out_of_range_is_gone_and_is_logged_once() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	var crate := Build.box(self, Rect2(100, -200, 20, 200), false, RigidBody2D.new())
	var chaser := Build.enemy(self, Vector2(50, 0))
	crate.add_child(SurefootObstacle2D.new())
	chaser.target = crate
	chaser.mode = SurefootAgent.Mode.FOLLOW
	await play(0.1)
	crate.position.y = 1e7
	PhysicsServer2D.body_set_state(
		crate.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM, crate.transform
	)
	await play(0.1)
	expect_equal(await send(agent, Vector2(200, 0)), ARRIVED)
	expect(messages.size() == 2, "one error as an obstacle, and one as a target")
	expect_logged("past the limit")


func test_the_demos_play_and_reload() -> void:
	for path: String in ["res://demo/platformer.tscn", "res://demo/yard.tscn"]:
		get_tree().change_scene_to_file(path)
		await play(0.05)
		get_tree().reload_current_scene()
		await play(0.05)
		var scene := get_tree().current_scene
		(scene.find_children("", "SurefootLevel")[0] as SurefootLevel).bake_now()
		var agents := scene.find_children("", "SurefootAgent")
		var starts := agents.map(place_of)
		await play(2.5)
		for index: int in agents.size():
			expect(
				place_of(agents[index]).distance_to(starts[index]) > 1,
				"%s moves" % agents[index].get_path()
			)
			expect_equal(agents[index]._get_configuration_warnings(), PackedStringArray())
		get_tree().unload_current_scene()


func test_bad_input_is_an_error_that_names_its_cause_and_harms_nobody_else() -> void:
	add_flat_level()
	var bad := Build.enemy(self, Vector2(50, 0))
	var good := Build.enemy(self, Vector2(50, 0))
	bad.target_position = Vector2(NAN, 0)
	expect_logged("its target position cannot be")
	expect_equal(await send(bad, Vector2(1e30, 0)), UNREACHABLE)
	expect_logged("1e30")
	bad.min_distance = 1000
	await play(0.1)
	expect_logged("max_distance")
	bad.get_parent().velocity = Vector2(INF, 0)
	expect_equal(await send(good, Vector2(100, 0)), ARRIVED)
	expect_logged("is not finite")


func test_a_refused_profile_ends_moves_until_it_is_put_right() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	agent.profile = SurefootProfile2D.new()
	agent.profile.run_speed = -1
	expect_equal(await send(agent, Vector2(100, 0)), UNREACHABLE)
	expect_logged("its profile is refused: run_speed")
	agent.profile.run_speed = 100
	expect_equal(await send(agent, Vector2(100, 0)), ARRIVED)


func test_warnings_name_what_is_missing() -> void:
	var agent := Build.enemy(self, Vector2(50, -200))
	agent.held = true
	_expect_warning(agent, "no level")
	var level := add_level()
	level.bake_now()
	_expect_warning(level, "No static body")
	Build.box(self, Rect2(0, 0, 640, 32)).collision_layer = 4
	level.bake_now()
	_expect_warning(agent, "does not collide with")
	_expect_warning(agent, "No floor")
	agent.mode = SurefootAgent.Mode.FLEE
	_expect_warning(agent, "Target Group")
	var obstacle := SurefootObstacle2D.new()
	add_child(obstacle)
	_expect_warning(obstacle, "must be a body")


func _expect_warning(node: Node, text: String) -> void:
	var warnings := " ".join(node.call(&"_get_configuration_warnings"))
	expect(text in warnings, "'%s' in '%s'" % [text, warnings])
