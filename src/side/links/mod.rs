//! Makes the links of a bake: through the air, over steps, up ladders, over hazards, and placed by hand.
//!
//! A flight is found in two stages. The [scout](scout) follows every x that a body could be at, slice by
//! slice of time, and reports each corridor that comes down on a floor. The [fitter](fit) then looks for
//! a track down such a corridor that the body's acceleration allows, with as much room as it can get. With
//! [abilities](abilities), a corridor goes on through further launches, and the fitter takes it phase by phase.

mod abilities;
mod fit;
mod gates;
mod hazards;
mod ladders;
mod leaps;
mod placed;
mod plane;
mod prune;
mod scene;
mod scout;
mod steps;
mod stopovers;
mod takeoff;
mod walls;

pub(super) use hazards::{hazard_reach, keep_out, leaps_over};
pub(super) use ladders::{climb, ladder_links, ladder_reach, stations};
pub(super) use leaps::Leaper;
pub(super) use placed::placed_link;
pub(super) use prune::prune;
pub(super) use scene::Scene;
pub(super) use steps::{step_links, step_reach};
