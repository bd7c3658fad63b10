//! Moves game enemies. Every move ends, with a reason: an enemy arrives, or gets as close as it can and
//! says why.
//!
//! Everything is done through a [`Graph`]. The game owns each [`Body`], and gets a [`Command`] for it in
//! every step.
//!
//! ```
//! use surefoot::{AgentOptions, Body, Graph, GraphOptions, Outcome, ProfileOptions, Reason, SegmentKind};
//!
//! // Two floors, with a gap that this enemy cannot jump.
//! let graph = Graph::new(&GraphOptions::default())?;
//! graph.add_segment(None, [0.0, 0.0, 0.0], [4.0, 0.0, 0.0], SegmentKind::Solid)?;
//! graph.add_segment(None, [10.0, 0.0, 0.0], [14.0, 0.0, 0.0], SegmentKind::Solid)?;
//! graph.commit()?;
//!
//! let profile = graph.create_profile(&ProfileOptions { jump_height: 2.0, ..ProfileOptions::default() })?;
//! let position = [1.0, 0.0, 0.0];
//! let agent = graph.create_agent(profile, &AgentOptions { position, built_in_mover: true, ..Default::default() })?;
//! graph.request_move(agent, [12.0, 0.0, 0.0])?;
//!
//! let mut body = Body { agent, position, ..Body::default() };
//! while graph.agent_status(agent)?.is_moving {
//!     body.position = graph.tick(&body, 0.02)?.position;
//! }
//!
//! let status = graph.agent_status(agent)?;
//! assert_eq!(status.last_outcome, Some(Outcome::Obstructed(Reason::Unreachable)));
//! assert_eq!(status.closest_reachable, Some([4.0, 0.0, 0.0]));
//! # Ok::<(), surefoot::Error>(())
//! ```

#![warn(missing_docs)]

mod agent;
mod air;
mod api;
mod base;
mod brain;
mod crowd;
#[doc(hidden)] // The C ABI. In Rust it is only for this repository's tests, and may change in any release.
pub mod ffi;
mod geometry;
mod level;
mod locomotion;
mod mesh;
mod network;
mod planner;
mod search;
mod side;
mod sim;
mod space;

pub use agent::rules::Rules;
pub use agent::{HandlingOptions, StopKind};
pub use api::Graph;
pub use api::inventory::{Geometry, ListedAgent, Object};
pub use api::options::{
    AgentOptions, AreaOptions, GraphOptions, LinkOptions, ObstacleOptions, PatrolOptions, PlatformOptions,
    RandomOptions, SegmentKind, SolidOptions, TileOptions,
};
pub use api::path::{Path, PathKind, PathPoint};
pub use api::places::{BestPlace, PlaceOptions};
pub use api::recording::RecordingOptions;
#[doc(hidden)] // For the `surefoot` program. It may change in any release.
pub use api::recording::replay;
pub use api::reports::{
    AgentStatus, BakedLink, CurrentLink, MeshCorner, MeshPoint, MeshPolygon, NearestGoal, SpanPart,
};
pub use api::snapshot::snapshot_checksum;
pub use base::error::{Error, ErrorKind, Result};
pub use base::events::{Event, EventKind};
pub use base::ids::{
    AgentId, AreaId, GroupId, Id, LinkId, MoveId, ObstacleId, PlatformId, ProfileId, TargetId, WaypointsId,
};
pub use base::terms::{Activity, BrainState, Gait, LinkKind, Mismatch, Mode, Motion, Outcome, Reason};
pub use base::{Point, limits};
pub use brain::options::{BrainOptions, Perception, Senses};
pub use geometry::VolumeForm;
pub use geometry::frame::{Axes, GraphKind};
pub use level::TileKind;
pub use locomotion::PatrolStrategy;
pub use locomotion::TacticsOptions;
pub use planner::{ActionOptions, Hint, HintKind, Planner, PlannerOptions, StateEdge};
pub use sim::{Action, Body, Command, Drive};
pub use space::{Carving, ProfileOptions};

/// Runs the manual's samples.
#[cfg(doctest)]
#[doc = concat!(include_str!("../docs/rust.md"), include_str!("../docs/saving.md"), include_str!("../docs/side-view.md"))]
#[doc = include_str!("../docs/snapshots.md")]
#[doc = include_str!("../docs/abilities.md")]
struct Manual;
