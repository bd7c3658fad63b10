//! Rounds the corners of a flight. A shortest way touches each corner, so a curve has to swing wide of it.

use crate::geometry::Vec3;

/// A curve starts and ends at most this many metres from its corner.
const REACH: f64 = 1.2;
/// Corners within this many metres of each other are one.
const ONE_CORNER: f64 = 0.15;
/// A curve turns by about this many radians from one of its lines to the next.
const TURN: f64 = 0.2;
/// The most lines in a curve.
const MOST_LINES: usize = 12;

/// Writes a way from the first of some points to the last, with a curve at each corner that has room for one.
/// `is_free` says whether a line can be flown as cheaply as the way itself.
pub(super) fn smooth(points: &[Vec3], is_free: impl Fn(Vec3, Vec3) -> bool, mut emit: impl FnMut(Vec3)) {
    let (mut last, mut first) = (points[0], 1);
    emit(last);
    while first + 1 < points.len() {
        let is_near = |point: &&Vec3| point.distance(points[first]) <= ONE_CORNER;
        let next = first + points[first..points.len() - 1].iter().take_while(is_near).count();
        let corner = &points[first..next];
        let middle = corner.iter().sum::<Vec3>() / corner.len() as f64;
        let fits = |curve: &Curve| {
            let mut from = last;
            curve.points().chain([points[next]]).all(|to| is_free(std::mem::replace(&mut from, to), to))
        };
        let mut curves =
            [1.0, 0.5, 0.25].into_iter().filter_map(|size| Curve::new([last, middle, points[next]], size));
        let curve = curves.find(fits);
        let sharp = corner.iter().copied().filter(|_| curve.is_none());
        for point in curve.iter().flat_map(Curve::points).chain(sharp) {
            last = point;
            emit(point);
        }
        first = next;
    }
    points[first..].iter().copied().for_each(emit);
}

/// A parabola, by its ends and the point where its tangents there meet.
struct Curve {
    handles: [Vec3; 3],
    lines: usize,
}

impl Curve {
    /// None for a corner that is too slight to need one.
    fn new([before, corner, after]: [Vec3; 3], size: f64) -> Option<Self> {
        let (back, on) = ((before - corner).try_normalize()?, (after - corner).try_normalize()?);
        let reach = size * REACH.min(before.distance(corner) / 1.5).min(after.distance(corner) / 2.5);
        // The middle of the curve is then a little outside the corner.
        let peak = corner - (back + on) * (0.3 * reach) - (back + on).normalize_or_zero() * ONE_CORNER / 3.0;
        let lines = ((back + on).length() * 1.5 / TURN) as usize;
        let handles = [peak.move_towards(before, reach), peak, peak.move_towards(after, reach)];
        (lines >= 2).then_some(Self { handles, lines: lines.min(MOST_LINES) })
    }

    fn points(&self) -> impl Iterator<Item = Vec3> {
        let [a, b, c] = self.handles;
        (0..=self.lines)
            .map(|line| line as f64 / self.lines as f64)
            .map(move |at| a.lerp(b, at).lerp(b.lerp(c, at), at))
    }
}
