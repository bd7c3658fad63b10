//! What a bake makes of each kind of ground.

use surefoot::*;

use crate::support::*;

fn trip(graph: Graph, profile: &ProfileOptions, from: [f32; 2], to: [f32; 2]) -> Vec<LinkKind> {
    let mut game = Game::new(graph, profile, from[0], from[1]);
    game.go(to[0], to[1]);
    game.assert_ends(Outcome::Arrived, to[0], to[1]);
    assert_eq!(game.count(|kind| matches!(kind, EventKind::LinkEnded { crossed: false, .. })), 0);
    game.links()
}

fn reaches(graph: &Graph, profile: &ProfileOptions, from: [f32; 2], to: [f32; 2]) -> bool {
    graph.can_reach(graph.create_profile(profile).unwrap(), at(from[0], from[1]), at(to[0], to[1])).unwrap()
}

fn segments(kind: SegmentKind, points: &[[f32; 2]]) -> impl FnOnce(&Graph) {
    move |graph| {
        points.windows(2).for_each(|ends| {
            graph.add_segment(None, at(ends[0][0], ends[0][1]), at(ends[1][0], ends[1][1]), kind).unwrap()
        })
    }
}

#[test]
fn separate_tiles_are_one_span_across_any_number_of_chunks() {
    let tiles: Vec<Rect> = (0..100).map(|x| floor(x as f32, x as f32 + 1.0)).collect();
    let graph = level(&tiles);
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    let parts: Vec<_> = graph
        .spans(profile)
        .unwrap()
        .iter()
        .map(|part| (part.span, (part.to[0] * 1e4).round() / 1e4, part.standable))
        .collect();
    assert_eq!(parts, [(0, 0.0, false), (0, 100.0, true), (0, 100.4, false)]);
}

#[test]
fn a_tile_grid_has_solids_one_way_floors_and_ladders() {
    let rows = ["########", "..H.....", "..H.....", "..H.....", "..H###--"];
    let tile = |cell| match cell {
        '#' => TileKind::Solid,
        'H' => TileKind::Ladder,
        '-' => TileKind::OneWay,
        _ => TileKind::Empty,
    };
    let tiles: Vec<TileKind> = rows.concat().chars().map(tile).collect();
    let grid = || {
        level_with(&[], |graph| {
            graph.add_tiles(None, &TileOptions { columns: 8, ..Default::default() }, &tiles).unwrap()
        })
    };
    let body = ProfileOptions { climbs: true, drops_through: true, ..ProfileOptions::default() };
    assert_eq!(trip(grid(), &body, [0.5, 1.0], [7.0, 5.0]), [LinkKind::Climb]);
    assert_eq!(trip(grid(), &body, [7.0, 5.0], [7.0, 1.0]), [LinkKind::Drop]);
}

#[test]
fn segments_that_meet_are_walked_as_one_floor() {
    let hills =
        [[0.0, 0.0], [5.0, 0.0], [8.0, 3.0], [9.0, 3.0], [12.0, 1.0], [14.0, 2.0], [15.0, 1.0], [20.0, 1.0]];
    for kind in [SegmentKind::Solid, SegmentKind::OneWay] {
        assert_eq!(
            trip(
                level_with(&[], segments(kind, &hills)),
                &ProfileOptions::default(),
                [1.0, 0.0],
                [19.0, 1.0]
            ),
            []
        );
        assert_eq!(
            trip(
                level_with(&[], segments(kind, &hills)),
                &ProfileOptions::default(),
                [19.0, 1.0],
                [1.0, 0.0]
            ),
            []
        );
    }
}

#[test]
fn a_slope_is_walked_up_to_the_profiles_limit() {
    let graph =
        level_with(&[], segments(SegmentKind::Solid, &[[0.0, 0.0], [5.0, 0.0], [9.0, 4.0], [14.0, 4.0]]));
    for (max_slope, walks) in [(44.0, false), (45.0, true)] {
        assert_eq!(
            reaches(
                &graph,
                &ProfileOptions { max_slope, ..ProfileOptions::default() },
                [1.0, 0.0],
                [12.0, 4.0]
            ),
            walks
        );
    }
}

