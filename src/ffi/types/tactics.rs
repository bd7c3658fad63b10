//! Tactics, and the query that they rest on.

use super::*;
use crate::ffi::failure::Result;
use crate::ffi::input::Incoming;
use crate::{BestPlace, PlaceOptions, TacticsOptions};

/// What an agent does when it keeps its distance or flees, in the game's units.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootTacticsOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The least distance that it keeps, from feet to feet. Default 5 m.
    pub min_distance: f32,
    /// The greatest. It must be above the least. Default 8 m.
    pub max_distance: f32,
    /// Whether it also wants a clear line of sight to the target. Default false.
    pub needs_sight: SurefootBool,
    /// How far it flees. Default 12 m.
    pub flee_distance: f32,
}

impl From<TacticsOptions> for SurefootTacticsOptions {
    fn from(options: TacticsOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            min_distance: options.min_distance,
            max_distance: options.max_distance,
            needs_sight: options.needs_sight.into(),
            flee_distance: options.flee_distance,
        }
    }
}

unsafe impl Incoming for SurefootTacticsOptions {
    type Native = TacticsOptions;

    fn to_native(self) -> Result<TacticsOptions> {
        Ok(TacticsOptions {
            min_distance: self.min_distance,
            max_distance: self.max_distance,
            needs_sight: self.needs_sight != 0,
            flee_distance: self.flee_distance,
            _growth: Default::default(),
        })
    }
}

/// What `surefoot_graph_best_place` looks for, in the game's units.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootPlaceOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// What distances are measured from, such as the player's feet.
    pub point: SurefootVec3,
    /// The least distance from it. Default 0.
    pub min_distance: f32,
    /// The greatest. Default infinite.
    pub max_distance: f32,
    /// Whether the point must be in sight. Default false.
    pub needs_sight: SurefootBool,
    /// The most that the way there may cost, in seconds. The time that the query takes grows with it. Default 10.
    pub max_cost: f32,
}

impl From<PlaceOptions> for SurefootPlaceOptions {
    fn from(options: PlaceOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            point: options.point.into(),
            min_distance: options.min_distance,
            max_distance: options.max_distance,
            needs_sight: options.needs_sight.into(),
            max_cost: options.max_cost,
        }
    }
}

unsafe impl Incoming for SurefootPlaceOptions {
    type Native = PlaceOptions;

    fn to_native(self) -> Result<PlaceOptions> {
        Ok(PlaceOptions {
            point: self.point.into(),
            min_distance: self.min_distance,
            max_distance: self.max_distance,
            needs_sight: self.needs_sight != 0,
            max_cost: self.max_cost,
            _growth: Default::default(),
        })
    }
}

/// What `surefoot_graph_best_place` found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootBestPlace {
    /// Whether it is all that was asked. If not, no place is, and this one comes nearest.
    pub satisfies: SurefootBool,
    /// Where the middle of the feet would be.
    pub position: SurefootVec3,
    /// What the way there costs, in seconds.
    pub cost: f32,
}

impl From<BestPlace> for SurefootBestPlace {
    fn from(place: BestPlace) -> Self {
        Self { satisfies: place.satisfies.into(), position: place.position.into(), cost: place.cost }
    }
}
