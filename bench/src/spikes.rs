//! How even the steps are while a thousand agents chase one target and a door opens and shuts.

use surefoot::ffi::SurefootActivity;
use surefoot::{GraphOptions, ObstacleOptions, Path, Point, RandomOptions};

use crate::measure::{Figures, Result, Scale, distance, require, timed};
use crate::mesh::city::city;
use crate::ours::Ours;
use crate::side::castle::Castle;

const DT: f32 = 0.02;
const STEPS_A_SECOND: usize = 50;
/// The target goes this many metres a second.
const TARGET_SPEED: f32 = 5.0;
/// A request should have its route within this many steps: 0.25 s.
const PROMPT: usize = 12;

struct Stage {
    ours: Ours,
    /// Where the target starts.
    middle: Point,
    vaults: Vec<Point>,
}

/// The seconds of each step, and the share of requests that were answered promptly.
type Run = (Vec<f64>, f64);

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let (castle, city) = (Castle::new(scale.pick((300, 16), (60, 4))), city(scale.pick(10, 2)));
    let side = || {
        Ok(Stage {
            ours: castle.bake(GraphOptions::default())?,
            middle: [scale.pick(151.0, 31.0), 1.0, 0.0],
            vaults: castle.vaults.clone(),
        })
    };
    let mesh = || {
        Ok(Stage {
            ours: city.bake()?,
            middle: [scale.pick(120.5, 24.5), 0.0, scale.pick(120.0, 24.0)],
            vaults: city.vaults.clone(),
        })
    };
    let mut worst: f64 = 0.0;
    for (name, stage) in [("side", &side as &dyn Fn() -> Result<Stage>), ("mesh", &mesh)] {
        // Every run does the same work, so the least time for each step is that step's without the machine's hiccups.
        let (mut times, prompt) = stage()?.play(scale)?;
        for _ in 1..scale.pick(3, 1) {
            times.iter_mut().zip(stage()?.play(scale)?.0).for_each(|(least, time)| *least = least.min(time));
        }
        times.sort_by(f64::total_cmp);
        let at = |share: f64| times[((times.len() - 1) as f64 * share).round() as usize];
        figures.add(format!("{name}_chase_median_step_ms"), at(0.5) * 1e3);
        figures.add(format!("{name}_chase_worst_step_ms"), at(1.0) * 1e3);
        figures.add(format!("{name}_chase_prompt_share"), prompt);
        figures.add(format!("{name}_spike_ratio"), at(0.999) / at(0.5));
        worst = worst.max(at(0.999) / at(0.5));
    }
    figures.add("spike_ratio", worst);
    Ok(())
}

impl Stage {
    fn random_point(&self, seed: usize, radius: f32) -> Result<Point> {
        let options = RandomOptions { seed: seed as u64, radius, round_trip: true, ..Default::default() };
        Ok(self
            .ours
            .with(|graph| graph.random_point(self.ours.profile, self.middle, &options))?
            .ok_or("there is nowhere to stand")?)
    }

    /// Where the target is in each step. It runs about, and for one second in every three hides in the nearest vault.
    fn flight(&self, steps: usize) -> Result<Vec<Point>> {
        let (mut points, mut path) = (vec![self.middle], Path::default());
        while points.len() < steps {
            let (from, to) = (points[points.len() - 1], self.random_point(points.len(), 60.0)?);
            self.ours.with(|graph| graph.find_path(self.ours.profile, from, to, &mut path))?;
            for [a, b] in path.points.windows(2).map(|pair| [pair[0].position, pair[1].position]) {
                let count = (distance(a, b) / (TARGET_SPEED * DT)).ceil();
                points.extend(
                    (1..=count as usize).map(|step| {
                        [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * step as f32 / count)
                    }),
                );
            }
            points.push(to);
        }
        for second in points.chunks_mut(STEPS_A_SECOND).skip(2).step_by(3) {
            let nearest = self
                .vaults
                .iter()
                .min_by(|a, b| distance(**a, second[0]).total_cmp(&distance(**b, second[0])));
            second.fill(*nearest.ok_or("the level has no vault")?);
        }
        points.truncate(steps);
        Ok(points)
    }

    fn play(mut self, scale: Scale) -> Result<Run> {
        let flight = self.flight(scale.pick(60, 4) * STEPS_A_SECOND)?;
        let target = self.ours.with(|graph| graph.create_target(self.middle, 0))?;
        for seed in 0..scale.pick(1000, 50) {
            let agent = self.ours.add_agent(self.random_point(seed, f32::INFINITY)?, true)?;
            self.ours.with(|graph| graph.approach(agent, target))?;
        }
        let [x, y, z] = self.middle;
        let (options, mut door) = (
            ObstacleOptions {
                min: [x + 3.0, y, z - 5.0],
                max: [x + 3.5, y + 5.0, z + 5.0],
                ..Default::default()
            },
            None,
        );
        let (mut times, mut waits, [mut requests, mut late]) =
            (Vec::new(), vec![0; self.ours.bodies.len()], [0, 0]);
        for (step, &position) in flight.iter().enumerate() {
            let (result, seconds) = timed(|| {
                match door.take_if(|_| step.is_multiple_of(STEPS_A_SECOND)) {
                    Some(shut) => self.ours.destroy_obstacle(shut)?,
                    None if step.is_multiple_of(STEPS_A_SECOND) => {
                        door = Some(self.ours.create_obstacle(options)?)
                    }
                    None => {}
                }
                self.ours.with(|graph| graph.move_target(target, position))?;
                self.ours.carry(DT)
            });
            result?;
            times.push(seconds);
            for (wait, command) in waits.iter_mut().zip(&self.ours.commands) {
                *wait = if command.activity == SurefootActivity::Planning { *wait + 1 } else { 0 };
                (requests, late) =
                    (requests + usize::from(*wait == 1), late + usize::from(*wait == PROMPT + 1));
            }
        }
        require(requests > 0, || "no agent ever had to wait".into())?;
        Ok((times, 1.0 - late as f64 / requests as f64))
    }
}
