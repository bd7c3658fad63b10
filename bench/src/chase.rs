//! A thousand agents that chase one target, while doors shut and open beside it.

use surefoot::ffi::SurefootObstacle;
use surefoot::{GraphOptions, ObstacleOptions, Path, Point, RandomOptions, TargetId};

use crate::measure::{Result, Scale, distance};
use crate::mesh::city::city;
use crate::ours::Ours;
use crate::side::castle::Castle;

const DT: f32 = 0.02;
pub const STEPS_A_SECOND: usize = 50;
/// The target goes this many metres a second.
const TARGET_SPEED: f32 = 5.0;

type Bake = fn(Scale) -> Result<Stage>;

pub const SPACES: [(&str, Bake); 2] = [("side", in_the_castle), ("mesh", in_the_city)];

pub struct Stage {
    ours: Ours,
    /// Where the target starts.
    middle: Point,
    vaults: Vec<Point>,
}

pub struct Chase {
    pub ours: Ours,
    target: TargetId,
    /// Where the target is in each step.
    flight: Vec<Point>,
    shut: Option<SurefootObstacle>,
}

fn in_the_castle(scale: Scale) -> Result<Stage> {
    let castle = Castle::new(scale.pick((300, 16), (60, 4)));
    let middle = [scale.pick(151.0, 31.0), 1.0, 0.0];
    Ok(Stage { ours: castle.bake(GraphOptions::default())?, middle, vaults: castle.vaults })
}

fn in_the_city(scale: Scale) -> Result<Stage> {
    let (city, middle) = (city(scale.pick(10, 2)), [scale.pick(120.5, 24.5), 0.0, scale.pick(120.0, 24.0)]);
    Ok(Stage { ours: city.bake()?, middle, vaults: city.vaults })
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

    pub fn begin(mut self, scale: Scale, steps: usize) -> Result<Chase> {
        let flight = self.flight(steps)?;
        let target = self.ours.with(|graph| graph.create_target(self.middle, 0))?;
        for seed in 0..scale.pick(1000, 50) {
            let agent = self.ours.add_agent(self.random_point(seed, f32::INFINITY)?, true)?;
            self.ours.with(|graph| graph.approach(agent, target))?;
        }
        Ok(Chase { ours: self.ours, target, flight, shut: None })
    }
}

impl Chase {
    pub fn step(&mut self, step: usize) -> Result {
        if step.is_multiple_of(STEPS_A_SECOND) {
            match self.shut.take() {
                Some(shut) => self.ours.destroy_obstacle(shut)?,
                None => {
                    let [x, y, z] = self.flight[step];
                    let (min, max) = ([x + 3.0, y, z - 5.0], [x + 3.5, y + 5.0, z + 5.0]);
                    self.shut = Some(self.ours.create_obstacle(ObstacleOptions {
                        min,
                        max,
                        ..Default::default()
                    })?);
                }
            }
        }
        self.ours.with(|graph| graph.move_target(self.target, self.flight[step]))?;
        self.ours.carry(DT)
    }
}
