//! What an edit to a live level costs, and how that grows with the level. The cost of an edit includes the next step
//! and the next path.

use surefoot::{
    Carving, GraphKind, GraphOptions, LinkKind, LinkOptions, ObstacleOptions, Outcome, Point, ProfileOptions,
    SegmentKind, TileKind, TileOptions,
};

use crate::measure::{Figures, Random, Result, Scale, require, timed};
use crate::mesh::town::town;
use crate::ours::Ours;
use crate::side::caves::Caves;

const DT: f32 = 1.0 / 60.0;

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let (mut side, mut mesh, mut solid) = (Vec::new(), Vec::new(), Vec::new());
    for size in scale.pick([(200, 60), (2000, 600)], [(200, 40); 2]) {
        side.push(in_caves(Caves::new(size), scale)?);
    }
    for width in scale.pick([110.0, 1100.0], [110.0; 2]) {
        mesh.push(in_town(GraphKind::TopDown, width, scale)?);
        solid.push(in_town(GraphKind::Mesh, width, scale)?);
    }
    add_growth(figures, ["dig", "side_link", "side_crate", "dig_and_long_path", "caves_bake"], &side);
    add_growth(figures, ["top_down_box", "top_down_link", "top_down_crate"], &mesh);
    add_growth(figures, ["mesh_box", "mesh_link", "mesh_crate"], &solid);
    figures.add("bake_over_dig", side[1][4] / side[1][0]);
    figures.add("harmless_edit_trip_ratio", trip(true)? / trip(false)?);
    let [confined, free] = [Some(40.0), None].map(|leash| chase(leash, scale));
    figures.add("confined_chase_ratio", confined? / free?);
    let [slow, quick] = [4.0, ProfileOptions::default().terminal_speed].map(|speed| tower(speed, scale));
    figures.add("slow_fall_bake_ratio", slow? / quick?);
    Ok(())
}

/// `seconds` are those on the small level, and then those on the large one.
fn add_growth<const N: usize>(figures: &mut Figures, names: [&str; N], seconds: &[[f64; N]]) {
    for (name, (small, large)) in names.into_iter().zip(seconds[0].into_iter().zip(seconds[1])) {
        figures.add(format!("{name}_small_ms"), small * 1e3);
        figures.add(format!("{name}_large_ms"), large * 1e3);
        figures.add(format!("{name}_growth"), large / small);
    }
}

fn at_share(mut times: Vec<f64>, share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * share).round() as usize]
}

/// The seconds of each of some edits, with a step and the path that the edit gives.
fn frames(
    ours: &mut Ours,
    count: usize,
    mut edit: impl FnMut(&Ours, usize) -> Result<[Point; 2]>,
) -> Result<Vec<f64>> {
    let frame = |index: usize| {
        let (result, seconds) = timed(|| -> Result {
            let [from, to] = edit(ours, index)?;
            ours.carry(DT)?;
            require(ours.path(from, to).0.point_count > 0, || format!("no path starts at {from:?}"))
        });
        result.map(|()| seconds)
    };
    (0..count).map(frame).collect()
}

fn add_teleport(ours: &Ours, ends: [Point; 2]) -> Result<[Point; 2]> {
    let options = LinkOptions { kind: LinkKind::Teleport, ..Default::default() };
    ours.with(|graph| graph.create_link(&options, &ends)).map(|_| ends)
}

/// A crate slides at 6 m a second. `ground` is the point of the floor that is so many metres along its way.
fn slide_a_crate(ours: &mut Ours, scale: Scale, ground: impl Fn(f32) -> Point) -> Result<f64> {
    let high = |[x, y, z]: Point| [x + 1.0, y + 2.0, z + 1.0];
    let min = ground(0.0);
    let options = ObstacleOptions { min, max: high(min), carving: Carving::Always, ..Default::default() };
    let id = ours.with(|graph| graph.create_obstacle(&options))?;
    let times = frames(ours, scale.pick(400, 10), |ours, frame| {
        let along = frame as f32 * 0.101;
        ours.with(|graph| graph.move_obstacle(id, ground(along), high(ground(along)), 0.0))?;
        Ok([ground(along - 8.0), ground(along + 8.0)])
    })?;
    ours.with(|graph| graph.destroy_obstacle(id))?;
    Ok(at_share(times, 0.97))
}

/// Seconds for a dig, a link, a crate, a dig with a path across the whole level, and the bake.
fn in_caves(mut caves: Caves, scale: Scale) -> Result<[f64; 5]> {
    let (ours, bake) = timed(|| caves.bake());
    let (mut ours, count) = (ours?, scale.pick(40, 2));
    ours.add_agent(caves.top(5), true)?;
    ours.carry(DT)?;
    let slide =
        slide_a_crate(&mut ours, scale, |along| [50.0 + along, caves.top((50.0 + along) as usize)[1], 0.0])?;
    let last = caves.columns - 5;
    let mut dig = |ours: &mut Ours, first: usize, trip: Option<[usize; 2]>| {
        frames(ours, count, |ours, index| {
            let x = first + 2 * index;
            caves.dig(ours, x)?;
            Ok(trip.unwrap_or([x - 10, x + 10]).map(|x| caves.top(x)))
        })
    };
    let near = dig(&mut ours, 60, None)?;
    let far = dig(&mut ours, 61, Some([5, last]))?;
    let link = frames(&mut ours, count, |ours, index| {
        add_teleport(ours, [20, 30].map(|x| caves.top(x + 3 * index)))
    })?;
    Ok([at_share(near, 0.5), at_share(link, 0.5), slide, at_share(far, 0.5), bake])
}

