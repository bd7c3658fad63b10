//! Upright solids: what a game describes, and the prism that stands for it.

use super::{Bounds, EPSILON, Interval, Rect, Vec2, Vec3, convex, from_above, round};

/// How many sides stand for a cylinder. Its corners stick out by under 4% of its radius.
const CYLINDER_SIDES: u32 = 12;

/// What fills the box of an obstacle, an area or a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VolumeForm {
    /// All of it.
    #[default]
    Box,
    /// The upright cylinder that touches its sides. Not for side view.
    Cylinder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Volume {
    /// Before it is turned about its middle.
    pub bounds: Bounds,
    pub form: VolumeForm,
    /// Where its own x axis points, as seen from above.
    pub turn: Vec2,
}

impl From<Bounds> for Volume {
    fn from(bounds: Bounds) -> Self {
        Self { bounds, form: VolumeForm::Box, turn: Vec2::X }
    }
}

impl Volume {
    pub fn center(&self) -> Vec2 {
        from_above(self.bounds.center())
    }

    pub fn half_size(&self) -> Vec2 {
        from_above(self.bounds.max - self.bounds.min) / 2.0
    }

    /// From the world to its own axes, as seen from above.
    pub fn own(&self, point: Vec2) -> Vec2 {
        (self.turn * Vec2::new(1.0, -1.0)).rotate(point - self.center())
    }

    /// A box round it, and round any prism of it grown by `margin`.
    pub fn footprint(&self, margin: f64) -> Rect {
        let (half, turn) = (self.half_size() + margin, self.turn.abs());
        let reach = Vec2::new(turn.dot(half), turn.y * half.x + turn.x * half.y);
        Rect::between(self.center() - reach, self.center() + reach)
    }

    /// The farthest that a point of it has gone in becoming `other`, or a little more.
    pub fn distance_to(&self, other: &Self) -> f64 {
        let (a, b) = (self.bounds, other.bounds);
        let is_round =
            self.form == VolumeForm::Cylinder && (self.half_size().x - self.half_size().y).abs() < 0.01;
        let swing = if is_round { 0.0 } else { self.turn.distance(other.turn) * self.half_size().length() };
        a.min.distance(b.min).max(a.max.distance(b.max)) + swing
    }

    /// A prism that holds every point within `margin` of it, as seen from above.
    pub fn prism(&self, margin: f64) -> Prism {
        let half = self.half_size().max(Vec2::splat(EPSILON));
        let mut ring = Vec::new();
        match self.form {
            VolumeForm::Box if margin == 0.0 => ring.extend(Rect::between(-half, half).corners()),
            VolumeForm::Box => {
                for normal in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    let corner = (normal + normal.perp()) * half;
                    convex::mitres(normal, normal.perp(), &mut |mitre| ring.push(corner + mitre * margin));
                }
            }
            VolumeForm::Cylinder => {
                let step = std::f64::consts::TAU / f64::from(CYLINDER_SIDES);
                let reach = (half + margin) / libm::cos(step / 2.0);
                ring.extend((0..CYLINDER_SIDES).map(|side| {
                    let (sine, cosine) = libm::sincos(step * (f64::from(side) + 0.5));
                    Vec2::new(cosine, sine) * reach
                }));
            }
        }
        ring.iter_mut().for_each(|corner| *corner = self.center() + self.turn.rotate(*corner));
        Prism { ring, heights: self.bounds.heights() }
    }

    /// Whether the segment from `a` to `b` passes through it.
    pub fn hides(&self, a: Vec3, b: Vec3) -> bool {
        let half = self.half_size();
        let (from, to) = (self.own(from_above(a)), self.own(from_above(b)));
        let heights = self.bounds.heights().shrink(EPSILON).times(a.y, b.y - a.y);
        let inside = Rect::between(-half, half).clip(from, to).and(heights);
        let touches_cylinder = || {
            let ends =
                [inside.low, inside.high].map(|part| from.lerp(to, part) / half.max(Vec2::splat(EPSILON)));
            super::nearest_on(ends[0], ends[1], Vec2::ZERO).length_squared() < 1.0
        };
        !inside.is_empty() && (self.form == VolumeForm::Box || touches_cylinder())
    }
}

/// A convex outline as seen from above, between two heights.
#[derive(Clone, Debug)]
pub(crate) struct Prism {
    pub ring: Vec<Vec2>,
    pub heights: Interval,
}

impl Prism {
    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        round(&self.ring).map(|(&a, &b)| [a, b])
    }

    pub fn footprint(&self) -> Rect {
        Rect::around(self.ring.iter().copied())
    }
}
