//! Learns how late and how gently a game answers commands, and forecasts where that will leave the body.
//!
//! The model is a delay of whole steps, and then easing: in each step the velocity closes a share of the gap to
//! the command, within the profile's acceleration.

use crate::agent::context::Sensed;
use crate::agent::steering::{Act, Steering};
use crate::base::stored::stored;
use crate::geometry::{Interval, Vec3, level};
use crate::space::{BodyParams, Travel};

/// The longest delay that is looked for, in steps.
const MOST_STEPS: usize = 3;
/// The delay that is allowed for while it is unknown, in steps.
const DOUBTED_STEPS: f64 = 1.5;
/// The slowest easing that is looked for: its time constant, in seconds. A slower body is being held back.
const MOST_LAG: f64 = 0.5;
/// The answer to a command can be timed only if that is this many metres a second from the body's velocity.
const LEAST_GAP: f64 = 0.75;
/// A body that makes this share of the change that the profile allows has answered in full.
const FULL_ANSWER: f64 = 0.75;
/// An answer has begun when the body makes this share of the greatest change that follows.
const FIRST_SIGN: f64 = 0.25;
/// Two steps show a lag only if their gaps differ by this many metres a second.
const LEAST_DIFFERENCE: f64 = 0.08;
/// No two steps weigh more than this, in the square of that difference, so that one collision is soon outweighed.
const MOST_WEIGHT: f64 = 0.1;
/// A body that makes this share of the profile's acceleration may be held to that, with friction taking the rest.
const AT_THE_LIMIT: f64 = 0.55;
/// The share of its weight that the evidence for a lag keeps, each time that more comes.
const KEPT_EVIDENCE: f64 = 0.8;
/// In the air, easing is made up for until it is this many times quicker.
const AIR_BOOST: f64 = 4.0;
/// Commands that turn round more often than this mean that the model is wrong, and the body is swinging.
const FREE_REVERSALS: f64 = 2.0;
/// A command of under this many metres a second is only rounding, and counts as none.
const LEAST_REVERSAL: f64 = 0.01;
/// Each further one makes it close a gap over one step more, up to this many.
const MOST_DAMPING: f64 = 3.0;
/// Seconds in which a reversal is forgotten.
const REVERSAL_MEMORY: f64 = 0.7;
/// Seconds in which the longest step is forgotten.
const STEP_MEMORY: f64 = 1.0;

/// Where a body will be, and how it will be moving, when the command of this step takes effect.
#[derive(Clone, Copy, Debug)]
pub(in crate::agent) struct Forecast {
    pub position: Vec3,
    /// Relative to the ground.
    pub velocity: Vec3,
    /// Seconds until then.
    pub delay: f64,
    /// The length of the step in which that command is applied.
    pub next_step: f64,
    /// The seconds over which it is to close a gap: that step, or more.
    pub step: f64,
    /// The time constants of the game's easing, by [`Regime`].
    lags: [f64; 3],
}

impl Forecast {
    /// For a body that answers a command in the same step, and in full.
    pub(super) fn at_once(body: &Sensed, dt: f64) -> Self {
        Self {
            position: body.position,
            velocity: body.own_velocity(),
            delay: 0.0,
            next_step: dt,
            step: dt,
            lags: [0.0; 3],
        }
    }

    /// How far it would coast on if it were told to stop, on the ground or in flight under its own power.
    pub fn ground_coast(&self) -> Vec3 {
        self.velocity * self.lags[Regime::Ground as usize]
    }

    pub fn climb_coast(&self) -> Vec3 {
        self.velocity * self.lags[Regime::Climb as usize]
    }

    /// The vertical speed for the command of a body in the air. With the body's own, the command does no harm if a
    /// game applies all of it. A late command may find the body landed, and must not carry the remains of its fall.
    pub fn vertical_command(&self) -> f64 {
        if self.delay > 0.0 { self.velocity.y.max(0.0) } else { self.velocity.y }
    }

    /// The lag that is left in the air if the body is given [`air_velocity_to_ask`](Self::air_velocity_to_ask).
    pub fn air_lag(&self) -> f64 {
        self.lags[Regime::Air as usize] / AIR_BOOST
    }

    /// A track through the air has no time for easing, so more change is asked for than is wanted.
    pub fn air_velocity_to_ask(&self, wanted: Vec3) -> Vec3 {
        wanted
            + level(wanted - self.velocity)
                * (self.air_lag() * (AIR_BOOST - 1.0) / (self.air_lag() + self.step))
    }

