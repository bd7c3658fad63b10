//! Which contacts stop a body, and what it stands on.

use glam::Vec2;
use rapier2d::prelude::{Collider, ContactModificationContext, PairFilterContext, PhysicsHooks, SolverFlags};

use crate::shapes::{Line, Rect};

/// An overlap this slight is rounding or the solver's softness, and not something in the way.
const SKIN: f32 = 0.005;
/// How far feet may be under a floor's surface, and still count as on top of it.
const SINK: f32 = 0.03;
/// How far feet may be over a floor, and still stand on it.
const HOVER: f32 = 0.01;
/// A unit vector with less than this along an axis is at right angles to it.
const SQUARE: f32 = 0.01;

/// What a collider is, kept in its user data.
#[derive(Clone, Copy, PartialEq)]
pub enum Matter {
    /// Stops bodies from all sides.
    Solid,
    /// Stops bodies from above.
    OneWay,
    /// A body that both kinds stop.
    Body,
    /// A body that only solids stop.
    PassingBody,
    /// A body that nothing stops.
    Ghost,
}

impl Matter {
    fn of(collider: &Collider) -> Self {
        [Self::Solid, Self::OneWay, Self::Body, Self::PassingBody, Self::Ghost][collider.user_data as usize]
    }

    fn stops(self, body: Self) -> bool {
        body == Self::Body || (body == Self::PassingBody && self == Self::Solid)
    }
}

/// Drops the contacts that a platformer's body must not feel.
pub struct Hooks;

impl PhysicsHooks for Hooks {
    /// Rapier keeps a contact's normal for as long as a body moves along it. A contact made on the way
    /// up through a floor would still point down on top of it, so none is made.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let (first, second) = (&context.colliders[context.collider1], &context.colliders[context.collider2]);
        (can_stop(first, second) || can_stop(second, first)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (first, second) = (&context.colliders[context.collider1], &context.colliders[context.collider2]);
        let Some(contact) = context.rigid_mut() else { return };
        let felt = match Matter::of(first) {
            Matter::Solid | Matter::OneWay => is_felt(second, first, *contact.normal),
            _ => is_felt(first, second, -*contact.normal),
        };
        if !felt {
            contact.solver_contacts.clear();
        }
    }
}

fn can_stop(other: &Collider, body: &Collider) -> bool {
    let rect = bounds(body);
    match (Matter::of(other), Matter::of(body)) {
        (Matter::OneWay, Matter::Body) => rect.min.y >= rest_on(body, rect, top(other)).feet - SINK,
        (Matter::Solid, body) => Matter::Solid.stops(body),
        _ => false,
    }
}

/// `normal` points at the body.
fn is_felt(body: &Collider, other: &Collider, normal: Vec2) -> bool {
    // Where a body only just touches the end of an edge, Rapier may take it to be on the far side.
    let is_reversed = other.shape().as_segment().is_some()
        && (body.translation() - top(other).from).dot(normal) < 0.0
        && touched_part(other, normal).min != touched_part(other, normal).max;
    (Matter::of(other) == Matter::Solid || normal.y > SQUARE)
        && !is_reversed
        && !only_grazes(bounds(body), touched_part(other, normal), normal)
}

/// Where two floors meet, the second's corner is level with the feet. It may hold the body up, but must
/// not push it back. The same goes for the joins in a wall or a ceiling.
fn only_grazes(body: Rect, other: Rect, normal: Vec2) -> bool {
    let overlap = body.overlap(other);
    // On the way up to a crest, the end of the far slope is a little above the feet until they get there.
    let is_crest = other.min == other.max && other.max.y - body.min.y <= SINK && normal.y.abs() <= SQUARE;
    is_crest
        || (overlap.y <= SKIN && normal.x.abs() > SQUARE)
        || (overlap.x <= SKIN && normal.y.abs() > SQUARE)
}

/// The whole collider, or only a segment's end if the contact is with that.
fn touched_part(other: &Collider, normal: Vec2) -> Rect {
    let line = top(other);
    let along = (line.to - line.from).normalize_or_zero().dot(normal);
    if other.shape().as_segment().is_none() || along.abs() < SQUARE {
        return bounds(other);
    }
    let end = if along > 0.0 { line.to } else { line.from };
    Rect { min: end, max: end }
}

fn bounds(collider: &Collider) -> Rect {
    let aabb = collider.compute_aabb();
    Rect { min: aabb.mins, max: aabb.maxs }
}

/// A segment itself, or the top of a box.
fn top(collider: &Collider) -> Line {
    match collider.shape().as_segment() {
        Some(segment) => {
            Line { from: segment.a + collider.translation(), to: segment.b + collider.translation() }
        }
        None => {
            let [_, _, to, from] = bounds(collider).corners();
            Line { from, to }
        }
    }
}

/// Where a body would come to rest on a floor.
struct Rest {
    /// The height of its feet.
    feet: f32,
    /// The point of the floor that it touches.
    touch: Vec2,
    /// From there to the middle of its round corner, if that is what touches.
    to_corner: Vec2,
}

fn rest_on(body: &Collider, rect: Rect, floor: Line) -> Rest {
    let radius = body.shape().as_round_cuboid().map_or(0.0, |shape| shape.border_radius);
    let [foot, summit] =
        if floor.from.y > floor.to.y { [floor.to, floor.from] } else { [floor.from, floor.to] };
    let (uphill, extent) = ((summit - foot).normalize_or_zero(), floor.bounds());
    let (left, right) = (rect.min.x + radius, (rect.max.x - radius).max(rect.min.x + radius));
    let x = if uphill.x < 0.0 { left - radius * uphill.y } else { right + radius * uphill.y };
    let x = if uphill.x == 0.0 { summit.x } else { x.clamp(extent.min.x, extent.max.x) };
    let x = x.clamp(rect.min.x, rect.max.x);
    let (touch, aside) = (Vec2::new(x, floor.height_at(x)), x.clamp(left, right) - x);
    let to_corner = Vec2::new(aside, (radius * radius - aside * aside).max(0.0).sqrt());
    Rest { feet: touch.y + to_corner.y - radius, touch, to_corner }
}

/// Something that a body's underside rests on.
pub struct Support {
    pub normal: Vec2,
    /// Whether it is under the middle of the feet, and not only under their edge.
    pub under_middle: bool,
}

/// How `other` holds up a body that fills `rect`, if it does.
pub fn support(rect: Rect, body: &Collider, other: &Collider) -> Option<Support> {
    let floor = top(other);
    let (extent, rest) = (floor.bounds(), rest_on(body, rect, floor));
    let touches = rect.overlap(extent).x > SKIN && (-SINK..=HOVER).contains(&(rect.min.y - rest.feet));
    if !touches || !Matter::of(other).stops(Matter::of(body)) {
        return None;
    }
    // A slope's upper end holds the flat underside of the box; the rest of it holds a corner.
    let across = (floor.to - floor.from).perp().normalize_or(Vec2::Y);
    let flat = if rest.touch.y >= extent.max.y { Vec2::Y } else { across * across.y.signum() };
    let normal = rest.to_corner.normalize_or(flat);
    let middle = rect.min.x.midpoint(rect.max.x);
    Some(Support { normal, under_middle: (extent.min.x..=extent.max.x).contains(&middle) })
}
