//! A planned trip through the air: a list of phases, each with gravity's part and the steering.

use super::saved_leaps::LONGEST_FLIGHT;
use super::{Abilities, Ability, BodyParams};
use crate::base::stored::stored;
use crate::geometry::{Bounds, FARTHEST, Interval, Vec3, is_in_range, level};

/// The height of a body in free flight, as a fixed-step integrator gives it.
///
/// Such an integrator adds gravity to the velocity and then moves, which at every step is the exact
/// curve of a launch slower by half a step's gravity. Finer integrators rise a little higher, never lower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ballistics {
    /// The upward speed that the game is told to give.
    pub launch_speed: f64,
    /// The upward speed at the start of the curve.
    start_speed: f64,
    /// Every link holds these, and they are no more exact than the profile that they came from.
    rise_gravity: f32,
    fall_gravity: f32,
    terminal_speed: f32,
    half_step: f32,
}

stored! {
    struct Ballistics { launch_speed, start_speed, rise_gravity, fall_gravity, terminal_speed, half_step }
}

impl Ballistics {
    pub fn new(params: &BodyParams, launch_speed: f64) -> Self {
        let BodyParams { rise_gravity, fall_gravity, terminal_speed, .. } = *params;
        let half_step = params.time_step / 2.0;
        let gravity = if launch_speed > 0.0 { rise_gravity } else { fall_gravity };
        let start_speed = (launch_speed - gravity * half_step).max(-terminal_speed);
        let [rise_gravity, fall_gravity, terminal_speed, half_step] =
            [rise_gravity, fall_gravity, terminal_speed, half_step].map(|it| it as f32);
        Self { launch_speed, start_speed, rise_gravity, fall_gravity, terminal_speed, half_step }
    }

    /// The jump that rises at least this high.
    pub fn reaching(params: &BodyParams, apex: f64) -> Self {
        let lost = params.rise_gravity * params.time_step / 2.0;
        Self::new(params, (2.0 * params.rise_gravity * apex).sqrt() + lost)
    }

    /// The jump that rises at most this high.
    pub fn staying_under(params: &BodyParams, apex: f64) -> Self {
        Self::new(params, (2.0 * params.rise_gravity * apex).sqrt())
    }

    fn rise_gravity(&self) -> f64 {
        self.rise_gravity.into()
    }

    fn fall_gravity(&self) -> f64 {
        self.fall_gravity.into()
    }

    fn terminal_speed(&self) -> f64 {
        self.terminal_speed.into()
    }

    pub fn apex_time(&self) -> f64 {
        self.start_speed.max(0.0) / self.rise_gravity()
    }

    pub fn apex(&self) -> f64 {
        self.start_speed.max(0.0) * self.apex_time() / 2.0
    }

    /// The downward speed as it starts to fall, and how long it then takes to reach the terminal speed.
    fn fall_start(&self) -> (f64, f64) {
        let speed = (-self.start_speed).max(0.0);
        (speed, (self.terminal_speed() - speed) / self.fall_gravity())
    }

    #[inline]
    pub fn height(&self, time: f64) -> f64 {
        let falling = time - self.apex_time();
        if falling < 0.0 {
            return time * (self.start_speed - self.rise_gravity() * time / 2.0);
        }
        let (speed, to_terminal) = self.fall_start();
        let gaining = if falling < to_terminal { falling } else { to_terminal };
        let top_speed = speed + self.fall_gravity() * gaining;
        self.apex() - gaining * (speed + top_speed) / 2.0 - (falling - gaining) * top_speed
    }

    /// When it comes down to a height below its apex.
    pub fn time_down_to(&self, height: f64) -> f64 {
        let drop = (self.apex() - height).max(0.0);
        let (speed, to_terminal) = self.fall_start();
        let gaining = (((speed * speed + 2.0 * self.fall_gravity() * drop).sqrt() - speed)
            / self.fall_gravity())
        .min(to_terminal);
        let left = (self.height(self.apex_time() + gaining) - height).max(0.0);
        self.apex_time() + gaining + left / self.terminal_speed()
    }

