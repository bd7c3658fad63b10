//! Written against release 0.1. It must compile and pass with every later one, so never change it.
//!
//! It calls every public function.

use surefoot::*;

const fn at(x: f32, y: f32) -> Point {
    [x, y, 0.0]
}

fn level() -> Result<(Graph, ProfileId)> {
    let rules = Rules { snap_distance: 3.0, ..Default::default() };
    let graph = Graph::new(&GraphOptions { axes: Axes::YUp, rules, ..Default::default() })?;
    graph.add_box(None, at(0.0, -1.0), at(8.0, 0.0))?;
    graph.add_segment(None, at(10.0, 0.0), at(20.0, 0.0), SegmentKind::OneWay)?;
    let profile =
        graph.create_profile(&ProfileOptions { jump_height: 2.0, ..ProfileOptions::in_units(1.0) })?;
    graph.commit()?;
    Ok((graph, profile))
}

#[test]
fn a_level_is_built_edited_queried_and_saved() -> Result<()> {
    let (graph, profile) = level()?;
    let (start, goal, mut path) = (at(1.0, 0.0), at(19.0, 0.0), Path::default());
    let door = graph.create_obstacle(&ObstacleOptions { tag: 7, ..Default::default() })?;
    graph.move_obstacle(door, at(15.0, 0.0), at(16.0, 9.0), 0.0)?;
    graph.find_path(profile, start, goal, &mut path)?;
    assert!(
        path.kind == PathKind::Partial && path.points.iter().any(|it| it.link_kind == Some(LinkKind::Jump))
    );
    assert_eq!(graph.closest_reachable(profile, start, goal)?, path.points.last().map(|it| it.position));
    assert!(!graph.line_of_sight(at(1.0, 1.0), at(19.0, 1.0))? && graph.tag(door)? == 7);

    let link =
        graph.create_link(&LinkOptions { kind: LinkKind::Teleport, ..Default::default() }, &[start, goal])?;
    graph.set_link_cost(link, Some(2.0))?;
    assert_eq!(graph.nearest_goal(profile, start, &[goal])?.map(|it| it.index), Some(0));
    assert!(
        graph.links(profile)?.iter().any(|it: &BakedLink| it.id == Some(link) && it.from_floor.is_some())
    );
    graph.set_link_enabled(link, false)?;
    assert!(!graph.can_reach(profile, start, goal)?);

    let area = graph.create_area(&AreaOptions { kind: limits::NOT_WALKABLE, ..Default::default() })?;
    let lift =
        graph.create_platform(&PlatformOptions { width: 2.0, ..Default::default() }, &[at(4.0, 5.0)])?;
    graph.move_area(area, at(5.0, 0.0), at(6.0, 1.0), 0.0).and(graph.move_platform(lift, at(4.0, 5.0)))?;
    assert!(graph.spans(profile)?.iter().any(|part: &SpanPart| part.platform == Some(lift)));
    graph.destroy_area(area).and(graph.destroy_platform(lift)).and(graph.destroy_link(link))?;
    graph.destroy_obstacle(door)?;
    assert_eq!(graph.standable_point(profile, at(3.0, 1.0))?, Some(at(3.0, 0.0)));
    assert!(graph.random_point(profile, start, &RandomOptions { seed: 1, ..Default::default() })?.is_some());

    let (bytes, room) = (graph.save()?, graph.create_group(0)?);
    assert!(matches!(Graph::load(&bytes, 1)?.objects()[..], [(Object::Profile(_), 0)]));
    graph.add_saved(Some(room), &bytes)?;
    assert!(
        graph.group_fingerprint(room)? != 0
            && graph.group_bounds(room)? == Some((at(0.0, -1.0), at(20.0, 0.0)))
    );
    graph.clear_group(room)?;
    graph.add_polygon(Some(room), &[start, at(3.0, 0.0), at(2.0, 1.0)])?;
    graph.add_tiles(Some(room), &TileOptions { columns: 1, ..Default::default() }, &[TileKind::Solid])?;
    graph.add_ladder(Some(room), start, at(1.0, 4.0))?;
    assert!(graph.geometry().contains(&Geometry::Ladder([start, at(1.0, 4.0)])));
    assert_eq!((graph.profile_options(profile)?.jump_height, graph.options().kind), (2.0, GraphKind::Side));
    graph.destroy_group(room).and(graph.destroy_profile(ProfileId::from_bits(profile.to_bits())))?;
    assert_eq!((graph.object_count(), graph.bake_progress(), graph.cancel_bake()), (0, None, false));
    Ok(())
}

#[test]
fn a_mesh_is_baked_and_queried() -> Result<()> {
    let floor = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
    for kind in [GraphKind::Mesh, GraphKind::TopDown] {
        let graph = Graph::new(&GraphOptions { kind, ..Default::default() })?;
        match kind {
            GraphKind::Mesh => graph.add_triangles(None, &floor, &[[0, 1, 2], [0, 2, 3]], &[0])?,
            _ => graph.add_floor(None, &[&floor])?,
        }
        let (min, max, from) = ([4.0, 0.0, 4.0], [5.0, 3.0, 5.0], [2.0, 0.0, 4.5]);
        graph
            .add_solid(None, &SolidOptions { min, max, form: VolumeForm::Cylinder, ..Default::default() })?;
        graph.create_obstacle(&ObstacleOptions {
            min,
            max,
            carving: Carving::Never,
            ..Default::default()
        })?;
        graph.commit()?;
        let person = graph.create_profile(&ProfileOptions::person(1.0))?;
        assert!(
            graph.raycast(person, from, [8.0, 0.0, 4.5])?.is_some_and(|hit: MeshPoint| hit.normal.is_some())
        );
        assert!(
            graph.nearest_point(person, from, 1.0)?.is_some() && graph.nearest_edge(person, from)?.is_some()
        );
        assert!(
            graph
                .polygons(person)?
                .iter()
                .flat_map(|it: &MeshPolygon| &it.corners)
                .any(|it: &MeshCorner| it.is_edge)
        );
    }
    Ok(())
}

