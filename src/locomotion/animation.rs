//! Tells a game's animator what has changed.

use crate::agent::{Act, Agent, Context};
use crate::base::events::EventKind;
use crate::base::stored::stored;
use crate::base::terms::{Gait, LinkKind, Motion};
use crate::geometry::Vec3;

/// Off a link, a body is in the air only after this many seconds, so that a bump is no take-off.
const LEAST_AIR_TIME: f64 = 0.1;
/// A body slower than this, in metres a second, is standing.
const LEAST_SPEED: f64 = 0.02;

/// A new facing is told once it is this far from the last that was, as a cosine: about 20°.
const TURNED: f64 = 0.94;

#[derive(Default)]
pub(super) struct Animation {
    gait: Gait,
    motion: Motion,
    facing: Option<Vec3>,
    was_held: bool,
}

stored! { struct Animation { gait, motion, facing, was_held } }

impl Animation {
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// A hold may have played an animation of its own, so after one, gait and motion are told again.
    pub fn report<S>(&mut self, agent: &Agent, gait: Gait, cx: &mut Context<S>) {
        let is_held = agent.body().held;
        let is_released = std::mem::replace(&mut self.was_held, is_held) && !is_held;
        let motion = self.next_motion(agent);
        match (is_in_air(self.motion), is_in_air(motion)) {
            (false, true) => cx.events.raise(EventKind::TookOff),
            (true, false) => cx.events.raise(EventKind::Landed),
            _ => {}
        }
        match agent.last_steering().act {
            Act::AirJump(_) => cx.events.raise(EventKind::AirJumped),
            Act::WallJump(_) => cx.events.raise(EventKind::WallJumped),
            Act::Dash if self.motion != Motion::Dashing => cx.events.raise(EventKind::Dashed),
            _ => {}
        }
        if std::mem::replace(&mut self.gait, gait) != gait || is_released {
            cx.events.raise(EventKind::GaitChanged(gait));
        }
        if std::mem::replace(&mut self.motion, motion) != motion || is_released {
            cx.events.raise(EventKind::MotionChanged(motion));
        }
        if self.facing.unwrap_or(Vec3::X).dot(agent.facing()) < TURNED {
            self.facing = Some(agent.facing());
            cx.events.raise(EventKind::FacingChanged(cx.frame.direction(agent.facing())));
        }
    }

    #[inline]
    fn next_motion(&self, agent: &Agent) -> Motion {
        let link = agent.link().map(|(link, _)| link.kind);
        let least_air_time = match link {
            Some(LinkKind::Jump | LinkKind::Fall | LinkKind::Drop) => 0.0,
            _ if agent.last_steering().is_stepping && !is_in_air(self.motion) => f64::INFINITY,
            _ if is_in_air(self.motion) => 0.0,
            _ => LEAST_AIR_TIME,
        };
        // The last few centimetres down from a ladder belong to the climb.
        let is_dismounting =
            self.motion == Motion::Climbing && agent.air_time().is_some() && agent.body().velocity.y > -2.0;
        if ((link == Some(LinkKind::Climb) || agent.is_hanging()) && agent.last_steering().act == Act::Climb)
            || is_dismounting
        {
            Motion::Climbing
        } else if agent.last_steering().act == Act::Dash {
            Motion::Dashing
        } else if agent.air_time().is_some_and(|time| time > least_air_time) {
            if agent.body().velocity.y > 0.0 { Motion::Rising } else { Motion::Falling }
        } else if agent.body().own_velocity().length_squared() > LEAST_SPEED * LEAST_SPEED {
            Motion::Moving
        } else {
            Motion::Standing
        }
    }
}

fn is_in_air(motion: Motion) -> bool {
    matches!(motion, Motion::Rising | Motion::Falling | Motion::Dashing)
}
