//! Makes the links of a bake: through the air, over steps, up ladders, placed by hand, and onto moving platforms.
//!
//! A flight is found in two stages. The [scout](scout) follows every x that a body could be at, slice by
//! slice of time, and reports each corridor that comes down on a floor. The [fitter](fit) then looks for
//! a track down such a corridor that the body's acceleration allows, with as much room as it can get.

mod fit;
mod ladders;
mod leaps;
mod phase;
mod placed;
mod platforms;
mod prune;
mod scene;
mod scout;
mod steps;

use std::sync::Arc;

pub(super) use ladders::ladder_links;
pub(super) use leaps::leaps_in;
pub(super) use placed::placed_links;
pub(super) use platforms::platform_links;
pub(super) use prune::prune;
pub(super) use scene::Scene;
pub(super) use steps::step_links;

use super::span::Place;
use crate::geometry::Rect;
use crate::space::Link;

/// Links that were made together, and stay good until the level changes inside `depends_on`.
pub(super) struct Batch {
    pub links: Vec<Arc<Link>>,
    pub depends_on: Rect,
}

/// A one-way connection between two places: a link, or just a step from one span onto another.
#[derive(Clone)]
pub(super) struct Connection {
    pub from: Place,
    pub to: Place,
    pub link: Option<Arc<Link>>,
}
