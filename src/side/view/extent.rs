//! Finds how far a body can pace its floor.

use super::openings::Openings;
use crate::geometry::{EPSILON, Interval};
use crate::side::body::SEAM;
use crate::side::tiled_floors::Foothold;
use crate::space::Spot;

/// The metres of a closed loop that are left out of its extent, besides the body's width.
const LOOP_GAP: f64 = 0.5;

impl<'a> Openings<'a> {
    /// The two ends of the floor that the body can pace.
    pub fn floor_extent(&self) -> Option<[Spot; 2]> {
        let half_width = self.map.layer.bake.params.half_width;
        let [behind, ahead] = [false, true].map(|is_forward| self.run(is_forward));
        // A crawler's loop has its two ends at one point, and they must be told apart.
        let is_loop = behind.end.point().distance(ahead.end.point()) <= SEAM
            && ahead.length + behind.length > 2.0 * SEAM;
        let (behind, ahead) = match ahead.is_lap {
            true => (Run { length: 0.0, last_stand: Some(0.0), ..behind }, ahead),
            false => (behind, ahead),
        };
        // Distances from here on are forward of the exit.
        let low = behind.last_stand.map(|far| -far).or(ahead.first_stand)?;
        let floor = Interval::new(low, ahead.last_stand.or(behind.first_stand.map(|near| -near))?);
        // Only at a ledge does the walk go on past the last point where a body may stop.
        let inset = |overhang: f64| match overhang > SEAM {
            true => half_width,
            false if is_loop => half_width + LOOP_GAP / 2.0,
            false => 0.0,
        };
        let inner = Interval::new(
            floor.low + inset(floor.low + behind.length),
            floor.high - inset(ahead.length - floor.high),
        );
        let ends = inner.non_empty().unwrap_or(Interval::point(floor.middle()));
        Some([ends.low, ends.high].map(|distance| self.map.advance(self.exit, distance).spot()))
    }

    fn run(&self, is_forward: bool) -> Run<'a> {
        let mut run = Run { end: self.exit, length: 0.0, first_stand: None, last_stand: None, is_lap: false };
        for (count, here) in self.map.along(self.exit, is_forward).enumerate() {
            let Some(extent) = self.extent(here).non_empty() else { break };
            let mut end = if is_forward { extent.high } else { extent.low };
            let walked = Interval::between(here.offset, end);
            run.is_lap = count > 0 && here.shares_span_with(&self.exit) && walked.contains(self.exit.offset);
            end = if run.is_lap { self.exit.offset } else { end };
            let stands = here
                .span
                .stands
                .iter()
                .filter_map(|stand| stand.and(Interval::between(here.offset, end)).non_empty());
            for distance in stands
                .flat_map(|stand| [stand.low, stand.high])
                .map(|it| run.length + (it - here.offset).abs())
            {
                run.first_stand = Some(run.first_stand.map_or(distance, |first| first.min(distance)));
                run.last_stand = Some(run.last_stand.map_or(distance, |last| last.max(distance)));
            }
            (run.end, run.length) = (here.at(end), run.length + (end - here.offset).abs());
            if (end - here.span_end(is_forward)).abs() > EPSILON {
                break;
            }
        }
        run
    }
}

/// The open floor one way from a point. Its distances are from that point.
struct Run<'a> {
    end: Foothold<'a>,
    length: f64,
    /// The nearest and the farthest that a body may stop.
    first_stand: Option<f64>,
    last_stand: Option<f64>,
    /// Whether it has come round to where it began.
    is_lap: bool,
}
