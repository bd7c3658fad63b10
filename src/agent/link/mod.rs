//! Crosses one link.

mod arc;
mod climb;
mod flying;
mod pilot;
mod rescue;
mod transfer;

use std::sync::Arc;

use climb::Climb;
use flying::{Course, Flying};
use transfer::Boarding;

use super::body::{Body, Learnt};
use super::context::Context;
use super::progress::{Sample, box_ahead};
use super::steering::{Act, Steering};
use crate::base::events::EventKind;
use crate::base::stored::stored;
use crate::base::terms::{Activity, LinkKind};
use crate::geometry::{Bounds, Vec3};
use crate::space::{Block, Leg, Link, Manner, Opening, Space, Way};

/// A link may take this many times as long as planned, and the grace time besides.
const SLOWNESS: f64 = 1.5;
/// It may also take this many times the game's delay, which is paid at each corner.
const DELAYS: f64 = 12.0;
/// A teleport is over within this many metres of its end.
const TELEPORTED: f64 = 0.5;
/// A body that makes less than this share of its speed in a step has run into something.
const SNAGGED: f64 = 0.1;
/// A body has come down on the wrong floor after touching that for this many seconds. A corner may only be grazed.
const WRONG_LANDING_TIME: f64 = 0.1;
/// A link is not to blame if the gravity that was learnt has changed by this share since it was started, or the
/// drag by twice as much.
const LESSON: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Crossed,
    /// The link is to blame.
    Failed,
    /// Something else is: the body was held or hit, or was not yet known well enough.
    Abandoned,
}

#[derive(Clone)]
enum Method {
    Flight(Flying),
    Climb(Climb),
    Transfer(Boarding),
    Teleport {
        is_given: bool,
    },
    /// With what the game has reported, if it has.
    Custom(Option<bool>),
}

stored! { enum Method { Flight(it), Climb(it), Transfer(it), Teleport { is_given }, Custom(it) } }

#[derive(Clone)]
pub(super) struct Crossing {
    link: Arc<Link>,
    shift: Vec3,
    method: Method,
    /// A box round everything that the body has run into on the way.
    snags: Bounds,
    /// Seconds so far, held time aside.
    elapsed: f64,
    was_held: bool,
    /// What was known of the body at the start.
    learnt: Learnt,
    ends_on_ladder: bool,
    /// Whether it is only a try at jumping something unknown.
    is_hop: bool,
}

stored! {
    struct Crossing { link, shift, method, snags, elapsed, was_held, learnt, ends_on_ladder, is_hop }
    if |it| it.is_sound()
}

impl Crossing {
    pub fn start(
        cx: &mut Context<impl Space>,
        leg: &Leg,
        opening: Opening,
        body: &Body,
        is_left_to_the_game: bool,
    ) -> Option<Self> {
        let crossing = Self::new(cx, leg, opening, body, is_left_to_the_game)?;
        let (kind, placed) = (crossing.link.kind, crossing.link.placed.as_deref());
        cx.events.raise(EventKind::LinkStarted {
            kind,
            link: placed.map(|it| it.id),
            link_tag: placed.map_or(0, |it| it.tag),
        });
        Some(crossing)
    }

    pub fn hop(
        cx: &mut Context<impl Space>,
        link: Link,
        body: &Body,
        is_left_to_the_game: bool,
    ) -> Option<Self> {
        let [from, to] = link.spots();
        let leg = Leg::new(from, to, Way::Link(Arc::new(link)), 0.0);
        Some(Self { is_hop: true, ..Self::start(cx, &leg, Opening::Open, body, is_left_to_the_game)? })
    }

    /// Goes on with another climb of the same ladder, as if it were this one. False if the leg is no climb.
    pub fn turn_into(&mut self, cx: &Context<impl Space>, leg: &Leg, body: &Body) -> bool {
        let other = Self::new(cx, leg, Opening::Open, body, false).filter(Self::is_climb);
        other.map(|other| *self = other).is_some()
    }

