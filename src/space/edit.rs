//! Changes to a level that need no commit.

use super::{Link, PlacedLink, Platform, Prices, Zone};
use crate::base::digest::Digest;
use crate::base::ids::{Id, LinkId, PlatformId};
use crate::base::slots::slot_of;
use crate::geometry::{Bounds, Rect, Vec3};

/// What was there, and what is there now. It holds all that a layer needs, so it can be applied later.
#[derive(Clone)]
pub(crate) enum Edit {
    Zone([Option<Zone>; 2]),
    /// An obstacle that is stood on and jumped like any solid. Side view only.
    Crate([Option<Rect>; 2]),
    Links([Option<LinkSource>; 2]),
}

impl Edit {
    pub fn crates(&self) -> Option<[Option<Rect>; 2]> {
        if let Self::Crate(crates) = self { Some(*crates) } else { None }
    }
}

/// What an edit or a commit may have done for one profile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    /// Every way that has changed starts in it or passes through it.
    pub area: Bounds,
    /// Whether any may have closed or become dearer.
    pub worsens: bool,
    /// Whether any may have opened or become cheaper.
    pub improves: bool,
}

/// What a batch of links is made from.
#[derive(Clone)]
pub(crate) enum LinkSource {
    Placed(LinkId, PlacedLink),
    Platform(PlatformId, Platform),
    /// The leaps that a bake generated in the tile with this key and this middle.
    Generated(u64, Vec3),
    /// The flights over an area that a profile minds, given by where its feet are in that.
    Hazard(Rect),
}

impl LinkSource {
    /// No other source in a graph has it, and it is the same in every run.
    pub fn name(&self) -> u64 {
        match self {
            Self::Placed(id, _) => slot_of(id.to_bits()) as u64,
            Self::Platform(id, _) => slot_of(id.to_bits()) as u64 + (1 << 32),
            Self::Generated(key, _) => *key,
            Self::Hazard(feet) => {
                Digest::default().numbers([feet.min, feet.max].iter().flat_map(|it| it.to_array())).0
            }
        }
    }

    /// A point that it can be found by.
    pub fn origin(&self) -> Vec3 {
        match self {
            Self::Placed(_, link) => link.stops[0],
            Self::Platform(_, platform) => platform.stops[0].extend(0.0),
            Self::Generated(_, middle) => *middle,
            Self::Hazard(feet) => feet.max.extend(0.0),
        }
    }

    /// The seconds that one of its links costs: infinite while it is switched off, and none if it is banned.
    pub fn price(&self, link: &Link, prices: &Prices) -> Option<f32> {
        let placed = if let Self::Placed(_, placed) = self { Some(placed) } else { None };
        let cost =
            Some(prices.link(link, placed.and_then(|placed| placed.cost))).filter(|cost| cost.is_finite())?;
        Some(if placed.is_none_or(|placed| placed.enabled) { cost } else { f32::INFINITY })
    }
}
