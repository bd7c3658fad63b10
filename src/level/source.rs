//! The geometry that a game has added, in groups, and what has changed since the last commit.

use std::collections::BTreeMap;

use super::saved_bake::SavedBake;
use super::shape::{Form, Shape};
use super::tile_grid::{Patch, TileGrid, TileKind};
use crate::base::bytes::{Reader, Writer};
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::ids::{GroupId, ProfileId};
use crate::base::limits::{MAX_EDGE_METRES, MAX_EDGES, MAX_TRIANGLES};
use crate::base::slots::Slots;
use crate::geometry::Vec2;
use crate::geometry::frame::GraphKind;
use crate::mesh::Footprint;

#[derive(Default)]
pub(crate) struct Group {
    pub shapes: Vec<Shape>,
    pub grids: Vec<TileGrid>,
}

impl Group {
    /// Those of its grids too.
    pub fn all_shapes(&self) -> impl Iterator<Item = &Shape> + Clone {
        self.shapes.iter().chain(self.grids.iter().flat_map(TileGrid::shapes))
    }

    pub fn append(&mut self, mut other: Self) {
        self.shapes.append(&mut other.shapes);
        self.grids.append(&mut other.grids);
    }
}

/// By name, how many more of each shape there are than at the last commit. One that has gone and come back is not here.
#[derive(Default)]
pub(crate) struct Pending(pub(super) BTreeMap<u64, (Shape, isize)>);

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn count(&mut self, shape: &Shape, more: isize) {
        let (_, count) = self.0.entry(shape.name).or_insert_with(|| (shape.clone(), 0));
        *count += more;
        if *count == 0 {
            self.0.remove(&shape.name);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.values().for_each(|(shape, more)| self.count(shape, *more));
    }

    /// The shapes that have come, or that have gone, each as often as it has.
    fn shapes(&self, have_come: bool) -> impl Iterator<Item = &Shape> + Clone {
        let changes = self.0.values().filter(move |(_, more)| (*more > 0) == have_come);
        changes.flat_map(|(shape, more)| std::iter::repeat_n(shape, more.unsigned_abs()))
    }

    pub fn write(&self, out: &mut Writer) {
        for have_come in [true, false] {
            out.list(self.shapes(have_come), |out, shape| shape.write(out));
        }
    }

    pub fn read(mut input: Reader, kind: GraphKind) -> Result<Self> {
        let mut changes = Self::default();
        for more in [1, -1] {
            input.list(|input| Shape::read(input, kind).map(|shape| changes.count(&shape, more)))?;
        }
        input.finish().map(|()| changes)
    }
}

/// How much geometry there is, in the units of the limits.
#[derive(Clone, Default)]
struct Size {
    edges: usize,
    /// Only in side view.
    edge_metres: usize,
    triangles: usize,
    /// For each size of tile that a profile's mesh has, with those profiles.
    footprints: Vec<(Footprint, Vec<ProfileId>)>,
}