#[test]
fn a_one_way_ramp_is_walked_up_or_walked_under() {
    let stairs = || {
        level_with(&[floor(0.0, 20.0)], segments(SegmentKind::OneWay, &[[5.0, 0.0], [9.0, 3.0], [14.0, 3.0]]))
    };
    let dropper = ProfileOptions { drops_through: true, ..ProfileOptions::default() };
    assert_eq!(trip(stairs(), &ProfileOptions::default(), [1.0, 0.0], [12.0, 3.0]), []);
    assert_eq!(
        trip(stairs(), &ProfileOptions { max_fall: 0.0, ..dropper.clone() }, [12.0, 3.0], [12.0, 0.0]),
        []
    );
    assert_eq!(trip(stairs(), &dropper, [1.0, 0.0], [12.0, 0.0]), []);
    assert_eq!(trip(stairs(), &ProfileOptions::default(), [1.0, 0.0], [12.0, 0.0]), [LinkKind::Fall]);
    for profile in [&dropper, &ProfileOptions::default()] {
        // The middle of its feet is not yet over the ramp, which holds up its toe.
        let graph = stairs();
        let goal = graph.standable_point(graph.create_profile(profile).unwrap(), at(4.9, 0.225));
        assert_near(goal.unwrap().unwrap(), 4.9, 0.225, 0.01);
    }
}

#[test]
fn a_slot_narrower_than_the_body_is_walked_over_but_never_stopped_on() {
    let slotted = || level(&[floor(0.0, 5.0), floor(5.6, 10.0)]);
    assert_eq!(trip(slotted(), &ProfileOptions::default(), [1.0, 0.0], [9.0, 0.0]), []);
    assert!(!reaches(
        &slotted(),
        &ProfileOptions { width: 0.5, ..ProfileOptions::default() },
        [1.0, 0.0],
        [9.0, 0.0]
    ));
    let game = Game::new(slotted(), &ProfileOptions::default(), 1.0, 0.0);
    assert_eq!(game.graph.standable_point(game.profile, at(5.2, 0.0)).unwrap(), Some(at(5.0, 0.0)));
}

#[test]
fn a_slot_that_is_a_hair_wider_than_the_body_is_jumped() {
    let walker = ProfileOptions { width: 1.0, ..ProfileOptions::default() };
    let jumper = ProfileOptions { jump_height: 1.0, ..walker.clone() };
    // The second slot has its middle on the border of two tiles.
    for left in [5.0, 31.867] {
        let slotted = |width: f32| level(&[floor(0.0, left), floor(left + width, 40.0)]);
        assert!(reaches(&slotted(1.0), &walker, [1.0, 0.0], [39.0, 0.0]));
        assert!(!reaches(&slotted(1.01), &walker, [1.0, 0.0], [39.0, 0.0]));
        assert_eq!(trip(slotted(1.01), &jumper, [1.0, 0.0], [39.0, 0.0]), [LinkKind::Jump]);
    }
}

#[test]
fn small_steps_are_taken_without_a_jump_or_an_event() {
    let stairs =
        || level(&[floor(0.0, 20.0), [5.0, 0.0, 20.0, 0.25], [6.0, 0.0, 20.0, 0.5], [7.0, 0.0, 20.0, 0.75]]);
    let body = ProfileOptions { step_height: 0.25, max_fall: 0.0, ..ProfileOptions::default() };
    assert_eq!(trip(stairs(), &body, [1.0, 0.0], [12.0, 0.75]), []);
    assert_eq!(trip(stairs(), &body, [12.0, 0.75], [1.0, 0.0]), []);
    assert!(!reaches(&stairs(), &ProfileOptions { step_height: 0.2, ..body }, [1.0, 0.0], [12.0, 0.75]));
}

#[test]
fn nothing_stands_inside_a_solid_or_on_a_spike() {
    let graph = level_with(&[[0.0, -20.0, 20.0, 0.0], [5.0, -10.0, 15.0, -8.0]], |graph| {
        graph.add_segment(None, at(5.0, -15.0), at(15.0, -15.0), SegmentKind::OneWay).unwrap();
        graph.add_polygon(None, &[at(30.0, 0.0), at(31.0, 0.0), at(30.5, 3.0)]).unwrap();
    });
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    assert!(graph.spans(profile).unwrap().iter().all(|part| part.from[1] == 0.0 && part.to[0] < 21.0));
}

#[test]
fn a_jump_leaves_a_margin_for_the_length_of_a_step() {
    let graph = level(&[floor(0.0, 16.0), [8.0, 0.0, 16.0, 1.85]]);
    for (time_step, clears) in [(0.005, true), (0.04, false)] {
        assert_eq!(
            reaches(&graph, &ProfileOptions { time_step, ..jumper(2.0) }, [1.0, 0.0], [12.0, 1.85]),
            clears
        );
    }
}

