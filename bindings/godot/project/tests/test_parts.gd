extends "case.gd"
## Links, ladders, obstacles, areas and platforms.


func test_a_teleporter_leads_over_a_wall_while_it_is_enabled() -> void:
	var link := _add_link_over_wall(SurefootAgent.LinkKind.TELEPORT)
	var agent := Build.enemy(self, Vector2(200, 0), "rigid")
	var links := record(agent.link_started)
	expect_equal(await send(agent, Vector2(500, 0)), ARRIVED)
	expect_equal(links, [[SurefootAgent.LinkKind.TELEPORT, link]])
	link.enabled = false
	expect_equal(await send(agent, Vector2(200, 0)), UNREACHABLE)


func test_the_game_carries_a_body_over_a_custom_link() -> void:
	_add_link_over_wall(SurefootAgent.LinkKind.CUSTOM)
	var agent := Build.enemy(self, Vector2(200, 0))
	agent.target_position = Vector2(500, 0)
	await agent.link_started
	await (
		create_tween()
		. tween_property(agent.get_parent(), "position", agent.get_link_end(), 0.5)
		. finished
	)
	agent.finish_link()
	expect_equal(await ending_of(agent), ARRIVED)


func test_a_ladder_node_is_climbed() -> void:
	add_flat_level()
	Build.box(self, Rect2(300, -200, 100, 200))
	var ladder := SurefootLadder2D.new()
	ladder.position = Vector2(284, 0)
	ladder.height = 200
	add_child(ladder)
	expect_equal(await send(Build.enemy(self, Vector2(200, 0)), Vector2(350, -200)), ARRIVED)


func test_a_loose_crate_is_a_step_until_it_is_freed() -> void:
	add_flat_level()
	Build.box(self, Rect2(400, -110, 240, 110))
	var crate := Build.box(self, Rect2(340, -50, 50, 50), false, RigidBody2D.new())
	crate.add_child(SurefootObstacle2D.new())
	var agent := Build.enemy(self, Vector2(200, 0))
	expect_equal(await send(agent, Vector2(500, -110)), ARRIVED)
	crate.free()
	agent.warp(Vector2(200, 0))
	expect_equal(await send(agent, Vector2(550, -110)), UNREACHABLE)


func test_a_hazard_is_jumped_and_a_priced_area_is_the_profiles_choice() -> void:
	add_flat_level()
	var area := SurefootArea2D.new()
	area.position = Vector2(300, -8)
	area.size = Vector2(32, 16)
	add_child(area)
	var agent := Build.enemy(self, Vector2(200, 0))
	var links := record(agent.link_started)
	expect_equal(await send(agent, Vector2(400, 0)), ARRIVED)
	expect_equal(links.size(), 1)
	area.hazard = false
	expect_equal(await send(agent, Vector2(200, 0)), ARRIVED)
	expect_equal(links.size(), 1)
	agent.profile = SurefootProfile2D.new()
	agent.profile.area_costs = [0, INF]
	await agent.profile_changed
	expect_equal(await send(agent, Vector2(400, 0)), ARRIVED)
	expect_equal(links.size(), 2)


func test_a_lift_is_ridden() -> void:
	add_flat_level()
	Build.lift(self, Rect2(642, 0, 96, 10), Vector2(0, -200))
	Build.box(self, Rect2(740, -200, 200, 32))
	expect_equal(await send(Build.enemy(self, Vector2(500, 0)), Vector2(850, -200)), ARRIVED)


func test_a_3d_door_a_hazard_and_a_link_change_the_way() -> void:
	add_level(SurefootLevel3D.new())
	Build.block(self, Vector3(0, -0.5, 0), Vector3(3, 1, 10))
	var door := Build.block(self, Vector3(0, 1, 0), Vector3(0.3, 2, 3), Basis(Vector3.UP, PI / 2))
	door.add_child(SurefootObstacle3D.new())
	var agent := Build.enemy_3d(self, Vector3(0, 0, 4))
	expect_equal(await send(agent, Vector3(0, 0, -4)), UNREACHABLE)
	door.get_child(0).disabled = true
	expect_equal(await send(agent, Vector3(0, 0, -4)), ARRIVED)
	var lava := SurefootArea3D.new()
	lava.size = Vector3(4, 1, 1)
	add_child(lava)
	expect_equal(await send(agent, Vector3(0, 0, 4)), UNREACHABLE)
	var link := SurefootLink3D.new()
	link.start_position = Vector3(0, 0, 1.5)
	link.end_position = Vector3(0, 0, -1.5)
	link.kind = SurefootAgent.LinkKind.TELEPORT
	add_child(link)
	expect_equal(await send(agent, Vector3(0, 0, 4)), ARRIVED)


func _add_link_over_wall(kind: SurefootAgent.LinkKind) -> SurefootLink2D:
	add_flat_level()
	Build.box(self, Rect2(300, -300, 20, 300))
	var link := SurefootLink2D.new()
	link.kind = kind
	link.position = Vector2(250, 0)
	link.end_position = Vector2(150, 0)
	add_child(link)
	return link
