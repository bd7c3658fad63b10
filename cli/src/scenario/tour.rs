//! The way that a moving platform or a moving obstacle goes.

use anyhow::Result;
use glam::Vec3;

use super::toml::{Table, Value};

/// The keys that go with `stops`.
pub(super) const PACE_KEYS: &[&str] = &["speed", "rest", "ping_pong"];

/// Travel from stop to stop for ever, with a rest at each.
#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    /// It starts at the first.
    pub stops: Vec<Vec3>,
    /// Its speed between stops.
    pub speed: f32,
    /// Seconds at each stop.
    pub rest: f32,
    /// Whether it turns back at the last stop, instead of going straight to the first.
    pub ping_pong: bool,
}

/// The table's `stops`, after `start` if there is one.
pub(super) fn stops(table: &Table, start: Option<Vec3>) -> Result<Vec<Vec3>> {
    let value = table.need("stops")?;
    let stops: Vec<_> = start.into_iter().chain(value.points()?).collect();
    if stops.len() < 2 || stops.windows(2).any(|pair| pair[0] == pair[1]) {
        let least = if start.is_some() { "one" } else { "two" };
        return Err(value.must_be(format!("{least} or more points, each apart from the place before")));
    }
    Ok(stops)
}

pub(super) fn read(table: &Table, start: Option<Vec3>) -> Result<Tour> {
    Ok(Tour {
        stops: stops(table, start)?,
        speed: table.read("speed", Value::positive)?.unwrap_or(2.0),
        rest: table.read("rest", Value::not_negative)?.unwrap_or(1.5),
        ping_pong: table.flag("ping_pong", true)?,
    })
}

impl Tour {
    /// Where it has got to at this time.
    pub fn position(&self, time: f64) -> Vec3 {
        let way_back = self.stops.iter().rev().skip(1).filter(|_| self.ping_pong);
        let round = self.stops.iter().chain(way_back).chain(self.stops.first().filter(|_| !self.ping_pong));
        let legs = round.clone().zip(round.skip(1));
        let travel = |from: &Vec3, to: &Vec3| f64::from(from.distance(*to)) / f64::from(self.speed);
        let rest = f64::from(self.rest);

        let mut left = time % legs.clone().map(|(from, to)| rest + travel(from, to)).sum::<f64>();
        for (from, to) in legs {
            left -= rest;
            if left < travel(from, to) {
                return from.lerp(*to, (left / travel(from, to)).max(0.0) as f32);
            }
            left -= travel(from, to);
        }
        self.stops[0]
    }
}
