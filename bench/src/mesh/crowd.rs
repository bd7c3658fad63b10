//! A thousand agents crossing a square, beside DetourCrowd.

use surefoot::{GraphOptions, Point, ProfileOptions};

use super::city::square;
use super::detour::{Crowd, Mesh};
use super::level::{Level, Sampler};
use crate::measure::{Figures, MS, Result, Scale, best_of, distance, geometric_mean, require, timed};
use crate::ours::Ours;

const DT: f32 = 1.0 / 30.0;
const SPEED: f32 = 3.5;
const ACCELERATION: f32 = 8.0;

/// What one side has done so far.
struct Tally {
    /// The least that each step has taken. Every round plays the same.
    seconds: Vec<f64>,
    /// The metres by which bodies overlap, added up over the pairs and the steps that are looked at.
    overlap: f64,
    /// How many metres nearer to its goal the mean agent has come.
    progress: f64,
}

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let (agents, steps, mut speedups) = (scale.pick(1000, 250), scale.pick(450, 150), Vec::new());
    let rounds = scale.pick(3, 1);
    for (name, square_metres_each) in [("dense", 5.0), ("sparse", 40.0)] {
        let level = square((square_metres_each * agents as f32).sqrt());
        let trips = trips(&level, agents)?;
        let [mut us, mut them] = [(); 2].map(|()| Tally::new(steps));
        let mut ends = Vec::new();
        for _ in 0..rounds {
            let mut ours = start(&level, &trips, 1)?;
            let mut peer = Crowd::new(Mesh::bake(&level)?, &level.settings, SPEED, ACCELERATION, &trips);
            for step in 0..steps {
                let ((result, our_time), (positions, their_time)) =
                    (timed(|| ours.carry(DT)), timed(|| peer.step(DT)));
                result?;
                ends = ours.positions();
                us.note(step, our_time, &ends, &trips, level.settings.radius);
                them.note(step, their_time, positions, &trips, level.settings.radius);
            }
        }
        let run_on = |threads| -> Result<f64> {
            let mut ours = start(&level, &trips, threads)?;
            let (result, seconds) = timed(|| (0..steps).try_for_each(|_| ours.carry(DT)));
            result?;
            require(ours.positions() == ends, || format!("{threads} threads gave other positions"))?;
            Ok(seconds)
        };
        let [alone, threaded] = best_of(rounds, || Ok([run_on(1)?, run_on(2)?]))?;
        speedups.push(figures.compare(
            &format!("crowd_{name}"),
            MS,
            [&us, &them].map(|it| it.seconds.iter().sum::<f64>() / steps as f64),
        ));
        figures.add(format!("crowd_{name}_overlap_ratio"), us.overlap / them.overlap);
        figures.add(format!("crowd_{name}_progress_ratio"), us.progress / them.progress);
        figures.add(format!("crowd_{name}_two_thread_speedup"), alone / threaded);
        if name == "dense" {
            let heaped = Vec::from_iter(trips.iter().map(|&[_, to]| [trips[0][0], to]));
            let [heaped, apart] =
                best_of(rounds, || Ok([first_steps(&level, &heaped)?, first_steps(&level, &trips)?]))?;
            figures.add("crowd_heap_cost_ratio", heaped / apart);
        }
    }
    figures.add("crowd_speedup", geometric_mean(&speedups));
    Ok(())
}

/// The seconds that the first two seconds of a crowd take.
fn first_steps(level: &Level, trips: &[[Point; 2]]) -> Result<f64> {
    let mut ours = start(level, trips, 1)?;
    let (result, seconds) = timed(|| (0..(2.0 / DT) as u32).try_for_each(|_| ours.carry(DT)));
    result.map(|()| seconds)
}

/// Each goal is the start of another agent, so that there is room at it.
fn trips(level: &Level, agents: usize) -> Result<Vec<[Point; 2]>> {
    let (mut sampler, mut starts) = (Sampler::new(&level.bake()?)?, Vec::<Point>::new());
    while starts.len() < agents {
        let point = sampler.point();
        starts.extend(
            starts.iter().all(|&other| distance(other, point) > 2.4 * level.settings.radius).then_some(point),
        );
    }
    Ok((0..agents).map(|index| [starts[index], starts[(index + agents / 2 + 1) % agents]]).collect())
}

fn start(level: &Level, trips: &[[Point; 2]], threads: u32) -> Result<Ours> {
    let profile = ProfileOptions { run_speed: SPEED, acceleration: ACCELERATION, ..level.profile() };
    let mut ours = level.bake_with(GraphOptions { threads, ..Default::default() }, &profile)?;
    for &[from, to] in trips {
        let agent = ours.add_agent(from, true)?;
        ours.with(|graph| graph.request_move(agent, to))?;
    }
    Ok(ours)
}

impl Tally {
    fn new(steps: usize) -> Self {
        Self { seconds: vec![f64::INFINITY; steps], overlap: 0.0, progress: 0.0 }
    }

    fn note(&mut self, step: usize, seconds: f64, positions: &[Point], trips: &[[Point; 2]], radius: f32) {
        let flat = |a: Point, b: Point| (a[0] - b[0]).hypot(a[2] - b[2]);
        self.seconds[step] = self.seconds[step].min(seconds);
        self.progress = positions
            .iter()
            .zip(trips)
            .map(|(&at, &[from, to])| f64::from(flat(from, to) - flat(at, to)))
            .sum::<f64>()
            / trips.len() as f64;
        for (index, &at) in positions.iter().enumerate().filter(|_| step.is_multiple_of(15)) {
            self.overlap += positions[..index]
                .iter()
                .map(|&other| f64::from(2.0 * radius - flat(at, other)).max(0.0))
                .sum::<f64>();
        }
    }
}