    /// The speed to ask for along `way`, on the ground, so that the body has `speed` as soon as it can.
    pub fn speed_to_ask(&self, way: Vec3, speed: f64) -> f64 {
        speed + (speed - self.velocity.dot(way)) * self.lags[Regime::Ground as usize] / self.step
    }
}

/// A game may ease differently in each of these.
#[derive(Clone, Copy, PartialEq)]
enum Regime {
    Ground,
    Air,
    Climb,
}

stored! { enum Regime { Ground, Air, Climb } }

#[derive(Clone, Copy, Default)]
enum Sent {
    #[default]
    Nothing,
    Steer(Vec3),
    Climb(Vec3),
    Launch(Vec3),
    Dash(Vec3),
}

stored! { enum Sent { Nothing, Steer(it), Climb(it), Launch(it), Dash(it) } }

/// What a command asks of a body that has some velocity.
struct Demand {
    gap: Vec3,
    acceleration: f64,
    /// None for a launch or a dash, which is never eased.
    regime: Option<Regime>,
}

impl Sent {
    fn demand(self, velocity: Vec3, is_supported: bool, params: &BodyParams) -> Option<Demand> {
        let (gap, acceleration, regime) = match self {
            Self::Nothing => return None,
            Self::Launch(wanted) | Self::Dash(wanted) => (wanted - velocity, f64::INFINITY, None),
            Self::Climb(wanted) => (wanted - velocity, f64::INFINITY, Some(Regime::Climb)),
            Self::Steer(wanted) if params.travel == Travel::Flies => {
                (wanted - velocity, params.acceleration, Some(Regime::Ground))
            }
            Self::Steer(wanted) if is_supported => {
                (level(wanted - velocity), params.acceleration, Some(Regime::Ground))
            }
            Self::Steer(wanted) => (level(wanted - velocity), params.air_acceleration, Some(Regime::Air)),
        };
        Some(Demand { gap, acceleration, regime })
    }
}

/// What a body did in one step about a gap between its velocity and a command.
#[derive(Clone, Copy)]
struct Answer {
    regime: Regime,
    gap: Vec3,
    change: Vec3,
    dt: f64,
    /// The acceleration that the profile allows.
    limit: f64,
}

stored! { struct Answer { regime, gap, change, dt, limit } }

impl Answer {
    fn new(demand: &Demand, change: Vec3, dt: f64) -> Option<Self> {
        Some(Self { regime: demand.regime?, gap: demand.gap, change, dt, limit: demand.acceleration })
    }

    /// None if the profile may have limited it.
    fn acceleration(&self) -> Option<Vec3> {
        let acceleration = if self.gap.y == 0.0 { level(self.change) } else { self.change } / self.dt;
        (acceleration.length() < AT_THE_LIMIT * self.limit).then_some(acceleration)
    }

    /// Whether the gap is more than the profile lets it close in one step.
    fn is_wide(&self) -> bool {
        self.gap.length() > self.limit * self.dt
    }
}

/// Waits for the answer to a sudden change in the commands.
#[derive(Clone, Copy)]
struct Probe {
    way: Vec3,
    gap: f64,
    acceleration: f64,
    /// The change of speed along `way` in each step so far.
    changes: [f32; MOST_STEPS + 1],
    steps: usize,
}

stored! { struct Probe { way, gap, acceleration, changes, steps } if |it| it.steps <= MOST_STEPS }

#[derive(Clone, Copy, Default)]
struct Lag {
    seconds: f64,
    evidence: f64,
}

stored! { struct Lag { seconds, evidence } }

impl Lag {
    /// Friction and slopes take about the same off two steps in a row, so the difference between them shows what
    /// share of a gap the game closes. Says whether it did.
    fn measure(&mut self, before: &Answer, now: &Answer) -> bool {
        let (wider, dt) = (now.gap - before.gap, now.dt);
        let is_alike = before.regime == now.regime
            && before.is_wide() == now.is_wide()
            && (!now.is_wide() || now.gap.dot(before.gap) > 0.0);
        let Some((new, old)) = now.acceleration().zip(before.acceleration()).filter(|_| is_alike) else {
            return false;
        };
        let rate = (new - old).dot(wider) / wider.length_squared();
        if rate < 1.0 / (MOST_LAG + dt) {
            return false;
        }
        let seen = if rate * dt >= FULL_ANSWER { 0.0 } else { 1.0 / rate - dt };
        let weight = wider.length_squared().min(MOST_WEIGHT);
        self.evidence = self.evidence * KEPT_EVIDENCE + weight;
        self.seconds += (seen - self.seconds) * weight / self.evidence;
        if self.seconds < dt / 10.0 {
            self.seconds = 0.0;
        }
        true
    }
}