#[test]
fn heavier_falling_shortens_a_jump_and_a_terminal_speed_lengthens_it() {
    let graph = level(&[floor(0.0, 4.0), floor(7.4, 12.0), floor(18.0, 22.0)]);
    assert!(reaches(&graph, &jumper(2.0), [1.0, 0.0], [9.0, 0.0]));
    assert!(!reaches(
        &graph,
        &ProfileOptions { fall_gravity_scale: 4.0, ..jumper(2.0) },
        [1.0, 0.0],
        [9.0, 0.0]
    ));
    assert!(!reaches(&graph, &jumper(2.0), [9.0, 0.0], [20.0, 0.0]));
    assert_eq!(
        trip(graph, &ProfileOptions { terminal_speed: 1.5, ..jumper(2.0) }, [9.0, 0.0], [20.0, 0.0]),
        [LinkKind::Jump]
    );
}

#[test]
fn a_jump_out_past_a_lip_and_back_needs_steering_in_the_air() {
    let shelves = || level(&[floor(0.0, 6.0), [0.0, 3.0, 6.0, 3.2]]);
    let body =
        |air_acceleration| ProfileOptions { height: 0.8, run_speed: 8.0, air_acceleration, ..jumper(4.0) };
    assert!(!reaches(&shelves(), &body(0.0), [2.0, 0.0], [2.0, 3.2]));
    for air_acceleration in [25.0, f32::INFINITY] {
        assert_eq!(trip(shelves(), &body(air_acceleration), [2.0, 0.0], [2.0, 3.2]), [LinkKind::Jump]);
    }
}

#[test]
fn a_jump_gets_into_a_slot_in_a_wall() {
    let wall = level(&[floor(0.0, 12.0), [6.0, 0.0, 12.0, 2.0], [6.0, 3.0, 12.0, 9.0]]);
    assert_eq!(
        trip(wall, &ProfileOptions { height: 0.9, ..jumper(4.0) }, [1.0, 0.0], [10.0, 2.0]),
        [LinkKind::Jump]
    );
}

#[test]
fn a_one_way_floor_is_passed_wherever_the_body_is() {
    let stack =
        || level_with(&[floor(0.0, 90.0)], segments(SegmentKind::OneWay, &[[10.0, 2.0], [80.0, 2.0]]));
    let body = ProfileOptions { drops_through: true, ..jumper(2.5) };
    for (from, to) in [(0.0, 2.0), (2.0, 0.0)] {
        let game = Game::new(stack(), &body, 0.0, 0.0);
        for x in [11.3, 32.4, 47.77] {
            let path = path(&game.graph, game.profile, at(x, from), at(x, to));
            assert_eq!(
                path.points.iter().map(|point| point.position).collect::<Vec<_>>(),
                [at(x, from), at(x, to)]
            );
        }
    }
    assert_eq!(trip(stack(), &ProfileOptions::default(), [20.0, 2.0], [20.0, 0.0]), [LinkKind::Fall]);
}

#[test]
fn a_plain_gap_gets_one_jump_each_way() {
    let game = Game::new(level(&[floor(0.0, 60.0), floor(62.0, 120.0)]), &jumper(4.0), 1.0, 0.0);
    assert_eq!(game.graph.links(game.profile).unwrap().len(), 2);
}

#[test]
fn a_wide_climber_holds_a_ladder_that_is_against_a_wall() {
    let graph = level_with(&[floor(0.0, 12.0), [6.0, 0.0, 12.0, 5.0]], |graph| {
        graph.add_ladder(None, at(5.5, 0.0), at(5.5, 5.0)).unwrap()
    });
    assert_eq!(
        trip(
            graph,
            &ProfileOptions { width: 1.6, climbs: true, ..ProfileOptions::default() },
            [1.0, 0.0],
            [9.0, 5.0]
        ),
        [LinkKind::Climb]
    );
}

#[test]
fn a_crawler_goes_round_corners_and_reports_each_normal() {
    let hook = level(&[floor(0.0, 10.0), [8.0, 0.0, 10.0, 6.0], [3.0, 5.0, 10.0, 6.0]]);
    let mut game = Game::new(
        hook,
        &ProfileOptions { width: 0.5, height: 0.5, crawls: true, ..ProfileOptions::default() },
        5.0,
        0.0,
    );
    let mut normals = Vec::new();
    game.go(4.0, 6.0);
    game.play_until(|game| {
        normals.extend(
            (game.command.activity == Activity::Following).then_some(game.command.normal.map(f32::round)),
        );
        !game.status().is_moving
    });
    normals.dedup();
    assert_eq!(normals, [at(0.0, 1.0), at(-1.0, 0.0), at(0.0, -1.0), at(-1.0, 0.0), at(0.0, 1.0)]);
    game.assert_ends(Outcome::Arrived, 4.0, 6.0);
}

