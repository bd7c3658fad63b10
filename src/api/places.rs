//! The query that tactics rest on.

use super::Graph;
use super::queries::start;
use crate::base::error::{Error, Result};
use crate::base::ids::ProfileId;
use crate::base::{Growth, Point, check};
use crate::geometry::Interval;
use crate::space::{PlaceQuery, Restriction, find_place};

/// What [`Graph::best_place`] looks for, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaceOptions {
    /// What distances are measured from, such as the player's feet.
    pub point: Point,
    /// The least distance from it. Default 0.
    pub min_distance: f32,
    /// The greatest. Default infinite.
    pub max_distance: f32,
    /// Whether the point must be in sight. Default false.
    pub needs_sight: bool,
    /// The most that the way there may cost, in seconds. The time that the query takes grows with it. Default 10.
    pub max_cost: f32,
    #[doc(hidden)]
    pub _growth: Growth,
}

impl Default for PlaceOptions {
    fn default() -> Self {
        Self {
            point: [0.0; 3],
            min_distance: 0.0,
            max_distance: f32::INFINITY,
            needs_sight: false,
            max_cost: 10.0,
            _growth: Growth::default(),
        }
    }
}

/// What [`Graph::best_place`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BestPlace {
    /// Where the middle of the feet would be.
    pub position: Point,
    /// What the way there costs, in seconds.
    pub cost: f32,
    /// Whether it is all that was asked. If not, no place is, and this one comes nearest.
    pub satisfies: bool,
}

impl Graph {
    /// The cheapest place to get to that is between two distances from a point, and perhaps in sight of it. The way
    /// there does not pass the point. None if the start is not near any surface.
    pub fn best_place(
        &self,
        profile: ProfileId,
        from: Point,
        options: &PlaceOptions,
    ) -> Result<Option<BestPlace>> {
        let (from, point) = (self.frame.point("from", from)?, self.frame.point("point", options.point)?);
        let PlaceOptions { min_distance, max_distance, needs_sight, max_cost, .. } = *options;
        check::not_negative("min_distance", min_distance)?;
        check::at_least("max_distance", max_distance, 0.0)?;
        check::not_negative("max_cost", max_cost)?;
        if min_distance > max_distance {
            return Err(Error::argument(format!(
                "min_distance ({min_distance}) must not be above max_distance ({max_distance})"
            )));
        }
        let distances = Interval::new(self.frame.metres(min_distance), self.frame.metres(max_distance));
        self.query(profile, |view, route| {
            let (from, params, max_cost) = (start(view, from), *view.params(), max_cost.into());
            let query = PlaceQuery {
                from,
                point,
                distances,
                margin: 0.0,
                needs_sight,
                max_cost,
                most_nodes: usize::MAX,
                taken: &[],
                spacing: 0.0,
            };
            let place = find_place(view, &params, query, &Restriction::NONE, route)?;
            Some(BestPlace {
                position: self.frame.outward(place.position),
                cost: place.cost as f32,
                satisfies: place.shortfall == 0.0,
            })
        })
    }
}