#[derive(Clone, Default)]
pub(super) struct Response {
    /// Newest first.
    sent: [Sent; MOST_STEPS + 1],
    probe: Option<Probe>,
    /// The last two delays that were measured, in steps. The median of those and the next is believed.
    measured: Option<[usize; 2]>,
    steps: usize,
    lags: [Lag; 3],
    last_answer: Option<Answer>,
    last_step: f64,
    longest_step: f64,
    /// The last velocity other than zero that was asked for.
    last_way: Vec3,
    /// How often of late the commands have turned round.
    reversals: f64,
}

stored! {
    struct Response {
        sent, probe, measured, steps, lags, last_answer, last_step, longest_step, last_way, reversals,
    }
    if |it| it.steps <= MOST_STEPS && it.measured.iter().flatten().all(|&steps| steps <= MOST_STEPS)
}

impl Response {
    pub fn delay(&self) -> f64 {
        self.steps as f64 * self.last_step + self.lags[Regime::Ground as usize].seconds
    }

    /// The built-in mover's body never is.
    pub fn has_been_watched(&self) -> bool {
        self.last_step > 0.0
    }

    /// Whether the body is being steered sideways and does not move. A wall's friction would pass for gravity.
    pub fn is_pressing(&self, body: &Sensed) -> bool {
        match self.sent[self.steps] {
            Sent::Steer(wanted) => {
                level(body.velocity).length_squared() < level(wanted).length_squared() / 100.0
            }
            Sent::Climb(_) | Sent::Launch(_) | Sent::Dash(_) => true,
            Sent::Nothing => false,
        }
    }

    pub fn interrupt(&mut self) {
        (self.sent, self.probe, self.last_answer) = Default::default();
    }

    #[inline]
    pub fn record(&mut self, steering: &Steering, body: &Sensed, is_supported: bool, params: &BodyParams) {
        let sent = match steering.act {
            Act::Jump(launch) | Act::AirJump(launch) | Act::WallJump(launch) => Sent::Launch(launch),
            Act::Dash => Sent::Dash(steering.velocity),
            Act::Climb => Sent::Climb(steering.velocity),
            Act::None | Act::DropThrough if steering.driving || steering.stop => {
                Sent::Steer(steering.velocity)
            }
            _ => Sent::Nothing,
        };
        let way = if steering.act == Act::Climb { steering.velocity } else { level(steering.velocity) };
        if way.length_squared() > LEAST_REVERSAL * LEAST_REVERSAL {
            self.reversals += f64::from(std::mem::replace(&mut self.last_way, way).dot(way) < 0.0);
        }
        self.sent.copy_within(..MOST_STEPS, 1);
        self.sent[0] = sent;
        if self.probe.is_none() && (is_supported || !matches!(sent, Sent::Steer(_))) {
            self.probe = self.probe_for(body.own_velocity(), is_supported, params);
        }
    }

    /// The newest command can be timed if none of those before it would have the same effect.
    fn probe_for(&self, velocity: Vec3, is_supported: bool, params: &BodyParams) -> Option<Probe> {
        let demand = |sent: &Sent| sent.demand(velocity, is_supported, params);
        let newest = demand(&self.sent[0]).filter(|it| it.gap.length_squared() >= LEAST_GAP * LEAST_GAP)?;
        let ((way, gap), acceleration) = (newest.gap.normalize_and_length(), newest.acceleration);
        let is_sudden = self.sent[1..].iter().filter_map(demand).all(|older| older.gap.dot(way) < gap / 10.0);
        is_sudden.then_some(Probe { way, gap, acceleration, changes: Default::default(), steps: 0 })
    }

    /// Takes in one step, and says whether it told anything.
    #[inline]
    pub fn learn(
        &mut self,
        before: &Sensed,
        now: &Sensed,
        is_supported: bool,
        params: &BodyParams,
        dt: f64,
    ) -> bool {
        self.last_step = dt;
        self.longest_step = dt.max(self.longest_step * STEP_MEMORY / (STEP_MEMORY + dt));
        self.reversals *= REVERSAL_MEMORY / (REVERSAL_MEMORY + dt);
        if before.held || now.held {
            self.interrupt();
            return false;
        }
        let change = now.own_velocity() - before.own_velocity();
        let timed = self.time_answer(change, params, dt).or(self.match_answer(
            before,
            change,
            is_supported,
            params,
            dt,
        ));
        if let Some(steps) = timed {
            self.note_delay(steps);
        }
        let demand = self.sent[self.steps].demand(before.own_velocity(), is_supported, params);
        // Until a probe has ended, which command the body was answering is in doubt.
        let answer =
            demand.filter(|_| self.measured.is_some()).and_then(|demand| Answer::new(&demand, change, dt));
        let shows_lag = match (&self.last_answer, &answer) {
            (Some(before), Some(now))
                if before.gap.distance_squared(now.gap) >= LEAST_DIFFERENCE * LEAST_DIFFERENCE =>
            {
                self.lags[now.regime as usize].measure(before, now)
            }
            _ => false,
        };
        self.last_answer = answer;
        shows_lag || timed.is_some()
    }

