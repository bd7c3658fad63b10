//! The keys that choose a scenario's space, and the refusal of keys that belong to another.

use anyhow::Result;

use super::level::{Format, format_of};
use super::toml::{Table, Value};
use crate::space::Space;

pub const SIDE: &[Space] = &[Space::Side];
pub const MESH: &[Space] = &[Space::Mesh];
pub const TOP_DOWN: &[Space] = &[Space::TopDownXy, Space::TopDownXz];
/// Those with a navigation mesh.
pub const FROM_ABOVE: &[Space] = &[Space::Mesh, Space::TopDownXy, Space::TopDownXz];
pub const FLAT: &[Space] = &[Space::Side, Space::TopDownXy, Space::TopDownXz];
pub const WITH_HEIGHT: &[Space] = &[Space::Side, Space::Mesh];

#[derive(Clone, Copy, Debug)]
enum Named {
    Side,
    Mesh,
    TopDown,
}

#[derive(Clone, Copy, Debug)]
enum Plane {
    Xy,
    Xz,
}

pub fn read(root: &Table) -> Result<Space> {
    let named = root.read("space", |space| space.choice(&[Named::Side, Named::Mesh, Named::TopDown]))?;
    let plane = root.read("plane", |plane| plane.choice(&[Plane::Xy, Plane::Xz]))?;
    Ok(match (named.unwrap_or(Named::Side), plane) {
        (Named::TopDown, Some(Plane::Xz)) => Space::TopDownXz,
        (Named::TopDown, _) => Space::TopDownXy,
        (_, Some(_)) => return Err(root.need("plane")?.error("is only for `space = \"top_down\"`")),
        (Named::Side, None) => Space::Side,
        (Named::Mesh, None) if root.get("level").is_some_and(is_flat) => Space::TopDownXz,
        (Named::Mesh, None) => Space::Mesh,
    })
}

/// What is wrong with the table is reported when it is read in earnest.
fn is_flat(level: Value) -> bool {
    let file = level.open_table().and_then(|level| level.need("file")?.string());
    file.ok()
        .and_then(|file| format_of(file.as_ref()))
        .is_some_and(|format| !matches!(format, Format::Obj | Format::Saved))
}

impl Table<'_> {
    /// Complains of the first of these keys that is there, unless the scenario is in one of these spaces.
    pub(super) fn only_in(&self, spaces: &[Space], keys: &[&str]) -> Result<()> {
        let space = self.whole.space;
        if spaces.contains(&space) {
            return Ok(());
        }
        let mut homes: Vec<_> = spaces.iter().map(Space::to_string).collect();
        homes.dedup();
        self.refuse(keys, &format!("does not apply to {space}: it is for {}", homes.join(" or ")))
    }
}
