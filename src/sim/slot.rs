//! One enemy, and its part in each phase of a step.

use super::exchange::{Action, Body, Command};
use crate::agent::{Act, Agent, Mover, Planning, Sensed, Steering};
use crate::base::ids::{AgentId, ProfileId, TargetId};
use crate::base::seldom::Seldom;
use crate::base::stored::stored;
use crate::brain::{Brain, Knowledge};
use crate::geometry::EPSILON;
use crate::level::View;
use crate::locomotion::{Driver, Locomotion};

/// An agent, and the layers above it.
pub(crate) struct AgentSlot {
    pub id: AgentId,
    pub agent: Agent,
    pub locomotion: Locomotion,
    pub extras: Extras,
    pub profile: ProfileId,
    /// The one that it takes when it is off its link.
    pub next_profile: Option<ProfileId>,
    pub tag: u64,
    /// The target that follows it.
    pub target: TargetId,
    pub turn: Turn,
    /// Whether it has a place in the plan queue.
    pub is_queued: bool,
    /// The last frame that it was ticked in.
    pub last_frame: u64,
}

stored! {
    struct AgentSlot { agent, locomotion, extras, profile, target, last_frame, next_profile }
    except { id, tag, turn, is_queued }
}

impl AgentSlot {
    /// The profile that it has, and any that it waits for.
    pub fn profiles(&self) -> impl Iterator<Item = ProfileId> + use<> {
        std::iter::once(self.profile).chain(self.next_profile)
    }
}

/// The parts of a slot that its driver does not hold.
#[derive(Default)]
pub(crate) struct Extras {
    pub brain: Seldom<Brain>,
    pub knowledge: Knowledge,
    pub is_dead: bool,
    pub mover: Option<Mover>,
    /// The last that it was given.
    pub command: Command,
}

stored! { struct Extras { brain, knowledge, is_dead, mover, command } }

/// What the phases of a step have handed on for one agent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    /// The last step that had a body for it.
    pub step: u64,
    /// Where its body is in that step's list.
    pub body: usize,
    pub planning: Planning,
    /// In a crowd or a row, what it would do if it were alone.
    pub steering: Option<Steering>,
    /// Its place in the row, if it has one.
    pub member: Option<u32>,
}

impl Extras {
    /// Takes in the body and decides what to do.
    pub fn think(&mut self, driver: &mut Driver<View>, body: &Body, dt: f64) -> Planning {
        let mut sensed = body.sensed(driver.cx.frame);
        if let Some(mover) = &mut self.mover {
            // The mover keeps its finer position for as long as the game only hands it back.
            let frame = driver.cx.frame;
            if body.position != self.command.position
                && frame.inward(frame.outward(mover.position())) != sensed.position
            {
                mover.put(sensed.position, dt);
            }
            sensed = moved(mover.sense(&driver.cx.space, dt), &sensed);
        }
        driver.agent.observe(&mut driver.cx, sensed, dt);
        driver.check_target();
        if let Some(brain) = self.brain.as_mut().filter(|_| !body.held) {
            brain.think(&self.knowledge, driver, dt);
        }
        driver.decide(dt);
        let planning = driver.agent.plan_directly(&mut driver.cx, dt);
        if driver.wants_place() { Planning::NeedsPlace } else { planning }
    }

    /// Turns the agent's steering into its command, and has the mover carry that out.
    pub fn conclude(&mut self, driver: &mut Driver<View>, steering: Steering, dt: f64) {
        let mut part = driver.agent.command_time(&driver.cx, dt);
        let mut steering = driver.send(steering, part);
        let Some(mover) = &mut self.mover else {
            return self.command = command(self.command.agent, driver, &steering);
        };
        let (act, mut left) = (steering.act, dt - part);
        mover.apply(&driver.cx, &steering, driver.agent.walls(), part);
        while left > EPSILON {
            let sensed = moved(mover.sense(&driver.cx.space, part), driver.agent.body());
            driver.agent.observe(&mut driver.cx, sensed, left);
            let next = driver.steer(left);
            part = driver.agent.command_time(&driver.cx, left);
            steering = Steering { stop: steering.stop, ..driver.send(next, part) };
            steering.stop = !steering.driving && (steering.stop || driver.agent.last_steering().stop);
            mover.apply(&driver.cx, &steering, driver.agent.walls(), part);
            left -= part;
        }
        // A game may animate on the jump, which must not be lost among the parts of the step.
        steering.act = if steering.act == Act::None { act } else { steering.act };
        let position = driver.cx.frame.outward(mover.position());
        self.command = Command { position, ..command(self.command.agent, driver, &steering) };
    }
}

/// The mover's body, with what only the game can say of it.
fn moved(body: Sensed, by_game: &Sensed) -> Sensed {
    Sensed { held: by_game.held, warned: by_game.warned, is_out_of_range: by_game.is_out_of_range, ..body }
}

/// Its position is left for the caller.
#[inline]
fn command(agent: AgentId, driver: &Driver<View>, steering: &Steering) -> Command {
    let frame = driver.cx.frame;
    Command {
        agent,
        driving: steering.driving,
        stop: steering.stop,
        velocity: frame.outward(steering.velocity),
        action: match steering.act {
            Act::None => Action::None,
            Act::Jump(velocity) => Action::Jump(frame.outward(velocity)),
            Act::AirJump(velocity) => Action::AirJump(frame.outward(velocity)),
            Act::WallJump(velocity) => Action::WallJump(frame.outward(velocity)),
            Act::Dash => Action::Dash,
            Act::DropThrough => Action::DropThrough,
            Act::Climb => Action::Climb,
            Act::Teleport(to) => Action::Teleport(frame.outward(to)),
            Act::Custom(to) => Action::Custom(frame.outward(to)),
        },
        facing: frame.direction(driver.agent.facing()),
        normal: frame.direction(steering.normal),
        position: [0.0; 3],
        gait: driver.locomotion.gait(driver.agent),
        motion: driver.locomotion.motion(),
        activity: steering.activity,
    }
}
