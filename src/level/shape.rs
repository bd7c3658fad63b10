//! A shape in whichever space a graph has, and the terrain that committed shapes make.

use std::sync::Arc;

use crate::base::bytes::{Reader, Writer};
use crate::base::digest::Digest;
use crate::base::error::Result;
use crate::geometry::frame::GraphKind;
use crate::geometry::{Bounds, Rect, Vec3};
use crate::{mesh, side};

#[derive(Clone)]
pub(crate) enum Form {
    Side(Arc<side::Shape>),
    Mesh(Arc<mesh::Shape>),
}

#[derive(Clone)]
pub(crate) struct Shape {
    /// A hash of its form. Shapes with one name are the same.
    pub(super) name: u64,
    pub form: Form,
}

impl From<side::Shape> for Shape {
    fn from(shape: side::Shape) -> Self {
        Self::new(Form::Side(Arc::new(shape)))
    }
}

impl From<mesh::Shape> for Shape {
    fn from(shape: mesh::Shape) -> Self {
        Self::new(Form::Mesh(Arc::new(shape)))
    }
}

impl Shape {
    fn new(form: Form) -> Self {
        let (shape, mut out) = (Self { name: 0, form }, Writer(Vec::with_capacity(128)));
        shape.write(&mut out);
        Self { name: Digest::of_bytes(&out.0).0, ..shape }
    }

    pub fn write(&self, out: &mut Writer) {
        match &self.form {
            Form::Side(shape) => shape.write(out),
            Form::Mesh(shape) => shape.write(out),
        }
    }

    pub fn read(input: &mut Reader, kind: GraphKind) -> Result<Self> {
        match kind {
            GraphKind::Side => side::Shape::read(input).map(Self::from),
            _ => mesh::Shape::read(input, kind == GraphKind::TopDown).map(Self::from),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match &self.form {
            Form::Side(shape) => shape.bounds().into(),
            Form::Mesh(shape) => shape.bounds(),
        }
    }

    /// Its box in the plane in which its space is baked.
    pub(super) fn rect(&self) -> Rect {
        match &self.form {
            Form::Side(shape) => shape.bounds(),
            Form::Mesh(shape) => shape.bounds().footprint(),
        }
    }
}

/// A clone shares everything.
#[derive(Clone)]
pub(crate) enum Terrain {
    Side(side::Terrain),
    Mesh(mesh::Terrain),
}

impl Terrain {
    pub(super) fn new(kind: GraphKind) -> Self {
        match kind {
            GraphKind::Side => Self::Side(side::Terrain::default()),
            _ => Self::Mesh(mesh::Terrain::new(kind == GraphKind::TopDown)),
        }
    }

    /// Adds a shape, or takes it away.
    pub(super) fn change(&mut self, Shape { name, form }: &Shape, is_added: bool) {
        match (self, form, is_added) {
            (Self::Side(terrain), Form::Side(shape), true) => terrain.insert(*name, shape),
            (Self::Side(terrain), Form::Side(shape), false) => terrain.remove(*name, shape),
            (Self::Mesh(terrain), Form::Mesh(shape), true) => terrain.insert(*name, shape),
            (Self::Mesh(terrain), Form::Mesh(shape), false) => terrain.remove(*name, shape),
            _ => unreachable!("a graph takes only shapes of its own space"),
        }
    }

    pub(super) fn bounds(&self) -> Rect {
        match self {
            Self::Side(terrain) => terrain.bounds(),
            Self::Mesh(terrain) => terrain.bounds(),
        }
    }

    /// Whether no solid lies between two points.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        match self {
            Self::Side(terrain) => terrain.sees(from.truncate(), to.truncate()),
            Self::Mesh(terrain) => terrain.sees(from, to),
        }
    }
}
