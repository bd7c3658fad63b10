//! A moving platform, and where it is going to be.
//!
//! The game only says where it is. It is taken to go straight from stop to stop, to and fro along its list, and to
//! rest at each for as long as it last did.

use crate::base::stored::stored;
use crate::geometry::Vec2;

/// A platform this many metres from a stop is at it.
const AT_STOP: f64 = 0.02;
/// One that has not been moved for this many seconds has no velocity. A game may move it less often than it steps.
const VELOCITY_LASTS: f64 = 0.1;
/// It is bound for a stop that is within this many metres of its line of travel.
const ON_THE_WAY: f64 = 0.1;
/// A round trip counts as at least this many metres.
const SHORTEST_LAP: f64 = 4.0;
/// One whose rests are unknown may leave in `WARNING` seconds, at this many metres a second or its own speed.
const USUAL_SPEED: f64 = 2.5;
const WARNING: f64 = 0.25;
/// Once it has rested for this many seconds, it is taken to be waiting for a rider.
const LONG_REST: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Platform {
    /// The middle of its top, now.
    pub position: Vec2,
    pub half_width: f64,
    pub stops: Vec<Vec2>,
    pub cost: f64,
    motion: Box<Motion>,
}

stored! { struct Platform { position, half_width, stops, cost, motion } if |it| it.is_sound() }

/// What has been seen of it.
#[derive(Clone, Default)]
struct Motion {
    /// Where it was in the last step, once there has been one.
    seen_at: Option<Vec2>,
    last_move: Vec2,
    velocity: Vec2,
    /// Seconds since it last moved.
    still_for: f64,
    /// The fastest that it went between its last two stops, or since the last.
    speed: f64,
    /// Metres so far.
    travelled: f64,
    /// The stop that it is at or is passing, and for how many seconds it has been at it.
    visit: Option<(usize, f64)>,
    last_stop: Option<usize>,
    /// How long it last rested at each stop.
    rests: Vec<Option<f64>>,
}

stored! {
    struct Motion { seen_at, last_move, velocity, still_for, speed, travelled, visit, last_stop, rests }
}

impl Platform {
    /// With no stops, it is taken to come back to where it is.
    pub fn new(position: Vec2, half_width: f64, mut stops: Vec<Vec2>, cost: f64) -> Self {
        stops.extend(stops.is_empty().then_some(position));
        let motion = Box::new(Motion { rests: vec![None; stops.len()], ..Motion::default() });
        Self { position, half_width, stops, cost, motion }
    }

    /// Whether what has been seen of it fits its stops.
    fn is_sound(&self) -> bool {
        let Motion { visit, last_stop, ref rests, .. } = *self.motion;
        let mut seen = visit.map(|(stop, _)| stop).into_iter().chain(last_stop);
        rests.len() == self.stops.len() && seen.all(|stop| stop < self.stops.len())
    }

    /// Takes in where the game has put it, `dt` seconds after the last step.
    pub fn pass_time(&mut self, dt: f64) {
        let moved = self.position - self.motion.seen_at.replace(self.position).unwrap_or(self.position);
        let motion = &mut self.motion;
        motion.last_move = moved;
        if moved == Vec2::ZERO {
            motion.still_for += dt;
            motion.velocity *= f64::from(motion.still_for <= VELOCITY_LASTS);
        } else {
            let since = std::mem::take(&mut motion.still_for);
            motion.velocity = moved / (dt + if since <= VELOCITY_LASTS { since } else { 0.0 });
            motion.speed = motion.speed.max(motion.velocity.length());
            motion.travelled += moved.length();
        }
        // It may pass a stop, or turn round at one, between two steps.
        let is_near = |stop: &Vec2| stop.distance(self.position) <= near(*stop).max(moved.length());
        let stop = self.stops.iter().position(is_near);
        if let Some((left, rest)) = motion.visit.take_if(|&mut (visited, _)| Some(visited) != stop) {
            (motion.rests[left], motion.last_stop) = (Some(rest), Some(left));
            // It may have spent part of this step at rest or on its way there, so it has gone slower than it will.
            let speed = std::mem::replace(&mut motion.speed, motion.velocity.length());
            motion.velocity = (self.position - self.stops[left]).normalize_or_zero() * speed;
        }
        if let Some(stop) = stop {
            motion.visit.get_or_insert((stop, 0.0)).1 += dt * f64::from(moved.length() <= AT_STOP / 10.0);
        }
    }

    pub fn is_at(&self, stop: usize) -> bool {
        self.stops.get(stop).is_some_and(|&stop| stop.distance(self.position) <= near(stop))
    }

    /// How long it is expected to rest at a stop. Until it has been seen to leave one, that is for ever.
    pub fn rest_at(&self, stop: usize) -> f64 {
        let Motion { rests, last_stop, .. } = &*self.motion;
        rests.get(stop).copied().flatten().or_else(|| rests[(*last_stop)?]).unwrap_or(f64::INFINITY)
    }

    /// How far it went up in the last step.
    pub fn last_rise(&self) -> f64 {
        self.motion.last_move.y.max(0.0)
    }

