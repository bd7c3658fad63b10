//! What may be asked of a space, and the words in which it answers.
//!
//! Agents, locomotion and brains are written against [`Space`] alone.

mod ability;
mod body_params;
mod edit;
mod flight;
mod link;
mod obstacle;
mod obstacles;
mod overlay;
mod place;
mod platform;
mod profile;
mod restriction;
mod route;
pub(crate) mod saved;
mod saved_leaps;
mod spot;
mod stored_route;
mod transfer;

pub(crate) use ability::{Abilities, Ability};
pub(crate) use body_params::{BodyParams, Prices, Travel, ValidProfile};
pub(crate) use edit::{Change, Edit, LinkSource};
pub(crate) use flight::{Ballistics, Flight, Key, Launch, Phase};
pub(crate) use link::{Link, Manner, Placed};
pub use obstacle::Carving;
pub(crate) use obstacle::Obstacle;
pub(crate) use obstacles::Obstacles;
pub(crate) use overlay::{Overlay, PlacedLink, Zone};
pub(crate) use place::{Choice, Judge, Place, PlaceQuery, directions, find_place, has_view};
pub(crate) use platform::Platform;
pub use profile::ProfileOptions;
pub(crate) use restriction::{Block, Restriction};
pub(crate) use route::{Leg, Route, Way};
pub(crate) use saved_leaps::{LeapReader, LeapWriter};
pub(crate) use spot::{Spot, Surface};
pub(crate) use transfer::{Manoeuvre, Opening, Transfer};

use crate::base::random::Random;
use crate::geometry::{Bounds, Interval, Vec2, Vec3};

/// How a plan came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plan {
    /// The route ends at the goal.
    Complete,
    /// The graph has no way to the goal, and the route ends at the closest point.
    Partial,
    /// The graph has a way, but the restriction rules it out. The route ends at the closest point.
    Restricted,
    /// The start is on no surface, and the route is empty.
    OffGraph,
}

/// How a straight walk would go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Going {
    /// Over nothing dearer than where it starts.
    Even,
    Dearer,
    Barred,
}

/// Where a random point may lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roam {
    pub center: Vec3,
    pub radius: f64,
    pub round_trip: bool,
}

/// What holds up a body that the built-in mover carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    /// It walks, and follows the floor up and down.
    Floor,
    /// The same, but it goes under a one-way ramp and not up it.
    LowFloor,
    /// It is in the air, and any floor catches it.
    Air,
    /// One-way floors let it pass, and so does a mesh.
    SolidsOnly,
    /// It has been put down at rest, perhaps a little inside the ground or a wall.
    Settle,
}

/// The floor that a search for walls has covered.
#[derive(Clone, Copy, Default)]
pub(crate) struct Survey {
    /// It has missed no wall within this many metres.
    pub reach: f64,
    /// Whether the body stands on open floor, and all of that is just as high as its feet.
    pub is_level: bool,
}

/// Where the built-in mover got to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slid {
    pub position: Vec3,
    /// What it stands on there.
    pub ground: Option<Surface>,
}

/// Where a spot on a platform is. Few are, and this keeps the look-up out of the way of the rest.
#[cold]
#[inline(never)]
fn carried(space: &(impl Space + ?Sized), spot: Spot) -> Vec3 {
    spot.at + space.origin(spot.surface).unwrap_or_default()
}

/// A world as one profile finds it.
pub(crate) trait Space {
    /// Whether there is anything to plan on yet.
    fn is_committed(&self) -> bool;

    /// Whether a floor has breadth, so that a body can stray to the side of its route, or go round a thing.
    fn has_breadth(&self) -> bool;

    /// Where a surface's own origin is now. None once the surface is gone.
    fn origin(&self, surface: Surface) -> Option<Vec3>;

    /// The point of the graph that a body at `position` stands on.
    fn footing(&self, position: Vec3) -> Option<Spot>;

    /// Where this body can stand near `point`, preferring the floor under it.
    fn standable(&self, point: Vec3) -> Option<Spot>;

    /// The ground straight under a point, however far down that is.
    fn ground_below(&self, point: Vec3) -> Option<Vec3>;

    /// Whether an open walk joins the places under two points.
    fn same_floor(&self, a: Vec3, b: Vec3) -> bool;

    /// How a straight walk between two points that are on the graph would go.
    fn straight_walk(&self, from: Vec3, to: Vec3) -> Going {
        if self.same_floor(from, to) { Going::Even } else { Going::Barred }
    }

