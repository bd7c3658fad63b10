//! Other axes, other units, and levels far from the origin.

use surefoot::*;

use crate::support::*;

/// Plays a trip over a gap, up a ledge and up a ladder. `place` gives the game's point for a plain one.
fn trip(axes: Axes, units_per_metre: f32, place: impl Fn(f32, f32) -> Point) -> (Vec<LinkKind>, f32) {
    let graph = Graph::new(&GraphOptions { axes, units_per_metre, ..Default::default() }).unwrap();
    for [left, bottom, right, top] in
        [floor(0.0, 4.3), floor(6.1, 16.0), [9.7, 0.0, 16.0, 1.3], [14.0, 1.3, 16.0, 7.1]]
    {
        let (a, b) = (place(left, bottom), place(right, top));
        graph
            .add_box(
                None,
                [0, 1, 2].map(|axis| a[axis].min(b[axis])),
                [0, 1, 2].map(|axis| a[axis].max(b[axis])),
            )
            .unwrap();
    }
    graph.add_ladder(None, place(13.5, 1.3), place(13.5, 7.1)).unwrap();
    graph.commit().unwrap();
    let mut game = Game::new(
        graph,
        &ProfileOptions {
            jump_height: 2.0 * units_per_metre,
            climbs: true,
            ..ProfileOptions::in_units(units_per_metre)
        },
        0.0,
        0.0,
    );
    game.body.position = place(1.0, 0.0);
    game.graph.request_move(game.agent, place(15.0, 7.1)).unwrap();
    assert_eq!(game.finish(), Outcome::Arrived);
    let miss =
        (0..3).map(|axis| (game.body.position[axis] - place(15.0, 7.1)[axis]).abs()).fold(0.0, f32::max);
    assert!(miss <= 0.06 * units_per_metre, "it ended at {:?}", game.body.position);
    (game.links(), game.time)
}

#[test]
fn a_trip_is_the_same_in_any_axes_and_units_and_far_from_the_origin() {
    let plain = trip(Axes::YUp, 1.0, at);
    assert_eq!(plain.0, [LinkKind::Jump, LinkKind::Jump, LinkKind::Climb]);
    for other in [
        trip(Axes::YDown, 32.0, |x, y| at(32.0 * x, -32.0 * y)),
        trip(Axes::ZUp, 100.0, |x, y| [100.0 * x, 0.0, 100.0 * y]),
        trip(Axes::YUp, 1.0, |x, y| at(x + 10_000.0, y - 10_000.0)),
        trip(Axes::YUp, 1.0, |x, y| at(x - 99_000.0, y + 99_000.0)),
    ] {
        assert_eq!(other.0, plain.0);
        assert!((other.1 - plain.1).abs() < 0.2, "it took {} s, for {}", other.1, plain.1);
    }
}

#[test]
fn with_y_down_the_rows_of_a_grid_run_downward() {
    let graph =
        Graph::new(&GraphOptions { axes: Axes::YDown, units_per_metre: 16.0, ..Default::default() }).unwrap();
    let grid = TileOptions { cell_width: 16.0, cell_height: 16.0, columns: 2, ..Default::default() };
    graph
        .add_tiles(None, &grid, &[TileKind::Empty, TileKind::Empty, TileKind::OneWay, TileKind::OneWay])
        .unwrap();
    graph.commit().unwrap();
    let profile = graph.create_profile(&ProfileOptions::in_units(16.0)).unwrap();
    assert_eq!(graph.standable_point(profile, at(10.0, 0.0)).unwrap(), Some(at(10.0, 16.0)));
}
