//! Flat levels that are seen from above.

use crate::support::{Folder, Run, solo};

#[test]
fn a_floors_hole_and_each_kind_of_wall_are_skirted_by_exactly_the_radius() {
    let floor = "min = [-8, -8], max = [8, 8]";
    for level in [
        format!("floors = [{{ {floor}, holes = [{{ points = [[-1, -8], [1, -8], [1, 2], [-1, 2]] }}] }}]"),
        format!("floors = [{{ {floor} }}]\nsolids = [{{ min = [-1, -8], max = [1, 2] }}]"),
        format!("floors = [{{ {floor} }}]\nsolids = [{{ min = [-5, -4], max = [5, -2], yaw = 90 }}]"),
        format!("floors = [{{ {floor} }}]\nsolids = [{{ points = [[-1, -8], [1, -8], [1, 2], [-1, 2]] }}]"),
        format!("floors = [{{ {floor} }}]\nsegments = [{{ from = [0, -8], to = [0, 2] }}]"),
    ] {
        let level = format!("space = 'top_down'\n{level}");
        let trip = solo(6, &level, "at = [-6, 0], radius = 0.25", &[(0.0, "move_to = [6, 0]")]);
        let highest = trip.ends(&["arrived"], [6.0, 0.0]).range(1).1;
        // It may run on past a corner by part of a step, but never cuts one.
        assert!((2.249..2.3).contains(&highest), "{highest}");
    }
}

#[test]
fn an_unknown_obstacle_stops_a_body_in_either_plane() {
    for (plane, y) in [("xy", ""), ("xz", "0, ")] {
        let level = format!(
            "space = 'top_down'\nplane = '{plane}'\nfloors = [{{ min = [-8, {y}-0.6], max = [8, {y}0.6] }}]
             obstacles = [{{ min = [0, {y}-1], max = [1, {y}1], known = false }}]"
        );
        let trip = solo(6, &level, &format!("at = [-6, {y}0]"), &[(0.0, &format!("move_to = [6, {y}0]"))]);
        trip.ends(&["blocked"], [-0.5, 0.0]);
    }
}

#[test]
fn a_text_level_has_its_rows_against_y_or_along_z() {
    let folder = Folder::with(&[("yard.txt", ".....\n..#..\n..#..\n")]);
    for (space, y, row, gap) in [("top_down", "", 0.5, 2.5), ("mesh", "0, ", 2.5, 0.5)] {
        let text = format!(
            "seconds = 4\nspace = '{space}'\nlevel = {{ file = 'yard.txt', solid = '#' }}
             agents = [{{ name = 'it', at = [0.5, {y}{row}], radius = 0.4 }}]
             orders = [{{ time = 0, agent = 'it', move_to = [4.5, {y}{row}] }}]"
        );
        let trip = Run::play(&folder.scenario(&text).unwrap()).agent("it");
        assert!(trip.ends(&["arrived"], [4.5, row]).passes([2.5, gap]));
    }
}
