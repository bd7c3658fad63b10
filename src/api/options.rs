//! What a game says when it creates a graph or an object in it. Lengths are in the game's units.

use crate::agent::rules::Rules;
use crate::base::error::Result;
use crate::base::ids::WaypointsId;
use crate::base::limits::{MAX_EVENTS, MAX_THREADS};
use crate::base::stored::stored;
use crate::base::terms::LinkKind;
use crate::base::{Growth, Point, check};
use crate::geometry::VolumeForm;
use crate::geometry::frame::{Axes, GraphKind};
use crate::locomotion::PatrolStrategy;
use crate::space::Carving;

/// The settings of a [`Graph`](crate::Graph).
#[derive(Clone, Debug, PartialEq)]
pub struct GraphOptions {
    /// How the game sees its level. Default [`GraphKind::Side`].
    pub kind: GraphKind,
    /// Which way is up. Default [`Axes::YUp`].
    pub axes: Axes,
    /// How many of the game's units make a metre: 32, say, for pixels. Default 1.
    pub units_per_metre: f32,
    /// Seeds everything random that agents do. Default 0.
    pub seed: u64,
    /// How many events wait to be polled before the oldest are dropped. The ends of moves are kept beyond
    /// that until the next step is over. Default 16,384.
    pub event_capacity: u32,
    /// The planning work in one step, in graph nodes visited. A lower budget evens out the steps and
    /// makes agents wait longer for routes. Default 12,000.
    pub plan_budget: u32,
    /// How many threads share a bake or a large step. Results are the same with any
    /// number. Default 1: none is started.
    pub threads: u32,
    /// The numbers in the rules of a move.
    pub rules: Rules,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! {
    struct GraphOptions { kind, axes, units_per_metre, seed, event_capacity, plan_budget, rules }
    except { threads, _growth }
}

impl Default for GraphOptions {
    fn default() -> Self {
        Self {
            kind: GraphKind::Side,
            axes: Axes::YUp,
            units_per_metre: 1.0,
            seed: 0,
            event_capacity: 16_384,
            plan_budget: 12_000,
            threads: 1,
            rules: Rules::default(),
            _growth: Growth::default(),
        }
    }
}

impl GraphOptions {
    pub(super) fn check(&self) -> Result<()> {
        check::between("units_per_metre", self.units_per_metre, 1e-4, 1e6)?;
        check::positive("plan_budget", self.plan_budget as f32)?;
        check::positive("event_capacity", self.event_capacity as f32)?;
        check::within_limit("events", self.event_capacity as usize, MAX_EVENTS, "MAX_EVENTS")?;
        check::positive("threads", self.threads as f32)?;
        check::within_limit("threads", self.threads as usize, MAX_THREADS, "MAX_THREADS")?;
        self.rules.check()
    }
}

/// How a segment stops bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SegmentKind {
    /// From both sides.
    #[default]
    Solid,
    /// Only from above: bodies pass it from below and stand on it.
    OneWay,
}

/// Where a tile grid lies. Columns run along the x axis, and rows along the other axis of the
/// graph's plane, towards greater coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileOptions {
    /// The corner of the first cell that has the least coordinates.
    pub origin: Point,
    /// The width of a cell. Default 1.
    pub cell_width: f32,
    /// The height of a cell. Default 1.
    pub cell_height: f32,
    /// The number of cells in a row.
    pub columns: u32,
    #[doc(hidden)]
    pub _growth: Growth,
}

impl Default for TileOptions {
    fn default() -> Self {
        Self { origin: [0.0; 3], cell_width: 1.0, cell_height: 1.0, columns: 0, _growth: Growth::default() }
    }
}

/// A link placed by hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkOptions {
    /// Jump, fall, climb, teleport or custom. Default jump.
    pub kind: LinkKind,
    /// Whether it also leads from later stops to earlier ones. Default false.
    pub both_ways: bool,
    /// Whether it starts switched on. Default true.
    pub enabled: bool,
    /// The cost, in seconds, from one stop to the next. Default none: the time that crossing takes.
    pub cost: Option<f32>,
    /// The caller's own number, which events return.
    pub tag: u64,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! { struct LinkOptions { kind, both_ways, enabled, cost, tag } except { _growth } }

impl Default for LinkOptions {
    fn default() -> Self {
        Self {
            kind: LinkKind::Jump,
            both_ways: false,
            enabled: true,
            cost: None,
            tag: 0,
            _growth: Growth::default(),
        }
    }
}

/// A box that closes the ways through it. Agents neither stand on it nor hop over it: for that, add
/// a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ObstacleOptions {
    /// The corner with the least coordinates.
    pub min: Point,
    /// The corner with the greatest.
    pub max: Point,
    /// What fills the box. Default all of it.
    pub form: VolumeForm,
    /// Degrees that it is turned about the upright line through its middle: from z towards x, as in Unity, or
    /// with z up, from x towards y. Not for side view.
    pub yaw: f32,
    /// On a mesh, when it cuts a hole. Default while it stands still.
    pub carving: Carving,
    /// Whether it is moving as it is added. If not, it carves at once.
    pub moving: bool,
    /// In side view, whether it is a crate: its top is a floor, and bodies jump over it, on to it and from it.
    /// Default false: it is a door, which only closes the ways through it.
    pub standable: bool,
    /// The caller's own number.
    pub tag: u64,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! { struct ObstacleOptions { min, max, form, yaw, carving, moving, standable, tag } except { _growth } }

