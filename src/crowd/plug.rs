//! Agents that cannot be moved, and that stand across a body's way.

use glam::Vec2;

use super::member::TOUCH;
use super::units::Feet;
use super::{Member, Neighbour};
use crate::base::stored::stored;
use crate::geometry::{Bounds, Rect, Volume, lift};

/// The box that they close to its feet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plug {
    center: Feet,
    /// The way that the body was going, which is along the box.
    way: Vec2,
    half_size: Vec2,
    height: f32,
}

stored! {
    struct Plug { center, way, half_size, height }
    if |it| it.way.is_normalized() && it.half_size.min_element() >= 0.0 && (0.0..f32::MAX).contains(&it.height)
}

impl Plug {
    /// Those with too little room between them count as one.
    pub(super) fn find<'a>(
        member: &Member,
        way: Vec2,
        others: impl Iterator<Item = Neighbour<'a>> + Clone,
    ) -> Option<Self> {
        let (way, trip) = (way.try_normalize()?, member.trip()?);
        let plugs = others.filter(|other| {
            other.is_agent()
                && other.is_fixed()
                && other.is_standing()
                && other.way.dot(way) > 0.0
                && !member.is_bound_for(other)
                && !member.shares_goal(other)
        });
        // So far along the way, and so far across it.
        let room = |other: &Neighbour| {
            let own = Vec2::new(way.dot(other.at - member.at), way.perp_dot(other.at - member.at));
            Rect::point(own.as_dvec2()).grow((member.radius + other.radius).into())
        };
        let leg = Rect::between(Default::default(), (Vec2::X * trip.leg).as_dvec2());
        let first =
            plugs.clone().filter(|it| room(it).overlaps(leg)).min_by(|a, b| a.gap.total_cmp(&b.gap))?;
        let join = |all: Rect, other: Neighbour| {
            if all.overlaps(room(&other)) { all.hull(room(&other)) } else { all }
        };
        // They are in no order, so one may join only once another has.
        let mut all = plugs.clone().chain(plugs).fold(room(&first), join);
        // It must not be inside its own block.
        all.min.x = all.min.x.max(f64::from(TOUCH) / 2.0);
        Some(Self {
            center: Feet { at: member.at + way.rotate(all.center().as_vec2()), height: member.heights.low },
            way,
            half_size: (all.max - all.min).as_vec2().max(Vec2::splat(TOUCH)) / 2.0,
            height: member.heights.length(),
        })
    }

    pub fn volume(&self) -> Volume {
        let center = lift(self.center.at.as_dvec2(), self.center.height.into());
        let half = lift(self.half_size.as_dvec2(), f64::from(self.height) / 2.0);
        Volume {
            turn: self.way.as_dvec2().normalize(),
            ..Bounds::between(center - half, center + half).into()
        }
    }
}
