//! Plays a scenario: the runner is the game, and the library only gives commands.

mod actor;
mod barriers;
mod profiles;
mod recording;
mod routes;
mod schedule;
mod sight;

use anyhow::{Context, Result};
use surefoot::Command;

use self::actor::Actor;
use self::barriers::Barriers;
use self::profiles::Profiles;
use self::recording::Recorder;
pub(crate) use self::recording::Track;
pub use self::recording::{AgentRecord, Happening, Recording, Row};
use self::schedule::Schedule;
pub(crate) use self::sight::Sights;
use crate::physics::World;
use crate::scenario::{Deed, Edit, Scenario};
use crate::space::Space;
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
    let mut recorder = Recorder::new(&game, detail)?;
    let mut schedule = Schedule::new(scenario);
    for step in 0..scenario.steps {
        let time = scenario.time(step);
        let mut edited = step == 0;
        for (index, order) in schedule.due(time) {
            let given = game.give(&order.deed, time);
            if let Some(edit) = given.with_context(|| format!("order number {}", index + 1))? {
                recorder.note_edit(&game, step, index, edit);
                edited = true;
            }
        }
        for (index, actor) in game.actors.iter_mut().enumerate() {
            if actor.change_body(&game.stage.graph, &mut game.world)? {
                recorder.note_profile(index, step, &game.stage.graph.profile_options(actor.profile)?);
                edited = true;
            }
        }
        let commands = game.decide(time)?;
        recorder.note_step(&game, step, &commands, edited)?;
        game.act(&commands, step)?;
    }
    recorder.finish(&game)
}

struct Game<'a> {
    stage: Stage<'a>,
    /// Empty but in side view: on a mesh, the library moves every body.
    world: World,
    actors: Vec<Actor>,
    profiles: Profiles,
    /// The height below which a body is no longer simulated.
    abyss: f32,
}

impl<'a> Game<'a> {
    fn new(scenario: &'a Scenario) -> Result<Self> {
        let stage = Stage::new(scenario)?;
        let mut world = World::new(scenario.dt as f32);
        for platform in &scenario.moving_platforms {
            world.add_platform(platform.tour.position(0.0).truncate(), platform.width);
        }
        let mut profiles = Profiles::default();
        let actors = Actor::cast(&stage, &mut profiles, &mut world)?;
        let mut game = Self { stage, world, actors, profiles, abyss: lowest_point(scenario) - ABYSS };
        game.place_terrain();
        game.place_obstacles();
        Ok(game)
    }

    fn place_terrain(&mut self) {
        if self.stage.scenario.space == Space::Side {
            self.world.set_terrain(&self.stage.terrain());
        }
    }

    fn place_obstacles(&mut self) {
        if self.stage.scenario.space == Space::Side {
            let present = self.stage.obstacles.iter().filter(|obstacle| obstacle.present);
            self.world.set_obstacles(present.map(|obstacle| obstacle.volume.rect()));
        }
    }

    /// Carries out an order, and gives its edit if that changed the level.
    fn give(&mut self, deed: &Deed, time: f64) -> Result<Option<Edit>> {
        match *deed {
            Deed::Agents(ref orders) => {
                for (agent, order) in orders {
                    actor::give(
                        &mut self.actors,
                        *agent,
                        order,
                        (&self.stage, &mut self.profiles),
                        &mut self.world,
                        time,
                    )?;
                }
                Ok(None)
            }
            Deed::Edit(edit) => {
                let changed = self.stage.apply(edit)?;
                match edit {
                    Edit::RoomPresent(..) | Edit::CellSolid(..) if changed => self.place_terrain(),
                    Edit::ObstaclePresent(..) | Edit::ObstacleBox(..) if changed => self.place_obstacles(),
                    _ => {}
                }
                Ok(changed.then_some(edit))
            }
        }
    }

    /// Bodies in, commands out.
    fn decide(&mut self, time: f64) -> Result<Vec<Command>> {
        self.stage.advance(time)?;
        let barriers = Barriers::new(&self.stage);
        let bodies = self.actors.iter_mut().map(|actor| actor.sense(&barriers, &self.world, time));
        let bodies = bodies.collect::<Result<Vec<_>>>()?;
        let mut commands = vec![Command::default(); bodies.len()];
        self.stage.graph.step(&bodies, self.world.dt(), &mut commands)?;
        Ok(commands)
    }

    fn act(&mut self, commands: &[Command], step: usize) -> Result<()> {
        let scenario = self.stage.scenario;
        for (index, platform) in scenario.moving_platforms.iter().enumerate() {
            self.world.steer_platform(index, platform.tour.position(scenario.time(step + 1)).truncate());
        }
        let barriers = Barriers::new(&self.stage);
        for (actor, command) in self.actors.iter_mut().zip(commands) {
            actor.act(command, &barriers, &mut self.world, self.abyss)?;
        }
        self.world.step();
        Ok(())
    }
}

/// The lowest place that anything could be stood on. Nothing falls out of a mesh.
fn lowest_point(scenario: &Scenario) -> f32 {
    if scenario.space != Space::Side {
        return f32::NEG_INFINITY;
    }
    let terrain =
        scenario.terrain_with(scenario.grid.as_ref(), |_| true).extent(Space::Side).map(|extent| extent.min);
    let obstacles = scenario.obstacles.iter().map(|obstacle| obstacle.volume.min);
    let stops = scenario.moving_platforms.iter().flat_map(|platform| platform.tour.stops.iter().copied());
    let starts = scenario.agents.iter().map(|agent| agent.at);
    obstacles.chain(stops).chain(starts).chain(terrain).map(|point| point.y).fold(f32::MAX, f32::min)
}
