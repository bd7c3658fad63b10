//! Path queries beside Detour's.

use surefoot::Point;
use surefoot::ffi::SurefootPathKind;

use super::city::city;
use super::detour::Mesh;
use super::level::{Edits, Level, Sampler, on_ground};
use crate::measure::{Figures, Result, Scale, US, best_of, distance, geometric_mean, race, require};
use crate::ours::Ours;

/// A goal within this many metres of the start is a short one.
const NEARBY: f32 = 40.0;
/// The two bakes differ a little, so of the trips drawn, this share may be open to only one side.
const MOST_DISAGREEMENT: f64 = 0.03;

struct Course {
    level: Level,
    edits: Edits,
    ours: Ours,
    peer: Mesh,
    sampler: Sampler,
    scale: Scale,
}

/// How one kind of trip went on one level.
struct Heat {
    speedup: f64,
    /// Our paths' whole length over Detour's.
    length_ratio: f64,
    /// The speed-up once the work that edits put off has been done.
    settled_speedup: f64,
}

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let [mut long, mut short, mut unreachable, mut edited] = [(); 4].map(|()| Vec::new());
    for level in Level::grids().skip(scale.pick(0, 1)).take(scale.pick(3, 1)).chain([city(scale.pick(22, 4))])
    {
        let mut course = Course::new(&level, scale)?;
        figures.add(format!("{}_polygons", level.name), course.sampler.polygons as f64);
        figures.add(format!("{}_peer_polygons", level.name), course.peer.survey()[0]);
        long.push(course.reachable("long", f32::INFINITY, figures)?);
        short.push(course.reachable("short", NEARBY, figures)?);
        unreachable.push(course.unreachable(&level.vaults, figures)?);
        edited.push(Course::new(&course.edit(level, scale)?, scale)?.reachable(
            "edited",
            f32::INFINITY,
            figures,
        )?);
    }
    for level in Level::models() {
        short.push(Course::new(&level, scale)?.reachable("short", f32::INFINITY, figures)?);
    }
    for (name, heats) in
        [("long", &long), ("short", &short), ("unreachable", &unreachable), ("edited", &edited)]
    {
        let speedups = Vec::from_iter(heats.iter().map(|heat| heat.speedup));
        figures.add(format!("mesh_{name}_speedup"), geometric_mean(&speedups));
        figures.add(format!("mesh_{name}_worst_speedup"), speedups.into_iter().fold(f64::INFINITY, f64::min));
    }
    let settled = Vec::from_iter(edited.iter().map(|heat| heat.settled_speedup));
    figures.add("mesh_edited_settled_speedup", geometric_mean(&settled));
    figures.add(
        "mesh_length_ratio",
        geometric_mean(&long.iter().chain(&short).map(|heat| heat.length_ratio).collect::<Vec<_>>()),
    );
    Ok(())
}

/// As seen from above, since the two meshes put corners at slightly different heights.
fn length(points: impl Iterator<Item = Point> + Clone) -> f64 {
    points.clone().zip(points.skip(1)).map(|(a, b)| f64::from((a[0] - b[0]).hypot(a[2] - b[2]))).sum()
}

impl Course {
    fn new(level: &Level, scale: Scale) -> Result<Self> {
        let ours = level.bake()?;
        Ok(Self {
            edits: ours.with(|graph| level.edit(graph))?,
            level: level.clone(),
            sampler: Sampler::new(&ours)?,
            peer: Mesh::bake(level)?,
            ours,
            scale,
        })
    }

    /// Whether Detour's mesh is under a point of ours too.
    fn is_shared(&self, point: Point) -> bool {
        let is_under = |near: Point| (near[0] - point[0]).hypot(near[2] - point[2]) < 1e-3;
        self.peer.nearest(point).is_some_and(is_under)
    }

    fn point(&mut self) -> Point {
        loop {
            let point = self.sampler.point_on(&self.ours);
            let is_level = |near: Point| (near[1] - point[1]).abs() < 0.6;
            if self.is_shared(point) && self.peer.nearest(point).is_some_and(is_level) {
                return point;
            }
        }
    }

    fn trip(&mut self, within: f32) -> Result<[Point; 2]> {
        loop {
            let from = self.sampler.point();
            let Some(to) = (0..1000).map(|_| self.sampler.point()).find(|&to| distance(from, to) <= within)
            else {
                continue;
            };
            let [Some(from), Some(to)] = [from, to].map(|point| on_ground(&self.ours, point)) else {
                continue;
            };
            if self.is_shared(from)
                && self.is_shared(to)
                && self.ours.with(|graph| graph.can_reach(self.ours.profile, from, to))?
            {
                return Ok([from, to]);
            }
        }
    }

