//! Level files. A reader of a flat one draws a [`Sketch`] in the file's own pixels, which then becomes a [`Level`].

pub mod grid;
pub mod ldtk;
mod merge;
pub mod obj;
pub mod saved;
mod sketch;
pub mod text;
pub mod tiled;

use self::sketch::{Shape, Sketch};
use crate::shapes::Rect;
use crate::terrain::Terrain;

/// What a level file holds, in metres.
#[derive(Default)]
pub struct Level {
    pub terrain: Terrain,
    /// The box that each of the file's levels fills.
    pub extents: Vec<Rect>,
    /// Each with its kind.
    pub areas: Vec<(usize, Rect)>,
}

/// What a cell or an object is to navigation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solid,
    OneWay,
    Ladder,
    Area(usize),
}

/// What the marks in a file mean: its characters, values or layers.
pub struct Legend<T> {
    /// Ladders come first, then one-way floors, solids and areas.
    pub marks: Vec<(T, Role)>,
    pub area_kinds: Vec<String>,
}

impl<T> Legend<T> {
    /// The roles of a thing that has the marks that `has` accepts. It may be in any number of areas,
    /// but of the other roles it takes only the first, so that a narrow mark can go before a broad one.
    fn roles(&self, has: impl Fn(&T) -> bool) -> impl Iterator<Item = Role> {
        let mut placed = false;
        let roles = self.marks.iter().filter(move |(mark, _)| has(mark)).map(|&(_, role)| role);
        roles.filter(move |role| matches!(role, Role::Area(_)) || !std::mem::replace(&mut placed, true))
    }
}