#[test]
fn an_idle_crawler_clings_until_it_dies() {
    let cave = level(&[floor(0.0, 10.0), [8.0, 0.0, 10.0, 6.0], [0.0, 5.0, 10.0, 6.0]]);
    let mut game = Game::new(
        cave,
        &ProfileOptions { width: 0.5, height: 0.5, crawls: true, ..ProfileOptions::default() },
        5.0,
        0.0,
    );
    game.go(4.0, 4.9);
    game.finish();
    game.play(2.0);
    assert_near(game.body.position, 4.0, 4.48, 0.06);
    game.graph.kill(game.agent).unwrap();
    game.play(2.0);
    assert_near(game.body.position, 4.0, 0.0, 0.06);
}

#[test]
fn a_hillside_is_walked_down_through_a_one_way_floor_that_juts_out_of_it() {
    let hill = level_with(&[floor(0.0, 22.0)], |graph| {
        graph.add_polygon(None, &[at(0.0, 0.0), at(15.0, 0.0), at(9.0, 3.0), at(0.0, 3.0)]).unwrap();
        graph.add_segment(None, at(11.0, 1.0), at(17.0, 1.0), SegmentKind::OneWay).unwrap();
    });
    let mut game = Game::new(
        hill,
        &ProfileOptions { max_fall: 0.0, drops_through: true, ..ProfileOptions::default() },
        1.0,
        3.0,
    );
    game.go(21.0, 0.0);
    game.assert_ends(Outcome::Arrived, 21.0, 0.0);
    assert_eq!(game.status().searches, 1);
}

#[test]
fn a_floor_that_is_a_rounding_error_from_level_is_whole() {
    for (left, right) in [(0, 1), (1, 0), (0, 2), (3, 0)] {
        let top = |steps: u32| f32::from_bits(11.75_f32.to_bits() + steps);
        let corners = [at(7.0, 10.0), at(13.0, 10.0), at(13.0, top(right)), at(7.0, top(left))];
        let graph = level_with(&[], |graph| graph.add_polygon(None, &corners).unwrap());
        let mut game = Game::new(graph, &ProfileOptions::default(), 7.2, 11.75);
        game.go(12.8, 11.75);
        game.assert_ends(Outcome::Arrived, 12.8, 11.75);
    }
}

#[test]
fn the_end_of_a_ladder_in_mid_air_is_jumped_to_and_never_stepped_to() {
    let climber =
        |jump_height| ProfileOptions { climbs: true, height: 1.6, step_height: 0.4, ..jumper(jump_height) };
    let graph = || {
        level_with(&[floor(0.0, 4.3), [5.5, 7.0, 10.0, 8.0]], |graph| {
            graph.add_ladder(None, at(5.0, 1.3), at(5.0, 8.0)).unwrap()
        })
    };
    assert!(!reaches(&graph(), &climber(0.0), [1.0, 0.0], [8.0, 8.0]));
    assert_eq!(trip(graph(), &climber(1.5), [1.0, 0.0], [8.0, 8.0]), [LinkKind::Jump, LinkKind::Climb]);
}

#[test]
fn a_long_fall_onto_a_steep_slope_is_taken_only_where_there_is_no_other_way() {
    let landing = |more: &[Rect]| {
        let graph = level_with(&[&[floor(-20.0, 40.0), [-10.0, 19.0, 9.0, 20.0]], more].concat(), |graph| {
            graph.add_polygon(None, &[at(4.0, 0.0), at(16.0, 0.0), at(4.0, 12.0)]).unwrap();
            graph.add_polygon(None, &[at(-8.0, 0.0), at(4.0, 0.0), at(4.0, 12.0)]).unwrap();
        });
        let profile = graph.create_profile(&ProfileOptions { max_fall: 30.0, ..jumper(0.0) }).unwrap();
        let path = path(&graph, profile, at(5.0, 20.0), at(30.0, 0.0));
        assert_eq!(path.kind, PathKind::Complete);
        path.points.iter().find(|point| point.link_kind == Some(LinkKind::Fall)).unwrap().position
    };
    assert!(landing(&[])[0] < -8.0);
    assert!(landing(&[[-10.0, 20.0, -9.0, 25.0]])[0] > 6.0);
}