impl Size {
    fn count(&mut self, shape: &Shape, is_added: bool) -> Result<()> {
        let own = match &shape.form {
            Form::Side(shape) => {
                [shape.edges().count(), shape.edges().map(|[a, b]| a.distance(b) as usize).sum(), 0]
            }
            Form::Mesh(shape) => [shape.edges(), 0, shape.triangles()],
        };
        for (all, own) in [&mut self.edges, &mut self.edge_metres, &mut self.triangles].into_iter().zip(own) {
            *all = if is_added { *all + own } else { *all - own };
        }
        check::within_limit("edges", self.edges, MAX_EDGES, "MAX_EDGES")?;
        check::within_limit("metres of edge", self.edge_metres, MAX_EDGE_METRES, "MAX_EDGE_METRES")?;
        check::within_limit("triangles", self.triangles, MAX_TRIANGLES, "MAX_TRIANGLES")?;
        for (footprint, _) in &mut self.footprints {
            match &shape.form {
                Form::Mesh(shape) if is_added => footprint.add(shape)?,
                Form::Mesh(shape) => footprint.remove(shape),
                Form::Side(_) => {}
            }
        }
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Source {
    /// What belongs to no group.
    pub own: Group,
    pub groups: Slots<GroupId, Group>,
    size: Size,
    pub pending: Pending,
    /// The bakes that came with saved rooms, each with the group that its room is in.
    pub saved_bakes: Vec<(Option<GroupId>, SavedBake)>,
}

impl Source {
    /// Adds all of the shapes, or none.
    pub fn add<S: Into<Shape>>(
        &mut self,
        group: Option<GroupId>,
        shapes: impl IntoIterator<Item = S>,
    ) -> Result<()> {
        self.add_all(group, Group { shapes: shapes.into_iter().map(S::into).collect(), grids: Vec::new() })
    }

    pub fn add_all(&mut self, group: Option<GroupId>, added: Group) -> Result<()> {
        self.group_mut(group)?;
        self.replace([].iter(), added.all_shapes())?;
        self.group_mut(group).map(|group| group.append(added))
    }

    /// Sets tiles of the latest grid in a group that has a cell at `first`.
    pub fn set_tiles(
        &mut self,
        group: Option<GroupId>,
        first: Vec2,
        columns: usize,
        tiles: &[TileKind],
    ) -> Result<()> {
        let mut grids = self.group_mut(group)?.grids.iter().enumerate().rev();
        let (index, grid, first) = grids.find_map(|(index, grid)| Some((index, grid, grid.cell_at(first)?))).ok_or_else(|| {
            Error::argument("no tile grid of this group has a cell at that point: give the group that the grid was added to")
        })?;
        let ([all_columns, all_rows], rows) = (grid.size(), tiles.len() / columns);
        if first[0] + columns > all_columns || first[1] + rows > all_rows {
            let [column, row] = first;
            return Err(Error::argument(format!(
                "{columns} by {rows} tiles from column {column} and row {row} do not fit in a grid of {all_columns} by {all_rows}"
            )));
        }
        let patch = Patch { first, columns, tiles };
        let reshaped = grid.reshaped(patch);
        let [old, new] = grid.changes(&reshaped);
        self.replace(old.iter(), new.iter())?;
        self.group_mut(group).map(|group| group.grids[index].set(patch, reshaped))
    }

    pub fn clear(&mut self, group: GroupId) -> Result<()> {
        let old = std::mem::take(self.groups.get_mut(group)?);
        self.saved_bakes.retain(|(owner, _)| *owner != Some(group));
        self.replace(old.all_shapes(), [].iter())
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.own.all_shapes().chain(self.groups.iter().flat_map(|(_, group)| group.all_shapes()))
    }

    /// All the shapes of the last commit, as if they had just come.
    pub fn committed(&self) -> Pending {
        let mut shapes = Pending::default();
        self.shapes().for_each(|shape| shapes.count(shape, 1));
        self.pending.0.values().for_each(|(shape, more)| shapes.count(shape, -more));
        shapes
    }

    /// Adds and removes shapes that belong to no group.
    pub fn apply(&mut self, changes: &Pending) -> Result<()> {
        let mut to_remove = Pending::default();
        changes.shapes(false).for_each(|shape| to_remove.count(shape, 1));
        let is_removed = |shape: &mut Shape| {
            let is_listed = to_remove.0.contains_key(&shape.name);
            to_remove.count(shape, -isize::from(is_listed));
            is_listed
        };
        let removed = Vec::from_iter(self.own.shapes.extract_if(.., is_removed));
        self.replace(removed.iter(), [].iter())?;
        self.add(None, changes.shapes(true).cloned())
    }

    /// The tiles that a mesh of this footprint, which is empty, would have. Refuses if they are too many.
    pub fn measure(&self, mut footprint: Footprint) -> Result<Footprint> {
        if let Some((known, _)) = self.size.footprints.iter().find(|(known, _)| known.is_like(&footprint)) {
            return Ok(known.clone());
        }
        for shape in self.shapes() {
            if let Form::Mesh(shape) = &shape.form {
                footprint.add(shape)?;
            }
        }
        Ok(footprint)
    }

    /// From now on, refuses geometry that would give a profile too many tiles.
    pub fn keep_within(&mut self, profile: ProfileId, footprint: Footprint) {
        match self.size.footprints.iter_mut().find(|(known, _)| known.is_like(&footprint)) {
            Some((_, profiles)) => profiles.push(profile),
            None => self.size.footprints.push((footprint, vec![profile])),
        }
    }

    pub fn forget(&mut self, profile: ProfileId) {
        self.size.footprints.retain_mut(|(_, profiles)| {
            profiles.retain(|&other| other != profile);
            !profiles.is_empty()
        });
    }

    fn group_mut(&mut self, group: Option<GroupId>) -> Result<&mut Group> {
        group.map_or(Ok(&mut self.own), |group| self.groups.get_mut(group))
    }

    /// Counts some shapes out and others in, unless that would pass a limit.
    fn replace<'a>(
        &mut self,
        old: impl Iterator<Item = &'a Shape> + Clone,
        new: impl Iterator<Item = &'a Shape> + Clone,
    ) -> Result<()> {
        let (mut size, changes) =
            (self.size.clone(), old.map(|shape| (shape, -1)).chain(new.map(|shape| (shape, 1))));
        changes.clone().try_for_each(|(shape, more)| size.count(shape, more > 0))?;
        self.size = size;
        changes.for_each(|(shape, more)| self.pending.count(shape, more));
        Ok(())
    }
}
