//! Puts the overlay back as a snapshot has it, at the cost of what differs.

use super::Level;
use crate::space::{Edit, LinkSource, Overlay};

impl Level {
    /// Brings the layers up to date with an overlay that has taken the place of `old`.
    pub fn overlay_replaced(&mut self, old: &mut Overlay) {
        self.overlay.obstacles.take_index_of(&mut old.obstacles);
        let edits = edits_between(old, &self.overlay);
        if edits.is_empty() {
            return;
        }
        let mut peers = Vec::new();
        for layer in self.profiles.values_mut().filter_map(|entry| entry.layer.as_mut()) {
            layer.edit(&edits, &peers);
            peers.push(layer);
        }
        if let Some(missed) = &mut self.missed_edits {
            missed.extend(edits);
        }
    }
}

fn edits_between(old: &Overlay, new: &Overlay) -> Vec<Edit> {
    let Overlay { links, obstacles, areas, platforms } = old;
    let mut edits = Vec::new();
    for pair in obstacles.beside(&new.obstacles) {
        let (holes, solids) = (pair.map(|it| it?.1.hole()), pair.map(|it| it?.1.solid()));
        edits.extend((holes[0] != holes[1]).then_some(Edit::Zone(holes)));
        edits.extend((solids[0] != solids[1]).then_some(Edit::Crate(solids)));
    }
    for zones in areas.beside(&new.areas).map(|pair| pair.map(|it| it.map(|(_, zone)| *zone))) {
        edits.extend((zones[0] != zones[1]).then_some(Edit::Zone(zones)));
    }
    let mut replace = |[old, new]: [Option<LinkSource>; 2]| {
        edits.extend(old.map(|old| Edit::Links([Some(old), None])));
        edits.extend(new.map(|new| Edit::Links([None, Some(new)])));
    };
    for pair in links.beside(&new.links).filter(|[old, new]| old != new) {
        replace(pair.map(|it| it.map(|(id, link)| LinkSource::Placed(id, link.clone()))));
    }
    for pair in platforms.beside(&new.platforms) {
        // Where it is on its way is no matter to a layer.
        let [old, new] = pair.map(|it| it.map(|(id, it)| (id, it.half_width, &it.stops, it.cost)));
        if old != new {
            replace(pair.map(|it| it.map(|(id, platform)| LinkSource::Platform(id, platform.clone()))));
        }
    }
    edits
}