/// Seconds for a box, a link and a crate.
fn in_town(kind: GraphKind, width: f32, scale: Scale) -> Result<[f64; 3]> {
    let (mut ours, count) = (town(kind, width)?, scale.pick(40, 2));
    ours.add_agent([1.0, 0.0, 1.0], true)?;
    ours.carry(DT)?;
    let slide = slide_a_crate(&mut ours, scale, |along| [20.0 + along, 0.0, 48.5])?;
    let crossing = |index: usize| [13.0 + 12.0 * (index % 7) as f32, 0.0, 13.0 + 12.0 * (index / 7) as f32];
    let trip = |[x, y, z]: Point| [[x - 6.0, y, z], [x + 12.0, y, z + 6.0]];
    let boxes = frames(&mut ours, count, |ours, index| {
        let min @ [x, _, z] = crossing(index);
        ours.with(|graph| graph.add_box(None, min, [x + 1.0, 2.0, z + 1.0]))?;
        ours.commit().map(|()| trip(min))
    })?;
    let link = frames(&mut ours, count, |ours, index| add_teleport(ours, trip(crossing(index))))?;
    Ok([at_share(boxes, 0.5), at_share(link, 0.5), slide])
}

/// The steps of a trip over hurdles, while a tile just under the ground ahead is dug and filled, or not.
fn trip(is_edited: bool) -> Result<f64> {
    let mut ours =
        Ours::new(GraphOptions::default(), &ProfileOptions { jump_height: 2.0, ..Default::default() })?;
    let is_solid = |cell: usize| cell < 64 * 10 || (cell / 64 == 10 && cell % 64 % 6 == 5 && cell % 64 < 60);
    let tiles = Vec::from_iter(
        (0..64 * 16).map(|cell| if is_solid(cell) { TileKind::Solid } else { TileKind::Empty }),
    );
    ours.with(|graph| graph.add_tiles(None, &TileOptions { columns: 64, ..Default::default() }, &tiles))?;
    ours.commit()?;
    let agent = ours.add_agent([2.0, 10.0, 0.0], true)?;
    ours.with(|graph| graph.request_move(agent, [62.0, 10.0, 0.0]))?;
    for step in 0..6000 {
        if is_edited {
            let tile = [[TileKind::Empty], [TileKind::Solid]][step % 2];
            ours.with(|graph| graph.set_tiles(None, [40.5, 7.5, 0.0], 1, &tile).and(graph.commit()))?;
        }
        ours.carry(DT)?;
        if ours.with(|graph| graph.agent_status(agent))?.last_outcome == Some(Outcome::Arrived) {
            return Ok(step as f64);
        }
    }
    Err("the agent never arrived".into())
}

/// The 97th percentile of the steps of 150 chasers, each kept within some metres of its start or not.
fn chase(leash: Option<f32>, scale: Scale) -> Result<f64> {
    let mut times = vec![f64::INFINITY; scale.pick(300, 10)];
    for _ in 0..scale.pick(3, 1) {
        let mut ours = town(GraphKind::TopDown, scale.pick(500.0, 260.0))?;
        let player = ours.with(|graph| graph.create_target([253.0, 0.0, 253.0], 0))?;
        for index in 0..scale.pick(150, 5) {
            let [x, z] = [index % 15, index / 15].map(|place| 37.0 + 24.0 * place as f32);
            let agent = ours.add_agent([x, 0.0, z], true)?;
            let room = leash.map(|reach| ([x - reach, -1.0, z - reach], [x + reach, 1.0, z + reach]));
            ours.with(|graph| graph.confine(agent, room).and(graph.approach(agent, player)))?;
        }
        for (step, least) in times.iter_mut().enumerate() {
            ours.with(|graph| graph.move_target(player, [253.0, 0.0, 253.0 + step as f32 / 15.0]))?;
            let (result, seconds) = timed(|| ours.carry(DT));
            *least = result.map(|()| seconds.min(*least))?;
        }
    }
    Ok(at_share(times, 0.97))
}

/// The seconds of the bake of rows of one-way platforms, for a body that falls no faster than this.
fn tower(terminal_speed: f32, scale: Scale) -> Result<f64> {
    let profile = ProfileOptions {
        jump_height: 3.0,
        run_speed: 6.0,
        drops_through: true,
        terminal_speed,
        ..Default::default()
    };
    let bake = |_| {
        let (ours, mut random, width) =
            (Ours::new(GraphOptions::default(), &profile)?, Random(1), scale.pick(70.0, 20.0));
        ours.with(|graph| graph.add_box(None, [0.0, -1.0, 0.0], [width, 0.0, 0.0]))?;
        for y in (1..=scale.pick(18, 3)).map(|row| 2.0 * row as f32) {
            let mut x = random.between(0.0, 3.0);
            while x < width - 3.0 {
                ours.with(|graph| {
                    graph.add_segment(None, [x, y, 0.0], [x + 3.0, y, 0.0], SegmentKind::OneWay)
                })?;
                x += random.between(5.0, 7.0);
            }
        }
        let (result, seconds) = timed(|| ours.commit());
        result.map(|()| seconds)
    };
    Ok(at_share((0..scale.pick(3, 1)).map(bake).collect::<Result<_>>()?, 0.0))
}
