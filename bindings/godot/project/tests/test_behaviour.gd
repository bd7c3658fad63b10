extends "case.gd"
## Orders, patrols, tactics and the brain.


func test_with_default_settings_an_enemy_wanders() -> void:
	Build.box(self, Rect2(0, 0, 640, 32))
	var level := SurefootLevel2D.new()
	add_child(level)
	var body := Build.box(self, Rect2(300, -100, 20, 28), false, CharacterBody2D.new())
	var agent := SurefootAgent2D.new()
	body.add_child(agent)
	await level.bake_finished
	expect_equal(await ending_of(agent), ARRIVED)
	expect(absf(body.position.x - 310) > 1, "it has walked")


func test_a_goal_that_is_set_in_every_frame_is_one_move() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	var signals := [
		record(agent.move_ended), record(agent.target_reached), record(agent.navigation_finished)
	]
	agent.target_position = Vector2(200, 0)
	expect(not agent.is_navigation_finished(), "an order shows at once")
	for step: int in 120:
		agent.target_position = Vector2(200, 0)
		await get_tree().physics_frame
	expect_equal(signals, [[ARRIVED], [[]], [[]]])
	agent.target_position = Vector2(200, 0)
	expect(agent.is_navigation_finished(), "a goal that it has reached starts no move")


func test_a_goal_interrupts_a_patrol_and_a_stop_cancels_it() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	agent.mode = SurefootAgent.Mode.PATROL
	await play(0.2)
	agent.target_position = Vector2(600, 0)
	await play(1)
	expect_equal(agent.get_current_navigation_path()[-1], Vector2(600, 0))
	agent.stop()
	expect(agent.is_navigation_finished(), "a stop shows at once")
	expect_equal(await ending_of(agent), CANCELLED)


func test_waypoints_that_are_children_stay_where_they_were() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(300, 0))
	for x: float in [-60.0, 60.0]:
		var marker := Marker2D.new()
		marker.position.x = x
		agent.get_parent().add_child(marker)
		agent.waypoints.append(marker)
	agent.patrol = SurefootAgent.Patrol.WAYPOINTS
	agent.mode = SurefootAgent.Mode.PATROL
	for x: float in [240.0, 360.0, 240.0]:
		await agent.waypoint_settled
		expect_near(place_of(agent), Vector2(x, 0), 4)
		agent.speed_scale += 0.2


func test_it_follows_faces_keeps_its_distance_and_flees() -> void:
	add_flat_level()
	var player := _add_player(Vector2(200, 0))
	var agent := Build.enemy(self, Vector2(50, 0))
	agent.target = player
	agent.target_desired_distance = 40
	agent.mode = SurefootAgent.Mode.FOLLOW
	await play(2)
	expect_near(place_of(agent), Vector2(160, 0), 8)
	agent.mode = SurefootAgent.Mode.FACE
	player.position.x = 100
	await play(0.3)
	expect_equal(agent.get_facing(), Vector2.LEFT)
	agent.target_desired_distance = 0
	agent.mode = SurefootAgent.Mode.KEEP_DISTANCE
	await play(2)
	expect_near(place_of(agent), Vector2(244, 0), 48)
	agent.mode = SurefootAgent.Mode.FLEE
	await play(3)
	expect(place_of(agent).x >= 480, "it has fled, but is at %s" % place_of(agent))
	var losses := record(agent.target_lost)
	player.free()
	await play(0.1)
	expect_equal(losses.size(), 1)


func test_the_brain_chases_a_member_of_its_group_that_comes_near() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(50, 0))
	agent.brain_enabled = true
	agent.target_group = &"players"
	var states := record(agent.brain_state_changed)
	await play(0.1)
	var player := _add_player(Vector2(250, 0))
	player.add_to_group(&"players")
	await play(1)
	player.position.x = 150
	await play(1)
	expect_equal(agent.get_current_target(), player)
	expect(place_of(agent).x > 120, "it has chased")
	agent.kill()
	await play(0.1)
	var state := SurefootAgent.BrainState
	expect_equal(states, [[state.IDLE], [state.ALERT], [state.CHASE], [state.DEAD]])


func test_a_snapshot_repeats_a_jump_and_outlives_other_enemies() -> void:
	var level := add_flat_level()
	Build.box(self, Rect2(200, -50, 50, 50))
	var agent := Build.enemy(self, Vector2(100, 0))
	var doomed := Build.enemy(self, Vector2(500, 0))
	agent.target_position = Vector2(600, 0)
	await agent.took_off
	await play(0.1)
	var snapshot := level.take_snapshot()
	await play(1.5)
	var first: Vector2 = place_of(agent)
	agent.stop()
	doomed.get_parent().free()
	var newcomer := Build.enemy(self, Vector2(400, 0), "capsule")
	await play(0.5)
	expect(level.restore(snapshot), "it is restored")
	await play(1.5)
	expect_near(place_of(agent), first, 0.01)
	expect_equal(level._simulation.graph.objects().size(), 2)
	expect_equal(await send(newcomer, Vector2(500, 0)), ARRIVED)


func test_a_recording_is_written() -> void:
	var level := add_flat_level()
	var agent := Build.enemy(self, Vector2(100, 0))
	level.start_recording()
	await send(agent, Vector2(200, 0))
	expect_equal(level.save_recording("user://test.recording"), OK)
	expect(FileAccess.get_file_as_bytes("user://test.recording").size() > 1000, "it has the steps")


func _add_player(feet: Vector2) -> PhysicsBody2D:
	var player := Build.box(
		self, Rect2(feet - Vector2(10, 28), Vector2(20, 28)), false, CharacterBody2D.new()
	)
	player.collision_layer = 4
	return player


func test_a_patrol_goes_on_after_a_stop_in_the_same_frame() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(300, 0))
	agent.patrol = SurefootAgent.Patrol.PACE
	agent.mode = SurefootAgent.Mode.PATROL
	await play(0.5)
	agent.stop()
	agent.mode = SurefootAgent.Mode.PATROL
	var stopped_at: Vector2 = place_of(agent)
	await play(1)
	expect(stopped_at.distance_to(place_of(agent)) > 20, "it paces on")


func test_an_enemy_that_is_killed_before_its_level_starts_stays_dead() -> void:
	var agent := Build.enemy(self, Vector2(300, 0))
	agent.patrol = SurefootAgent.Patrol.PACE
	agent.mode = SurefootAgent.Mode.PATROL
	agent.kill()
	var level := add_flat_level()
	await play(0.5)
	level.pixels_per_metre = 30
	await play(0.5)
	expect_equal(agent.get_brain_state(), SurefootAgent.BrainState.DEAD)
	expect_near(place_of(agent), Vector2(300, 0), 1)


func test_a_walker_becomes_a_flyer_only_when_the_library_says_so() -> void:
	add_flat_level()
	var agent := Build.enemy(self, Vector2(300, 0))
	await play(0.2)
	var body := agent.get_parent() as CharacterBody2D
	var bat := SurefootProfile2D.new()
	bat.flies = true
	agent.profile = bat
	expect_equal(body.motion_mode, CharacterBody2D.MOTION_MODE_GROUNDED)
	await agent.profile_changed
	expect_equal(body.motion_mode, CharacterBody2D.MOTION_MODE_FLOATING)
	expect_equal(await send(agent, Vector2(400, -100)), ARRIVED)
