//! What a graph tells a game: the state of an agent, and what was baked.

use crate::base::Point;
use crate::base::ids::{LinkId, MoveId, PlatformId, ProfileId, TargetId};
use crate::base::terms::{Activity, BrainState, Gait, LinkKind, Mode, Motion, Outcome};

/// The goal that [`Graph::nearest_goal`](crate::Graph::nearest_goal) chose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearestGoal {
    /// Its place in the list.
    pub index: usize,
    /// The cost of the path to it.
    pub cost: f32,
}

/// The link that an agent is crossing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CurrentLink {
    /// Of what kind.
    pub kind: LinkKind,
    /// The link, if it was placed by hand.
    pub id: Option<LinkId>,
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
}

/// Everything that can be read of an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentStatus {
    /// Its position, as last passed in or moved to.
    pub position: Point,
    /// What it is busy with.
    pub activity: Activity,
    /// True from a request until that move ends.
    pub is_moving: bool,
    /// The present move, or else the last one.
    pub move_id: MoveId,
    /// The goal of the present move, as it was asked for.
    pub goal: Option<Point>,
    /// How the last move to end did so.
    pub last_outcome: Option<Outcome>,
    /// Whether the goal of the present or last move is known to be out of reach.
    pub last_move_obstructed: bool,
    /// If so, the closest point to it that the agent can reach.
    pub closest_reachable: Option<Point>,
    /// The cost of what is left of its route.
    pub remaining_cost: f32,
    /// The link that it is crossing.
    pub link: Option<CurrentLink>,
    /// How many times a route has been planned for it.
    pub searches: u64,
    /// The wanted velocity of its last command.
    pub velocity: Point,
    /// The way that it faces.
    pub facing: Point,
    /// What locomotion has been told to do.
    pub mode: Mode,
    /// The manner to animate.
    pub gait: Gait,
    /// What the body is doing.
    pub motion: Motion,
    /// The waypoint that its patrol is bound for.
    pub waypoint: Option<u32>,
    /// What it approaches, or else what its brain watches.
    pub target: Option<TargetId>,
    /// What its brain has decided, if it has one or is dead.
    pub brain_state: Option<BrainState>,
    /// Whether its brain is alert or chasing.
    pub engaged: bool,
    /// The profile that is in effect.
    pub profile: ProfileId,
    /// Whether it flees or keeps its distance, is too near, and can get no farther away.
    pub is_cornered: bool,
    /// What it has learnt of how late its body answers a command, in seconds: whole steps, and any easing.
    pub delay: f32,
    /// The gravity that it has measured while its body rises, or until then the profile's.
    pub gravity: f32,
    /// The share of its speed that its body has been seen to lose in a second in the air.
    pub drag: f32,
}

/// A straight part of a span, for drawing and checking a bake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpanPart {
    /// The span: an unbroken walk. Its parts are listed in order. The number lasts until the next edit.
    pub span: u32,
    /// Where the middle of the feet is at its start.
    pub from: Point,
    /// The same at its end.
    pub to: Point,
    /// Whether an agent may stop here. It may not where only the edge of its body is held up.
    pub standable: bool,
    /// Multiplies the cost of walking here. Infinite where an obstacle or a banned area closes it.
    pub cost_factor: f32,
    /// The moving platform that it lies on.
    pub platform: Option<PlatformId>,
}

/// A one-way connection between spans or islands, for drawing and checking a bake.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakedLink {
    /// Of what kind; none where one span simply runs onto another.
    pub kind: Option<LinkKind>,
    /// The link, if it was placed by hand.
    pub id: Option<LinkId>,
    /// The span that it leaves. On a mesh it is the island, or none while that end is closed.
    pub from_floor: Option<u32>,
    /// The same for where it leads.
    pub to_floor: Option<u32>,
    /// What crossing costs now. Infinite while it is switched off or closed.
    pub cost: f32,
    /// The way that the middle of the feet takes, from its start to its end.
    pub points: Vec<Point>,
}

/// A point that was found on a navigation mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshPoint {
    /// Where it is.
    pub position: Point,
    /// How far that is from the point that was asked about, or from where a ray started.
    pub distance: f32,
    /// For a nearest edge, and for a ray that an edge stopped: the level unit vector from there into the mesh.
    pub normal: Option<Point>,
    /// A bit for each kind of area that it lies in.
    pub areas: u32,
}

/// A convex part of a navigation mesh, for drawing and checking a bake.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshPolygon {
    /// In order round it. Between them the ground may rise and fall.
    pub corners: Vec<MeshCorner>,
    /// A bit for each kind of area that it lies in. Zero under an obstacle.
    pub areas: u32,
    /// Multiplies the cost of walking here. Infinite where an obstacle or a banned area closes it.
    pub cost_factor: f32,
    /// Polygons on one island can all be reached from each other. None if it is closed. The number lasts until
    /// the next edit.
    pub island: Option<u32>,
}

/// A corner of a [`MeshPolygon`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshCorner {
    /// Where it is.
    pub position: Point,
    /// Whether the side from here to the next corner is an edge: of the mesh, or between open and closed.
    pub is_edge: bool,
}