    /// How much higher than [`height`](Self::height) an exact integrator has the body.
    #[inline]
    pub fn slack(&self, time: f64) -> f64 {
        let rising = Interval::new(0.0, self.apex_time()).clamp(time);
        let falling = Interval::new(0.0, self.terminal_speed()).clamp(self.fall_gravity() * (time - rising));
        f64::from(self.half_step) * (self.rise_gravity() * rising + falling)
    }

    /// When it first rises to a height, or else when it is highest.
    pub fn time_up_to(&self, height: f64) -> f64 {
        (self.apex_time() - (2.0 * (self.apex() - height).max(0.0) / self.rise_gravity()).sqrt()).max(0.0)
    }
}

/// How a phase begins. Only the first three, and a dash, can begin a flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Launch {
    Jump,
    /// It walks from the link's start to the flight's, where the floor ends.
    RunOff,
    Drop,
    AirJump,
    WallJump,
    /// The phase is level, and free of gravity.
    Dash,
    /// A dash ends, and the body falls.
    DashEnd,
}

impl Launch {
    pub fn is_upward(self) -> bool {
        matches!(self, Self::Jump | Self::AirJump | Self::WallJump)
    }

    pub fn ability(self) -> Option<Ability> {
        match self {
            Self::AirJump => Some(Ability::AirJump),
            Self::WallJump => Some(Ability::WallJump),
            Self::Dash => Some(Ability::Dash),
            Self::Jump | Self::RunOff | Self::Drop | Self::DashEnd => None,
        }
    }

    /// How far a phase that begins so has risen after a time.
    pub fn height(self, arc: &Ballistics, time: f64) -> f64 {
        if self == Self::Dash { 0.0 } else { arc.height(time) }
    }
}

stored! { enum Launch { Jump, RunOff, Drop, AirJump, WallJump, Dash, DashEnd } }

/// How far along its heading a body should be at a time. Between keys it goes at an even speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Key {
    pub time: f64,
    pub along: f64,
}

/// The keys of a phase, in order. Links are many, so these are kept in single precision.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    keys: Box<[[f32; 2]]>,
}

stored! { struct Track { keys } }

impl Track {
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = Key> + ExactSizeIterator {
        self.keys.iter().map(|&[time, along]| Key { time: time.into(), along: along.into() })
    }

    /// Each key, with the next.
    pub fn stretches(&self) -> impl Iterator<Item = [Key; 2]> {
        self.keys().zip(self.keys().skip(1)).map(Into::into)
    }

    fn last(&self) -> Key {
        self.keys().next_back().unwrap_or(Key { time: 0.0, along: 0.0 })
    }
}

/// The part of a flight from one launch to the next, or to the landing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Phase {
    pub launch: Launch,
    pub start: Vec3,
    /// Along x and z.
    heading: [f32; 2],
    pub arc: Ballistics,
    /// From time zero until the next phase, or just before the landing.
    pub track: Track,
}

stored! { struct Phase { launch, start, heading, arc, track } if |it| it.is_sound() }

impl Phase {
    /// `heading` is a level unit vector.
    pub fn new(
        launch: Launch,
        start: Vec3,
        heading: Vec3,
        arc: Ballistics,
        keys: impl Iterator<Item = Key> + Clone,
    ) -> Self {
        // They are counted first, so that they are allocated once.
        let mut track = Vec::with_capacity(keys.clone().count());
        track.extend(keys.map(|key| [key.time as f32, key.along as f32]));
        Self {
            launch,
            start,
            heading: [heading.x as f32, heading.z as f32],
            arc,
            track: Track { keys: track.into() },
        }
    }

    /// A jump at an even speed that is over `end` when it comes down to the height `over`.
    pub fn plain(start: Vec3, end: Vec3, arc: Ballistics, over: f64) -> Self {
        let (heading, along) = level(end - start).normalize_and_length();
        let across = [Key { time: 0.0, along: 0.0 }, Key { time: arc.time_down_to(over - start.y), along }];
        let down = (over > end.y).then(|| Key { time: arc.time_down_to(end.y - start.y), along });
        Self::new(Launch::Jump, start, heading, arc, across.into_iter().chain(down))
    }