    /// Whether a leg of a route that was planned before some edits can still be travelled.
    fn can_travel(&self, leg: &Leg) -> bool;

    /// No way from a point in one box to a point in another costs less than this.
    fn least_cost(&self, from: Bounds, to: Bounds) -> f64;

    /// Writes a route to `goal` if a plain walk leads there, which takes no search, and says whether it did.
    fn plan_walk(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> bool;

    /// In side view, a range of x round a point of the level in which every point at its height is one to stand on, and
    /// all are joined by a plain walk. It may be less than all of that, or empty.
    fn level_run(&self, _point: Vec3) -> Interval {
        Interval::EMPTY
    }

    /// The two ends of the open floor that a body at `position` stands on, with all of it short of a ledge.
    /// On a floor with breadth they lie behind and ahead along `line`.
    fn floor_extent(&mut self, position: Vec3, line: Vec3, restriction: &Restriction) -> Option<[Spot; 2]>;

    /// Writes the cheapest route to `goal`, or else to the reachable point closest to it.
    fn plan(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> Plan;

    /// Where a plan without a restriction would end, and whether that is the goal. It does not search.
    fn closest_reachable(&mut self, from: Vec3, goal: Vec3) -> Option<(Spot, bool)>;

    /// A standable point that can be reached from `from`, chosen evenly over the floor.
    fn random_point(
        &mut self,
        from: Vec3,
        roam: Roam,
        restriction: &Restriction,
        random: &mut Random,
    ) -> Option<Spot>;

    /// The place that a query scores best, among those that can be reached. See [`find_place`].
    fn best_place(&mut self, query: &PlaceQuery, restriction: &Restriction) -> Option<Place>;

    /// Whether no solid and no obstacle lies between two points.
    fn sees(&self, from: Vec3, to: Vec3) -> bool;

    /// Carries a body as far along `displacement` as the solids let it.
    fn slide(&self, position: Vec3, displacement: Vec3, support: Support) -> Slid;

    /// On a floor with breadth, visits the walls within `reach` of a body: the ends of each, as seen from above and
    /// with the floor on its left, and how far it is.
    fn walls_near(&self, _position: Vec3, reach: f64, _found: &mut impl FnMut([Vec2; 2], f64)) -> Survey {
        Survey { reach, is_level: false }
    }

    /// Where a spot is now. On a surface that is gone, that is where the surface was declared to be.
    #[inline(always)]
    fn world(&self, spot: Spot) -> Vec3 {
        if spot.surface == Surface::Fixed { spot.at } else { carried(self, spot) }
    }

    /// Where a spot will be in so many seconds.
    fn forecast(&self, spot: Spot, _seconds: f64) -> Vec3 {
        self.world(spot)
    }

    /// Whether a body at the start of a leg's link can set off now, given where the moving platforms are going.
    fn opening(&self, _leg: &Leg, _position: Vec3) -> Opening {
        Opening::Open
    }

    /// Whether a transfer that a body has set off on is still going to work.
    fn ends_well(&self, _link: &Link, _manoeuvre: Manoeuvre, _position: Vec3, _velocity: Vec3) -> bool {
        true
    }

    /// How many round trips a surface has made.
    fn laps(&self, _surface: Surface) -> f64 {
        0.0
    }

    /// Whether a body with its feet here is more than `depth` inside a solid. A mesh cannot tell.
    fn is_in_a_solid(&self, _position: Vec3, _depth: f64) -> bool {
        false
    }

    /// Whether a body that is here has hold of a ladder, and is off the floor.
    fn holds_ladder(&self, _position: Vec3) -> bool {
        false
    }

    /// The same as [`plan`](Self::plan), for a body that [holds a ladder](Self::holds_ladder).
    fn plan_from_ladder(
        &mut self,
        from: Vec3,
        goal: Vec3,
        restriction: &Restriction,
        route: &mut Route,
    ) -> Plan {
        self.plan(from, goal, restriction, route)
    }

    /// A jump over something unknown that has stopped a body from going this way, if one is safe.
    fn hop(&self, _position: Vec3, _way: Vec3) -> Option<Link> {
        None
    }

    /// The surface of the point that a goal resolves to.
    fn surface_near(&self, _point: Vec3) -> Surface {
        Surface::Fixed
    }

    /// The spot on `surface` that is now at `position`.
    #[inline]
    fn spot_on(&self, surface: Surface, position: Vec3) -> Spot {
        match surface.platform().and_then(|_| self.origin(surface)) {
            Some(origin) => Spot { surface, at: position - origin },
            None => Spot::fixed(position),
        }
    }
}
