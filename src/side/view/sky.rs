//! Where a flyer may wander.

use crate::base::random::Random;
use crate::geometry::{Vec2, Vec3};
use crate::side::Terrain;
use crate::space::{BodyParams, Restriction, Roam};

/// How many points are tried before it gives up.
const TRIES: usize = 16;

/// A point in the circle that the whole body can fly straight to.
pub(super) fn random_point(
    terrain: Option<&Terrain>,
    params: &BodyParams,
    from: Vec3,
    roam: Roam,
    restriction: &Restriction,
    random: &mut Random,
) -> Option<Vec3> {
    // A flyer that rests on the ground would graze it on the way to anywhere.
    let start = from.truncate() + Vec2::Y * 0.05;
    let offsets = (0..TRIES).map(|_| Vec2::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0)));
    let inside = offsets.filter(|offset| offset.length_squared() <= 1.0 && roam.radius.is_finite());
    let mut points = inside.map(|offset| roam.center + (offset * roam.radius).extend(0.0));
    points.find(|&point| {
        let body = crate::side::body::outline(params);
        restriction.within.is_none_or(|bounds| bounds.nearest(point) == point)
            && terrain.is_none_or(|terrain| terrain.first_hit(body, start, point.truncate()).is_none())
    })
}