    /// A jump that goes straight up until it is as high as `end`, and only then across to it.
    pub fn late(start: Vec3, end: Vec3, arc: Ballistics) -> Self {
        let ((heading, along), rise) = (level(end - start).normalize_and_length(), end.y - start.y);
        let keys = [(0.0, 0.0), (arc.time_up_to(rise), 0.0), (arc.time_down_to(rise), along)];
        Self::new(
            Launch::Jump,
            start,
            heading,
            arc,
            keys.into_iter().map(|(time, along)| Key { time, along }),
        )
    }

    fn is_sound(&self) -> bool {
        let is_key =
            |key: Key| (0.0..=LONGEST_FLIGHT).contains(&key.time) && key.along.abs() <= 2.0 * FARTHEST;
        self.track.keys().len() > 0 && self.track.keys().all(is_key) && is_in_range(self.start)
    }

    /// A level unit vector.
    pub fn heading(&self) -> Vec3 {
        Vec3::new(self.heading[0].into(), 0.0, self.heading[1].into())
    }

    pub fn duration(&self) -> f64 {
        self.track.last().time
    }

    pub fn along(&self, time: f64) -> f64 {
        match self.track.stretches().find(|keys| time < keys[1].time) {
            Some([a, b]) => a.along + (b.along - a.along) * (time - a.time) / (b.time - a.time),
            None => self.track.last().along,
        }
    }

    /// The speed along its heading at which it starts.
    pub fn start_speed(&self) -> f64 {
        self.track.keys().nth(1).map_or(0.0, |key| key.along / key.time)
    }

    pub fn position(&self, time: f64) -> Vec3 {
        self.start + self.heading() * self.along(time) + Vec3::Y * self.launch.height(&self.arc, time)
    }

    /// A box round its way.
    pub fn bounds(&self) -> Bounds {
        let along = self.track.keys().fold(Interval::EMPTY, |all, key| all.hull(Interval::point(key.along)));
        let [top, end] = [self.arc.apex_time().min(self.duration()), self.duration()]
            .map(|time| self.start + Vec3::Y * self.launch.height(&self.arc, time));
        let upright = Bounds::point(self.start).hull(Bounds::point(top)).hull(Bounds::point(end));
        upright.shift(self.heading() * along.low).hull(upright.shift(self.heading() * along.high))
    }
}

/// One phase or more. Each starts where the one before it ends.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flight {
    pub phases: Box<[Phase]>,
}

stored! { struct Flight { phases } if |it| !it.phases.is_empty() }

impl From<Phase> for Flight {
    fn from(phase: Phase) -> Self {
        Self { phases: [phase].into() }
    }
}

impl Flight {
    pub fn first(&self) -> &Phase {
        &self.phases[0]
    }

    pub fn duration(&self) -> f64 {
        self.phases.iter().map(Phase::duration).sum()
    }

    pub fn position(&self, mut time: f64) -> Vec3 {
        let mut phases = &self.phases[..];
        while phases.len() > 1 && time >= phases[0].duration() {
            time -= phases[0].duration();
            phases = &phases[1..];
        }
        phases[0].position(time)
    }

    pub fn abilities(&self) -> Abilities {
        self.phases.iter().filter_map(|phase| phase.launch.ability()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::{ProfileOptions, ValidProfile};

    #[test]
    fn the_curve_is_what_a_fixed_step_integrator_gives() {
        let profile =
            ProfileOptions { terminal_speed: 12.0, time_step: 1.0 / 30.0, ..ProfileOptions::default() };
        let params = ValidProfile::new(&profile, Default::default(), 1.0).unwrap().params;
        let (arc, dt) = (Ballistics::new(&params, 10.0), params.time_step);
        let (mut height, mut speed) = (0.0, 10.0_f64);
        for step in 1..60 {
            speed = (speed - 25.0 * dt).max(-12.0);
            height += speed * dt;
            let time = f64::from(step) * dt;
            assert!(
                (arc.height(time) - height).abs() < 0.005,
                "at step {step}: {} for {height}",
                arc.height(time)
            );
            assert!(time >= arc.apex_time() || (arc.time_up_to(arc.height(time)) - time).abs() < 1e-6);
            assert!(time <= arc.apex_time() || (arc.time_down_to(arc.height(time)) - time).abs() < 1e-6);
        }
    }
}