    fn race(
        &mut self,
        kind: &str,
        trips: &[[Point; 2]],
        length_ratio: f64,
        figures: &mut Figures,
    ) -> Result<Heat> {
        let Self { level, edits, ours, peer, scale, .. } = self;
        let mut round = |ours: &mut Ours| {
            race(1, trips, |&[from, to]| _ = ours.path(from, to), |&[from, to]| _ = peer.path(from, to))
        };
        let times = best_of(scale.rounds(), || {
            // The edits are made again, so that each round includes the work that they put off.
            *edits = ours.with(|graph| edits.undo(graph).and_then(|()| level.edit(graph)))?;
            round(ours)
        })?;
        let speedup = figures.compare(&format!("{}_{kind}", level.name), US, times);
        let mut heat = Heat { speedup, length_ratio, settled_speedup: speedup };
        if !level.links.is_empty() {
            let times = best_of(scale.rounds(), || round(ours))?;
            heat.settled_speedup = figures.compare(&format!("{}_{kind}_settled", level.name), US, times);
        }
        Ok(heat)
    }

    fn reachable(&mut self, kind: &str, within: f32, figures: &mut Figures) -> Result<Heat> {
        let (count, mut trips, mut lengths) = (self.scale.pick(1000, 100), Vec::new(), [0.0; 2]);
        for _ in 0..count {
            let trip @ [from, to] = self.trip(within)?;
            let ((path, points), (is_complete, corners)) =
                (self.ours.path(from, to), self.peer.path(from, to));
            let end = points.last().map_or(from, |end| end.position.into());
            require(path.kind == SurefootPathKind::Complete && distance(end, to) < 1.0, || {
                format!("our path of {trip:?} ends at {end:?}")
            })?;
            if is_complete {
                lengths = [
                    lengths[0] + length(points.iter().map(|point| point.position.into())),
                    lengths[1] + length(corners.iter().copied()),
                ];
                trips.push(trip);
            }
        }
        let (missing, length_ratio) = (count - trips.len(), lengths[0] / lengths[1]);
        require(missing as f64 <= MOST_DISAGREEMENT * count as f64, || {
            format!("Detour has no path for {missing} of {count} trips on {}", self.level.name)
        })?;
        figures.add(format!("{}_{kind}_length_ratio", self.level.name), length_ratio);
        self.race(kind, &trips, length_ratio, figures)
    }

    /// Each start is one end of a trip that is not short, so that it is not shut in itself.
    fn unreachable(&mut self, vaults: &[Point], figures: &mut Figures) -> Result<Heat> {
        let mut trips = Vec::new();
        for _ in 0..self.scale.pick(300, 30) {
            let ([from, other], goal) =
                (self.trip(f32::INFINITY)?, vaults[self.sampler.random.below(vaults.len())]);
            // No two goals are the same, so that nothing that was found for one serves another.
            let goal = [goal[0] + self.sampler.random.between(-0.2, 0.2), goal[1], goal[2]];
            if distance(from, other) < NEARBY
                || self.peer.nearest(goal).is_none_or(|near| distance(near, goal) > 0.5)
            {
                continue;
            }
            let ((path, points), (is_complete, corners)) =
                (self.ours.path(from, goal), self.peer.path(from, goal));
            let misses = [points.last().map(|end| end.position.into()), corners.last().copied()]
                .map(|end| distance(end.unwrap_or(from), goal));
            let is_right =
                path.kind == SurefootPathKind::Partial && !is_complete && misses[0] <= misses[1] + 1.0;
            require(is_right, || {
                format!("from {from:?}, our path and Detour's end {misses:?} from {goal:?}")
            })?;
            trips.push([from, goal]);
        }
        require(!trips.is_empty(), || format!("Recast left out every vault of {}", self.level.name))?;
        self.race("unreachable", &trips, 1.0, figures)
    }

    /// Adds areas over about a tenth of the level, links of 5 to 15 m, and obstacles, all on whole metres.
    fn edit(&mut self, mut level: Level, scale: Scale) -> Result<Level> {
        let (count, side) =
            (scale.pick(100, 10), (self.sampler.area() / 10.0 / scale.pick(50.0, 5.0)).sqrt() as f32);
        let block = |[x, _, z]: Point, width: f32| {
            [[x.round(), -0.5, z.round()], [(x + width).round(), 2.0, (z + width).round()]]
        };
        level.areas = (0..count / 2).map(|_| block(self.point(), side)).collect();
        level.obstacles = (0..count).map(|_| block(self.point(), 2.0)).collect();
        while level.links.len() < count / 2 {
            let ends = self.trip(15.0)?;
            let is_clear =
                |&end: &Point| level.obstacles.iter().all(|obstacle| distance(obstacle[0], end) > 5.0);
            level
                .links
                .extend((distance(ends[0], ends[1]) > 5.0 && ends.iter().all(is_clear)).then_some(ends));
        }
        Ok(level)
    }
}