    fn new(
        cx: &Context<impl Space>,
        leg: &Leg,
        opening: Opening,
        body: &Body,
        is_left_to_the_game: bool,
    ) -> Option<Self> {
        let link = leg.crossing()?.clone();
        let method = match &link.manner {
            _ if is_left_to_the_game => Method::Custom(None),
            Manner::Flight(_) => Method::Flight(Flying::default()),
            Manner::Climb(_) => Method::Climb(Climb::Onward(1)),
            Manner::Transfer(_) | Manner::Stride => {
                let Opening::By(manoeuvre) = opening else { return None };
                Method::Transfer(Boarding::new(manoeuvre))
            }
            Manner::Teleport => Method::Teleport { is_given: false },
            Manner::Custom => Method::Custom(None),
        };
        let learnt = body.learnt(cx.params);
        Some(Self {
            ends_on_ladder: !link.is_transfer() && cx.space.holds_ladder(leg.to.at),
            is_hop: false,
            link,
            shift: leg.shift(),
            method,
            snags: Bounds::EMPTY,
            elapsed: 0.0,
            was_held: false,
            learnt,
        })
    }

    /// Whether its phase is one of its link's.
    fn is_sound(&self) -> bool {
        match (&self.method, &self.link.manner) {
            (Method::Climb(Climb::Onward(next)), Manner::Climb(points)) => (1..points.len()).contains(next),
            (Method::Climb(Climb::Back(next)), Manner::Climb(points)) => *next < points.len() - 1,
            (Method::Flight(flying), Manner::Flight(flight)) => flying.suits(flight),
            _ => true,
        }
    }

