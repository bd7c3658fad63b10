//! A generated town: a house 6 m square in every 12 m.

use surefoot::{GraphKind, GraphOptions, ProfileOptions};

use crate::measure::Result;
use crate::ours::Ours;

/// It is so many metres across, and committed.
pub fn town(kind: GraphKind, width: f32) -> Result<Ours> {
    let ours = Ours::new(GraphOptions { kind, ..Default::default() }, &ProfileOptions::person(1.0))?;
    let corners = [[0.0, 0.0, 0.0], [width, 0.0, 0.0], [width, 0.0, width], [0.0, 0.0, width]];
    let rows = (0..(width / 12.0) as usize).map(|row| 4.0 + 12.0 * row as f32);
    ours.with(|graph| {
        match kind {
            GraphKind::TopDown => graph.add_floor(None, &[&corners])?,
            _ => graph.add_box(None, [0.0, -1.0, 0.0], corners[2])?,
        }
        let mut sites = rows.clone().flat_map(|x| rows.clone().map(move |z| [x, z]));
        sites.try_for_each(|[x, z]| graph.add_box(None, [x, 0.0, z], [x + 6.0, 4.0, z + 6.0]))
    })?;
    ours.commit().map(|()| ours)
}