    pub fn is_sinking(&self) -> bool {
        self.motion.last_move.y < 0.0
    }

    /// How many round trips it has made.
    pub fn laps(&self) -> f64 {
        let length: f64 = self.stops.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        self.motion.travelled / (2.0 * length).max(SHORTEST_LAP)
    }

    /// Where it will be in so many seconds.
    pub fn forecast(&self, seconds: f64) -> Vec2 {
        let Motion { velocity, visit, speed, .. } = *self.motion;
        let (stop, leaves_in) = match visit.filter(|&(stop, _)| self.is_at(stop)) {
            // One that has outstayed its last rest is waiting for something else.
            Some((stop, rested)) if rested > self.rest_at(stop) + VELOCITY_LASTS => return self.position,
            Some((stop, rested)) => (stop, self.rest_at(stop) - rested),
            None => match self.next_arrival().filter(|&(_, arrives_in)| arrives_in < seconds) {
                Some((stop, arrives_in)) => (stop, arrives_in + self.rest_at(stop)),
                None => return self.position + velocity * seconds,
            },
        };
        let from = if self.is_at(stop) { self.position } else { self.stops[stop] };
        if seconds <= leaves_in {
            return from;
        }
        from.move_towards(self.stops[self.stop_after(stop)], speed * (seconds - leaves_in.max(0.0)))
    }

    /// Where else it may well be, if nobody yet knows how long it rests: it may be about to leave.
    pub fn wary_forecast(&self, seconds: f64) -> Vec2 {
        let Motion { visit, speed, .. } = *self.motion;
        match visit.filter(|&(stop, rested)| {
            self.is_at(stop) && self.rest_at(stop).is_infinite() && rested < LONG_REST
        }) {
            Some((stop, _)) => {
                let distance = speed.max(USUAL_SPEED) * (seconds - WARNING).max(0.0);
                self.position.move_towards(self.stops[self.stop_after(stop)], distance)
            }
            None => self.forecast(seconds),
        }
    }

    /// The stop that it is making for, and in how many seconds it will be there.
    fn next_arrival(&self) -> Option<(usize, f64)> {
        let way = self.motion.velocity.try_normalize()?;
        let offsets = self.stops.iter().map(|&stop| stop - self.position).enumerate();
        let ahead = offsets.filter(|(_, to)| to.dot(way) > 0.0 && to.perp_dot(way).abs() <= ON_THE_WAY);
        let (stop, to) = ahead.min_by(|a, b| a.1.dot(way).total_cmp(&b.1.dot(way)))?;
        Some((stop, to.dot(way) / self.motion.velocity.length()))
    }

    fn stop_after(&self, stop: usize) -> usize {
        let goes_back = stop + 1 == self.stops.len() || (stop > 0 && self.motion.last_stop == Some(stop + 1));
        if goes_back { stop.saturating_sub(1) } else { stop + 1 }
    }
}

/// Far from the origin, the game's `f32` positions are coarse.
fn near(stop: Vec2) -> f64 {
    AT_STOP.max(stop.abs().max_element() * 4.0 * f64::from(f32::EPSILON))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_one_round_trip_it_is_foreseen_through_rests_and_turns() {
        for rest in [0.0, 0.3, 1.0] {
            let lap = 2.0 * (3.0 + rest);
            let at = |time: f64| {
                let (out, back) = (time % lap - rest, time % lap - 3.0 - 2.0 * rest);
                Vec2::X * 2.0 * (out.clamp(0.0, 3.0) - back.clamp(0.0, 3.0))
            };
            let mut ferry = Platform::new(Vec2::ZERO, 1.0, vec![Vec2::ZERO, Vec2::X * 6.0], 4.0);
            for time in (0..1000).map(|step| f64::from(step) * 0.02) {
                ferry.position = at(time);
                ferry.pass_time(0.02);
                let miss = ferry.forecast(0.8).distance(at(time + 0.8));
                assert!(
                    time < lap + rest + 0.1 || miss < 0.1,
                    "{miss} m at {time} s, with rests of {rest} s"
                );
            }
            assert!((ferry.laps() - 20.0 / lap).abs() < 0.2);
        }
    }

    #[test]
    fn one_that_turns_between_two_steps_is_foreseen_at_its_full_speed() {
        let at = |time: f64| Vec2::X * 3.0 * (2.03 - (time % 4.06 - 2.03).abs());
        let mut ferry = Platform::new(Vec2::ZERO, 1.0, vec![Vec2::ZERO, Vec2::X * 6.09], 4.0);
        for time in (0..600).map(|step| f64::from(step) / 30.0) {
            ferry.position = at(time);
            ferry.pass_time(1.0 / 30.0);
            let has_left = ferry.motion.visit.is_none() && (0.0..1.0).contains(&(time % 2.03));
            let miss = ferry.forecast(0.8).distance(at(time + 0.8));
            assert!(time < 4.2 || !has_left || miss < 0.05, "{miss} m at {time} s");
        }
    }
}
