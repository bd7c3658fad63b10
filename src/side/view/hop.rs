//! A jump over something that only the physics knows of.

use super::locate::Map;
use crate::base::terms::LinkKind;
use crate::geometry::{Rect, Vec2, Vec3};
use crate::side::body::{self, SEAM, SKIN};
use crate::space::{Ballistics, Key, Launch, Link, Manner, Phase};

/// The shares of its jump that a body tries, where a ceiling is in the way of the first.
const HEIGHTS: [f64; 3] = [1.0, 0.7, 0.4];
/// It goes straight up for this share of the height, so as not to rub on what is in its way.
const STRAIGHT_UP: f64 = 0.7;
/// The shares of its reach that it tries.
const LENGTHS: [f64; 3] = [0.9, 0.6, 0.3];

impl Map<'_> {
    /// How high or how long the thing is, nobody knows. So all the floor under the jump must be safe to land on.
    pub fn hop(&self, position: Vec2, way: f64) -> Option<Link> {
        let (bake, from) = (&self.layer.bake, self.footing(position)?);
        let params = &bake.params;
        if params.jump_height <= 0.0 || params.air_acceleration <= 0.0 {
            return None;
        }
        let hop = |(height, length): (f64, f64)| {
            let arc = Ballistics::staying_under(params, height * params.jump_height);
            let sets_off = arc.time_up_to(STRAIGHT_UP * arc.apex());
            let across = arc.time_down_to(0.0) - sets_off;
            let speed = params.run_speed.min(params.air_acceleration * across / 2.0);
            let reach = way * length * speed * across;
            // It must have room to stop, too.
            let skid = way * (params.half_width + speed * speed / (2.0 * params.acceleration));
            let [to, beyond] = [reach, reach + skid].map(|distance| self.advance(from, distance));
            let (end, rise) = (self.position(to), self.position(to).y - position.y);
            let has_floor =
                (end.x - position.x) * way >= params.half_width && to.is_standable() && beyond.is_standable();
            if !has_floor
                || rise >= STRAIGHT_UP * arc.apex()
                || -rise > params.max_fall
                || !self.is_joined(from, beyond)
            {
                return None;
            }
            let seconds = arc.time_down_to(rise);
            let keys = [(0.0, 0.0), (sets_off, 0.0), (seconds, end.x - position.x)];
            let (ends, track) =
                ([position.extend(0.0), end.extend(0.0)], keys.map(|(time, along)| Key { time, along }));
            let flight = Phase::new(Launch::Jump, ends[0], Vec3::X, arc, track.into_iter());
            let link =
                Link::new(LinkKind::Jump, ends, Manner::Flight(flight.into()), seconds + params.jump_windup);
            // One that is stopped comes down short of its track.
            let under = Rect::new(link.bounds().flat().x(), link.bounds().flat().y().shrink(SEAM));
            (self.is_clear(&link, Vec3::ZERO) && !self.layer.covers.any(under, |it| it.factor.is_infinite()))
                .then_some(link)
        };
        HEIGHTS.into_iter().flat_map(|height| LENGTHS.map(|length| (height, length))).find_map(hop)
    }

    /// Whether a body that crosses a link meets no solid.
    pub fn is_clear(&self, link: &Link, shift: Vec3) -> bool {
        let bake = &self.layer.bake;
        let mut outline = body::outline(&bake.params);
        // Its feet are at a floor at both ends, and the straight lines of an outline cut inside the curve.
        outline.bounds.min.y = 2.0 * SKIN;
        let (mut last, mut is_clear) = (link.ends[0] + shift, true);
        link.outline(|point| {
            let from = std::mem::replace(&mut last, point + shift);
            is_clear =
                is_clear && bake.terrain.first_hit(outline, from.truncate(), last.truncate()).is_none();
        });
        is_clear
    }
}