#[test]
fn an_agent_moves_patrols_chases_and_dies() -> Result<()> {
    let ((graph, profile), position) = (level()?, at(1.0, 0.0));
    let agent = graph
        .create_agent(profile, &AgentOptions { position, built_in_mover: true, ..Default::default() })?;
    let (mut body, mut commands) = (Body { agent, position, ..Default::default() }, [Command::default()]);
    let mut play = |steps: usize| -> Result<AgentStatus> {
        for _ in 0..steps {
            graph.step(&[body], 0.02, &mut commands)?;
            body.position = graph.tick(&Body { position: commands[0].position, ..body }, 0.0)?.position;
        }
        graph.agent_status(agent)
    };
    graph.set_speed(agent, 5.0).and(graph.set_handling(agent, &HandlingOptions::default()))?;
    graph.confine(agent, None).and(graph.warp(agent, position)).and(graph.forget_blocks(agent))?;
    let (asked, mut route): (MoveId, _) = (graph.request_move(agent, at(30.0, 0.0))?, Path::default());
    play(1).and(graph.agent_route(agent, &mut route))?;
    let unreachable = Outcome::Obstructed(Reason::Unreachable);
    assert!(route.kind == PathKind::Partial && play(400)?.last_outcome == Some(unreachable));
    let is_the_end = |event: Event| matches!(event.kind, EventKind::MoveEnded { id, .. } if id == asked);
    assert!(
        std::iter::from_fn(|| graph.poll_event()).any(is_the_end) && graph.agent_blocks(agent)?.is_empty()
    );
    assert_eq!(
        graph.finish_link(agent, true).map_err(|error: Error| error.kind()),
        Err(ErrorKind::InvalidState)
    );
    assert!(graph.request_random_move(agent)?);
    graph
        .stop(agent, StopKind::Safe)
        .and(graph.face(agent, position))
        .and(graph.move_to(agent, at(19.0, 0.0)))?;

    let list = graph.create_waypoints(&[], 0)?;
    let patrol =
        PatrolOptions { strategy: PatrolStrategy::Waypoints, waypoints: Some(list), ..Default::default() };
    graph.set_waypoints(list, &[at(11.0, 0.0), at(19.0, 0.0)]).and(graph.set_patrol(agent, &patrol))?;
    graph.set_gait_speeds(agent, 1.0, 5.0).and(graph.set_mode(agent, Mode::Patrol))?;
    let status = play(50)?;
    assert_eq!(
        (status.activity, status.gait, status.motion),
        (Activity::Following, Gait::Walk, Motion::Moving)
    );

    let player = graph.create_target(position, 0)?;
    graph
        .move_target(player, at(12.0, 0.0))
        .and(graph.set_stop_distance(agent, 1.0))
        .and(graph.approach(agent, player))?;
    graph.set_brain(agent, Some(&BrainOptions { senses: Senses::Game, ..BrainOptions::in_units(1.0) }))?;
    graph.set_brain_targets(agent, &[player, graph.agent_as_target(agent)?])?;
    graph.set_brain_state(agent, BrainState::Patrol).and(graph.alert(agent, position))?;
    graph.perceive(agent, Some(player), Perception::Close)?;
    assert_eq!(play(5)?.brain_state, Some(BrainState::Chase));
    graph.kill(agent)?;
    assert!(!play(1)?.is_moving && commands[0].action == Action::None);
    graph.destroy_agent(agent).and(graph.destroy_target(player)).and(graph.destroy_waypoints(list))
}

#[test]
fn a_planner_solves() -> Result<()> {
    let mut planner = Planner::new(&PlannerOptions::default())?;
    planner.add_constant("top", 2).and(planner.add_variable("floor", 0..=3, 0))?;
    planner.add_action(&ActionOptions { name: "climb", effect: "floor += 1", ..Default::default() })?;
    planner.add_forbidden("floor > top").and(planner.set_goal("floor == top"))?;
    let hint: Hint = planner.solve()?;
    assert_eq!((hint.kind, hint.steps, hint.action), (HintKind::Act, 2, planner.find_action("climb")));
    assert_eq!(
        (planner.apply(0, planner.start_state())?, planner.plan(&[1])?),
        (Some(vec![1]), Some(vec![0]))
    );
    assert_eq!((planner.hint(&[2])?.kind, planner.evaluate("top + 1")?), (HintKind::Solved, 3));
    assert_eq!((planner.action_count(), planner.action_name(0)?), (1, "climb"));
    assert_eq!((planner.state_count(), planner.state(0)?), (3, vec![0]));
    assert!(planner.edges().all(|edge: StateEdge| edge.to == edge.from + 1));
    Ok(())
}