/// A box, such as water or lava, that profiles price by its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AreaOptions {
    /// The corner with the least coordinates.
    pub min: Point,
    /// The corner with the greatest.
    pub max: Point,
    /// What fills the box. Default all of it.
    pub form: VolumeForm,
    /// Degrees that it is turned about the upright line through its middle: from z towards x, as in Unity, or
    /// with z up, from x towards y. Not for side view.
    pub yaw: f32,
    /// Its index in [`ProfileOptions::area_costs`](crate::ProfileOptions::area_costs), or
    /// [`NOT_WALKABLE`](crate::limits::NOT_WALKABLE).
    pub kind: u8,
    /// The caller's own number.
    pub tag: u64,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! { struct AreaOptions { min, max, form, yaw, kind, tag } except { _growth } }

/// An upright solid in the geometry of a navigation mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SolidOptions {
    /// The corner with the least coordinates.
    pub min: Point,
    /// The corner with the greatest.
    pub max: Point,
    /// What fills the box. Default all of it.
    pub form: VolumeForm,
    /// Degrees that it is turned about the upright line through its middle: from z towards x, as in Unity, or
    /// with z up, from x towards y.
    pub yaw: f32,
    /// The kind of area of its top, or [`NOT_WALKABLE`](crate::limits::NOT_WALKABLE). Default 0.
    pub area: u8,
    #[doc(hidden)]
    pub _growth: Growth,
}

/// A level floor that the game moves: a lift or a ferry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlatformOptions {
    /// The middle of its top, now.
    pub position: Point,
    /// The width of its top.
    pub width: f32,
    /// The cost of one ride, in seconds, with the usual wait. Default 4.
    pub cost: f32,
    /// The caller's own number.
    pub tag: u64,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! { struct PlatformOptions { position, width, cost, tag } except { _growth } }

impl Default for PlatformOptions {
    fn default() -> Self {
        Self { position: [0.0; 3], width: 0.0, cost: 4.0, tag: 0, _growth: Growth::default() }
    }
}

/// Which points [`Graph::random_point`](crate::Graph::random_point) may choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomOptions {
    /// The middle of the circle to choose in. Default none: the start.
    pub center: Option<Point>,
    /// The radius of that circle. Default infinite.
    pub radius: f32,
    /// Whether there must be a way back too. Default false.
    pub round_trip: bool,
    /// The same seed gives the same point.
    pub seed: u64,
    #[doc(hidden)]
    pub _growth: Growth,
}

impl Default for RandomOptions {
    fn default() -> Self {
        Self { center: None, radius: f32::INFINITY, round_trip: false, seed: 0, _growth: Growth::default() }
    }
}

/// The settings of an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentOptions {
    /// The middle of its feet. This is also its home until a patrol names another.
    pub position: Point,
    /// Whether Surefoot moves the body itself, for a game without physics. Default false.
    pub built_in_mover: bool,
    /// Whether it notices blocks. Turn it off for a flyer that may press on walls. Default true.
    pub watches_progress: bool,
    /// The caller's own number, which events return.
    pub tag: u64,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! { struct AgentOptions { position, built_in_mover, watches_progress, tag } except { _growth } }

impl Default for AgentOptions {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            built_in_mover: false,
            watches_progress: true,
            tag: 0,
            _growth: Growth::default(),
        }
    }
}

/// What an agent does in [`Mode::Patrol`](crate::Mode::Patrol).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatrolOptions {
    /// Default [`PatrolStrategy::Wander`].
    pub strategy: PatrolStrategy,
    /// The shortest pause after a wander leg or an obstructed waypoint, in seconds. Default 0.5.
    pub min_pause: f32,
    /// The longest. Default 1.5.
    pub max_pause: f32,
    /// The point that it wanders round. Default none: where it was created or last warped to.
    pub home: Option<Point>,
    /// How far from home it wanders. Default infinite, which for a flyer means 5 m.
    pub radius: f32,
    /// The waypoints to walk.
    pub waypoints: Option<WaypointsId>,
    /// Whether it turns back at the last waypoint, instead of going on to the first. Default false.
    pub ping_pong: bool,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! {
    struct PatrolOptions { strategy, min_pause, max_pause, home, radius, waypoints, ping_pong }
    except { _growth }
}

impl Default for PatrolOptions {
    fn default() -> Self {
        Self {
            strategy: PatrolStrategy::Wander,
            min_pause: 0.5,
            max_pause: 1.5,
            home: None,
            radius: f32::INFINITY,
            waypoints: None,
            ping_pong: false,
            _growth: Growth::default(),
        }
    }
}