    /// The delay, if the body has just made a large change that only one of the last commands asked for.
    fn match_answer(
        &self,
        before: &Sensed,
        change: Vec3,
        is_supported: bool,
        params: &BodyParams,
        dt: f64,
    ) -> Option<usize> {
        if change.length_squared() < LEAST_GAP * LEAST_GAP
            || !is_supported && !matches!(self.sent[0], Sent::Climb(_))
        {
            return None;
        }
        let explains = |sent: Sent| {
            let demand = sent.demand(before.own_velocity(), is_supported, params);
            let expected = demand.map_or(Vec3::ZERO, |demand| self.change(&demand, dt));
            let change = if expected.y == 0.0 { level(change) } else { change };
            expected.length() >= LEAST_GAP && change.distance(expected) <= expected.length() / 2.0
        };
        let mut matches = (0..=MOST_STEPS).filter(|&steps| explains(self.sent[steps]));
        matches.next().filter(|_| matches.next().is_none())
    }

    /// The delay, once a probe has seen the answer begin.
    fn time_answer(&mut self, change: Vec3, params: &BodyParams, dt: f64) -> Option<usize> {
        let mut probe = self.probe.take()?;
        let answer = change.dot(probe.way);
        probe.changes[probe.steps] = answer as f32;
        let is_falling = probe.way.y == 0.0 && change.y < -params.rise_gravity * dt / 2.0;
        let least = probe.gap * dt / (MOST_LAG + dt);
        // A body that is a hair above its floor may only be waiting to land.
        if is_falling
            && answer < least
            && params.air_acceleration * dt < least.max(probe.gap.min(probe.acceleration * dt) / 3.0)
        {
            return None;
        }
        if answer < FULL_ANSWER * probe.gap.min(probe.acceleration * dt) && probe.steps < MOST_STEPS {
            self.probe = Some(Probe { steps: probe.steps + 1, ..probe });
            return None;
        }
        let greatest = probe.changes.into_iter().fold(0.0, f32::max);
        let begins = |&change: &f32| f64::from(change) >= least.max(FIRST_SIGN * f64::from(greatest));
        probe.changes.iter().position(begins)
    }

    fn note_delay(&mut self, steps: usize) {
        let [a, b] = self.measured.unwrap_or([steps; 2]);
        self.measured = Some([steps, a]);
        self.steps = steps.clamp(a.min(b), a.max(b));
    }

    /// The change of velocity that the game is expected to make in one step.
    fn change(&self, demand: &Demand, dt: f64) -> Vec3 {
        let lag = demand.regime.map_or(0.0, |regime| self.lags[regime as usize].seconds);
        (demand.gap * (dt / (lag + dt))).clamp_length_max(demand.acceleration * dt)
    }

    #[inline(always)]
    pub fn forecast(&self, body: &Sensed, mut is_supported: bool, params: &BodyParams, dt: f64) -> Forecast {
        let (mut position, mut velocity) = (body.position, body.own_velocity());
        for &sent in self.sent[..self.steps].iter().rev() {
            if let Some(demand) = sent.demand(velocity, is_supported, params) {
                velocity += self.change(&demand, dt);
            }
            is_supported &= !matches!(sent, Sent::Launch(_));
            if !is_supported && !matches!(sent, Sent::Climb(_) | Sent::Dash(_)) {
                velocity.y -= dt * if velocity.y > 0.0 { params.rise_gravity } else { params.fall_gravity };
            }
            position += velocity * dt;
        }
        // A late command is applied in a step whose length is not yet known.
        let next_step = if self.steps > 0 { dt.max(self.longest_step) } else { dt };
        let step =
            next_step * (1.0 + Interval::new(0.0, MOST_DAMPING).clamp(self.reversals - FREE_REVERSALS));
        let mut lags = self.lags.map(|lag| lag.seconds);
        // Until the delay has been measured, it brakes as if for a late game.
        if self.measured.is_none() && self.has_been_watched() {
            lags[Regime::Ground as usize] = DOUBTED_STEPS * dt;
        }
        Forecast { position, velocity, delay: f64::from(self.steps as u32) * dt, next_step, step, lags }
    }
}
