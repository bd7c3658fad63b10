//! The one way in which obstacles, areas, links and platforms reach the layers, and what it reports.

use super::Level;
use crate::base::ids::ProfileId;
use crate::geometry::frame::GraphKind;
use crate::geometry::{Bounds, Rect};
use crate::space::{Change, Edit, LinkSource, ValidProfile, Zone};
use crate::{air, mesh, side};

impl Level {
    /// Applies what has just been done to the overlay. Gives what it has changed for each profile: nothing, for one
    /// whose tiles all come out as they were.
    pub fn edit(&mut self, edit: Edit) -> Vec<(ProfileId, Change)> {
        let (edits, mut changes, mut peers) = ([edit], Vec::new(), Vec::new());
        for (id, entry) in self.profiles.iter_mut() {
            let Some(layer) = &mut entry.layer else { continue };
            if let Some(tiles) = layer.edit(&edits, &peers) {
                describe(&edits[0], tiles, self.kind, &entry.profile, self.snap, |change| {
                    changes.push((id, change))
                });
            }
            peers.push(layer);
        }
        if let Some(missed) = &mut self.missed_edits {
            missed.extend(edits);
        }
        changes
    }
}

/// `tiles` is a box round the tiles that the edit has changed.
fn describe(
    edit: &Edit,
    tiles: Rect,
    kind: GraphKind,
    profile: &ValidProfile,
    snap: f64,
    mut report: impl FnMut(Change),
) {
    match edit {
        Edit::Zone([old, new]) => {
            for (zone, is_new) in [(old, false), (new, true)]
                .into_iter()
                .filter_map(|(zone, is_new)| Some((zone.as_ref()?, is_new)))
            {
                // An area on a mesh takes the place of the kind that was baked, which may have been dearer.
                let may_be_cheaper = kind == GraphKind::Mesh && zone.area.is_some();
                let area = feet_in(kind, zone, profile);
                report(Change {
                    area,
                    worsens: is_new || may_be_cheaper,
                    improves: !is_new || may_be_cheaper,
                });
            }
        }
        // Jumps over it and from it may start and end a long way off.
        Edit::Crate(_) => report(Change { area: tiles.into(), worsens: true, improves: true }),
        Edit::Links([old, new]) => {
            let (worsens, improves) = match (old, new) {
                (Some(LinkSource::Placed(_, old)), Some(LinkSource::Placed(_, new))) => {
                    match (old.enabled, new.enabled, old.cost.zip(new.cost)) {
                        (true, true, Some((old, new))) => (new > old, new < old),
                        (was_on, is_on, _) => (was_on, is_on),
                    }
                }
                _ => (old.is_some(), new.is_some()),
            };
            let area = match old.as_ref().or(new.as_ref()) {
                Some(LinkSource::Placed(_, link)) => Bounds::around(link.stops.iter().copied()).grow(snap),
                // Jumps to and from it start and end on floors that may be a long way off.
                _ => tiles.into(),
            };
            report(Change { area, worsens, improves });
        }
    }
}

/// A box round where a body's feet are when the body is in a zone.
fn feet_in(kind: GraphKind, zone: &Zone, profile: &ValidProfile) -> Bounds {
    if kind == GraphKind::Side {
        // A flyer's clearance is wider than a walker's.
        side::feet_in(zone, &profile.params).grow(if profile.params.avoids_solids {
            air::CLEARANCE * 2.0
        } else {
            0.0
        })
    } else {
        mesh::feet_in(zone, &profile.params)
    }
}
