//! Plays a scenario: the runner is the game, and the library only gives commands.

mod actor;
mod recording;
mod schedule;
mod sight;

use anyhow::{Context, Result};
use surefoot::Command;

use self::actor::Actor;
use self::recording::Recorder;
pub use self::recording::{AgentRecord, Happening, Recording, Row};
use self::schedule::Schedule;
pub(crate) use self::sight::Sights;
use crate::physics::World;
use crate::scenario::{Deed, Edit, Scenario};
use crate::stage::Stage;

/// How much of a run to record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    /// Bodies and events.
    Traces,
    /// Also what a replay draws: the level, the bakes, and each agent's routes and state.
    Replay,
}

/// How far under the lowest geometry a body has fallen out of the level, in metres.
const ABYSS: f32 = 30.0;

/// Plays the scenario to its end. An error is a call that the library refused, never how a move ended.
pub fn play(scenario: &Scenario, detail: Detail) -> Result<Recording> {
    let mut game = Game::new(scenario)?;
    let mut recorder = Recorder::new(scenario.agents.len(), detail);
    let mut schedule = Schedule::new(scenario);
    for step in 0..scenario.steps {
        let time = scenario.time(step);
        let mut edited = step == 0;
        for (index, order) in schedule.due(time) {
            edited |= game.give(&order.deed, time).with_context(|| format!("order number {}", index + 1))?;
        }
        let commands = game.decide(time)?;
        recorder.note_step(&game, step, &commands, edited)?;
        game.act(&commands, step)?;
    }
    recorder.finish(&game)
}

struct Game<'a> {
    stage: Stage<'a>,
    world: World,
    actors: Vec<Actor>,
    /// The height below which a body is no longer simulated.
    abyss: f32,
}

impl<'a> Game<'a> {
    fn new(scenario: &'a Scenario) -> Result<Self> {
        let stage = Stage::new(scenario)?;
        let mut world = World::new(scenario.dt as f32);
        world.set_terrain(&stage.terrain());
        for platform in &scenario.moving_platforms {
            world.add_platform(platform.position(0.0), platform.width);
        }
        let actors = Actor::cast(&stage, &mut world)?;
        let mut game = Self { stage, world, actors, abyss: lowest_point(scenario) - ABYSS };
        game.place_obstacles();
        Ok(game)
    }

    fn place_obstacles(&mut self) {
        let present = self.stage.obstacles.iter().filter(|obstacle| obstacle.present);
        self.world.set_obstacles(present.map(|obstacle| obstacle.rect));
    }

    /// Carries out an order, and says whether it changed the level.
    fn give(&mut self, deed: &Deed, time: f64) -> Result<bool> {
        match *deed {
            Deed::Agent(agent, ref order) => {
                actor::give(&mut self.actors, agent, order, &self.stage.graph, &mut self.world, time)?;
                Ok(false)
            }
            Deed::Edit(edit) => {
                let changed = self.stage.apply(edit)?;
                match edit {
                    Edit::RoomPresent(..) if changed => self.world.set_terrain(&self.stage.terrain()),
                    Edit::ObstaclePresent(..) | Edit::ObstacleBox(..) if changed => self.place_obstacles(),
                    _ => {}
                }
                Ok(changed)
            }
        }
    }

    /// Bodies in, commands out.
    fn decide(&mut self, time: f64) -> Result<Vec<Command>> {
        self.stage.move_platforms(time)?;
        let bodies: Vec<_> = self.actors.iter_mut().map(|actor| actor.sense(&self.world, time)).collect();
        let mut commands = vec![Command::default(); bodies.len()];
        self.stage.graph.step(&bodies, self.world.dt(), &mut commands)?;
        Ok(commands)
    }

    fn act(&mut self, commands: &[Command], step: usize) -> Result<()> {
        let scenario = self.stage.scenario;
        for (index, platform) in scenario.moving_platforms.iter().enumerate() {
            self.world.steer_platform(index, platform.position(scenario.time(step + 1)));
        }
        for (actor, command) in self.actors.iter_mut().zip(commands) {
            actor.act(command, &self.stage, &mut self.world, self.abyss)?;
        }
        self.world.step();
        Ok(())
    }
}

/// The lowest place that anything could be stood on.
fn lowest_point(scenario: &Scenario) -> f32 {
    let terrain = scenario.terrain_with(|_| true).bounds().map(|bounds| bounds.min);
    let obstacles = scenario.obstacles.iter().map(|obstacle| obstacle.rect.min);
    let stops = scenario.moving_platforms.iter().flat_map(|platform| platform.stops.iter().copied());
    let starts = scenario.agents.iter().map(|agent| agent.at);
    obstacles.chain(stops).chain(starts).chain(terrain).map(|point| point.y).fold(f32::MAX, f32::min)
}