    pub fn report_end<S>(&self, cx: &mut Context<S>, crossed: bool) {
        cx.events.raise(EventKind::LinkEnded { kind: self.link.kind, crossed });
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    pub fn shift(&self) -> Vec3 {
        self.shift
    }

    pub fn is_up_to_the_game(&self) -> bool {
        matches!(self.method, Method::Custom(_))
    }

    pub fn is_flight(&self) -> bool {
        matches!(self.method, Method::Flight(..))
    }

    pub fn is_climb(&self) -> bool {
        matches!(self.method, Method::Climb(_))
    }

    pub fn is_hop(&self) -> bool {
        self.is_hop
    }

    pub fn ends_on_ladder(&self) -> bool {
        self.ends_on_ladder
    }

    /// Whether the body has been told to jump or drop, and so is to hold no ladder.
    pub fn is_launched(&self) -> bool {
        matches!(&self.method, Method::Flight(flying) if flying.is_launched())
    }

    /// Whether it is still on the floor, on its way over a ledge.
    pub fn is_running_off(&self) -> bool {
        self.is_flight() && !self.is_launched() && self.link.run_off().is_some()
    }

    /// Takes the game's word on a link of its own kind. False if this is not one.
    pub fn take_report(&mut self, crossed: bool) -> bool {
        let Method::Custom(result) = &mut self.method else { return false };
        *result = Some(crossed);
        true
    }

    pub fn note_snag(&mut self, step: &Sample, position: Vec3) {
        if step.displacement.dot(step.wanted).abs() < SNAGGED * step.wanted.length_squared() * step.dt {
            self.snags = self.snags.hull(box_ahead(position, step.wanted));
        }
    }

    /// What to avoid once the link has failed too often. What stopped the body will stop it on the links beside
    /// this one too.
    pub fn block(&self) -> Block {
        let is_snagged = self.link.meets(self.snags.shift(-self.shift)) && !self.link.slides();
        if is_snagged { Block::Snag(self.snags) } else { Block::Link(self.link.spots()) }
    }

    /// Where the link starts and ends now.
    fn ends(&self, space: &impl Space) -> [Vec3; 2] {
        self.link.spots().map(|end| space.world(end) + self.shift)
    }

    /// Says how the crossing ended, once it has. `elapsed` is the length of the last step.
    pub fn observe(
        &mut self,
        cx: &Context<impl Space>,
        body: &Body,
        is_stopped: bool,
        elapsed: f64,
    ) -> Option<Verdict> {
        self.was_held |= body.sensed().held;
        self.elapsed += if body.sensed().held { 0.0 } else { elapsed };
        let verdict = self.check(cx, body, is_stopped, elapsed);
        let learnt = body.learnt(cx.params);
        let grace = f64::from(cx.rules.link_grace_time) + DELAYS * learnt.delay;
        let limit = match &self.method {
            Method::Flight(flying) => SLOWNESS * (self.link.seconds + flying.added_time()) + grace,
            Method::Custom(_) => f64::from(cx.rules.wait_time),
            Method::Climb(Climb::Back(_)) => 2.0 * SLOWNESS * self.link.seconds + grace,
            _ => SLOWNESS * self.link.seconds + grace,
        };
        let verdict = verdict.or((self.elapsed > limit).then_some(Verdict::Failed))?;
        let has_learnt = (learnt.rise_gravity / self.learnt.rise_gravity - 1.0).abs() > LESSON
            || (learnt.drag - self.learnt.drag).abs() > 2.0 * LESSON;
        let is_excused =
            verdict == Verdict::Failed && (self.was_held || has_learnt) && !self.is_up_to_the_game();
        Some(if is_excused { Verdict::Abandoned } else { verdict })
    }

    fn check(
        &mut self,
        cx: &Context<impl Space>,
        body: &Body,
        is_stopped: bool,
        elapsed: f64,
    ) -> Option<Verdict> {
        let verdict = |crossed: bool| if crossed { Verdict::Crossed } else { Verdict::Failed };
        let ([_, end], sensed) = (self.ends(&cx.space), body.sensed());
        let position = sensed.position;
        match (&mut self.method, &self.link.manner) {
            (Method::Flight(flying), Manner::Flight(flight)) => {
                let course = Course { link: &self.link, flight, end, ends_on_ladder: self.ends_on_ladder };
                flying.observe(cx, &course, body, is_stopped, elapsed)
            }
            (Method::Climb(climb), Manner::Climb(points)) => {
                climb.observe(points, &body.forecast(cx.params, elapsed), is_stopped)
            }
            (Method::Transfer(_), _) if is_stopped || sensed.held => Some(Verdict::Failed),
            (Method::Transfer(boarding), Manner::Transfer(transfer)) => {
                boarding.observe(cx, (&self.link, transfer), body, elapsed)
            }
            (Method::Teleport { is_given }, _) => {
                (*is_given && position.distance(end) <= TELEPORTED).then_some(Verdict::Crossed)
            }
            (Method::Custom(result), _) => result.map(verdict),
            (Method::Flight(..) | Method::Climb(_) | Method::Transfer(_), _) => Some(Verdict::Failed),
        }
    }

    pub fn steer(&mut self, cx: &Context<impl Space>, body: &Body, is_carried: bool, dt: f64) -> Steering {
        let (params, forecast, [_, end]) = (cx.params, body.forecast(cx.params, dt), self.ends(&cx.space));
        let moving = |velocity| Steering::moving(Activity::Crossing, velocity);
        match (&mut self.method, &self.link.manner) {
            (Method::Flight(flying), Manner::Flight(flight)) => {
                let course = Course { link: &self.link, flight, end, ends_on_ladder: self.ends_on_ladder };
                flying.steer(cx, &course, body, &forecast, dt)
            }
            (Method::Climb(climb), Manner::Climb(points)) => {
                let speed =
                    if self.link.kind == LinkKind::Climb { params.climb_speed } else { params.run_speed };
                moving(climb.velocity(points, &forecast, speed)).watched().with(Act::Climb)
            }
            (Method::Transfer(boarding), Manner::Transfer(transfer)) => {
                boarding.steer(cx, (&self.link, transfer), (body, &forecast), is_carried, dt)
            }
            (Method::Teleport { is_given: is_given @ false }, _) => {
                *is_given = true;
                moving(Vec3::ZERO).with(Act::Teleport(end))
            }
            (Method::Custom(_), _) => moving(Vec3::ZERO).with(Act::Custom(end)),
            _ => moving(Vec3::ZERO),
        }
    }
}
