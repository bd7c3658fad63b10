//! One enemy, and its part in each phase of a step.

use super::exchange::{Action, Body, Command};
use crate::agent::{Act, Agent, Cruise, Mover, Sensed, Steering};
use crate::base::ids::{AgentId, ProfileId, TargetId};
use crate::brain::{Brain, Knowledge};
use crate::geometry::Vec3;
use crate::level::View;
use crate::locomotion::{Driver, Locomotion};
use crate::space::Space;

/// An agent, and the layers above it.
pub(crate) struct AgentSlot {
    pub id: AgentId,
    pub agent: Agent,
    pub locomotion: Locomotion,
    pub extras: Extras,
    pub profile: ProfileId,
    pub tag: u64,
    /// The target that follows it.
    pub target: TargetId,
    pub turn: Turn,
    /// Whether it has a place in the plan queue.
    pub is_queued: bool,
    /// The last frame that it was ticked in.
    pub last_frame: u64,
}

/// The parts of a slot that its driver does not hold.
#[derive(Default)]
pub(crate) struct Extras {
    pub brain: Option<Brain>,
    pub knowledge: Knowledge,
    pub is_dead: bool,
    pub mover: Option<Mover>,
    /// Anything that is done to the slot ends this.
    pub cruise: Option<Cruise>,
    /// The last that it was given.
    pub command: Command,
}

/// A slot's part in the last step that had a body for it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    pub step: u64,
    /// Where its body is in that step's list.
    pub body: usize,
    pub wants_search: bool,
    /// Its place in the crowd, if it is in one.
    pub member: Option<u32>,
}

impl AgentSlot {
    /// Takes the step as it did the last, if nothing calls for more, and says whether it did.
    #[inline]
    pub fn cruise(&mut self, body: &Body, position: Vec3, dt: f64) -> bool {
        let is_plain = body.grounded
            & !(body.held | body.wall_ahead | body.ledge_ahead)
            & (glam::Vec3A::from(body.ground_velocity) == glam::Vec3A::ZERO);
        let goes_on = |cruise: &mut Cruise| is_plain && self.agent.cruise(cruise, position, dt);
        self.extras.cruise.as_mut().is_some_and(goes_on)
    }
}

impl Extras {
    /// Takes in the body and decides what to do. Says whether the agent wants a search.
    pub fn think(&mut self, driver: &mut Driver<View>, body: &Body, position: Vec3, dt: f64) -> bool {
        let frame = driver.cx.frame;
        let sensed = match &mut self.mover {
            Some(mover) => {
                // The mover keeps its finer position for as long as the game only hands it back.
                if body.position != self.command.position
                    && frame.inward(frame.outward(mover.position)) != position
                {
                    if driver.cx.space.has_breadth() {
                        mover.put_back(position, dt)
                    } else {
                        mover.put(position)
                    }
                }
                mover.sense(&driver.cx.space, dt)
            }
            None => {
                let (velocity, ground_velocity) =
                    (frame.inward(body.velocity), frame.inward(body.ground_velocity));
                Sensed {
                    position,
                    velocity,
                    ground_velocity,
                    grounded: body.grounded || !frame.has_height(),
                    ..Sensed::default()
                }
            }
        };
        driver.agent.observe(
            &mut driver.cx,
            Sensed { held: body.held, warned: body.wall_ahead || body.ledge_ahead, ..sensed },
            dt,
        );
        driver.check_target();
        if let Some(brain) = self.brain.as_mut().filter(|_| !body.held) {
            brain.think(&self.knowledge, driver, dt);
        }
        driver.decide(dt);
        driver.agent.wants_search(&mut driver.cx)
    }

    /// Turns the agent's steering into its command, and has the mover carry that out.
    pub fn conclude(&mut self, driver: &mut Driver<View>, dt: f64) {
        let steering = driver.conclude(dt);
        let frame = driver.cx.frame;
        self.command = command(self.command.agent, driver, &steering);
        match &mut self.mover {
            Some(mover) => {
                mover.apply(&driver.cx.space, driver.cx.params, &steering, dt);
                self.command.position = frame.outward(mover.position);
            }
            None if self.brain.is_none()
                && !driver.cx.space.has_breadth()
                && driver.locomotion.only_waits() =>
            {
                self.cruise = driver.agent.plan_cruise(&driver.cx);
            }
            None => {}
        }
    }
}

/// Its position is left for the caller.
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
            Act::DropThrough => Action::DropThrough,
            Act::Climb => Action::Climb,
            Act::Teleport(to) => Action::Teleport(frame.outward(to)),
            Act::Custom(to) => Action::Custom(frame.outward(to)),
        },
        facing: frame.direction(driver.agent.facing),
        normal: frame.direction(steering.normal),
        position: [0.0; 3],
        gait: driver.locomotion.gait(driver.agent),
        motion: driver.locomotion.motion(),
        activity: steering.activity,
    }
}
