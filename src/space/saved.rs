//! The stored form of points and volumes.

use crate::base::bytes::{Reader, Writer, ensure};
use crate::base::error::Result;
use crate::base::limits::{AREA_KINDS, NOT_WALKABLE};
use crate::geometry::{Bounds, EPSILON, FARTHEST, Vec2, Vec3, Volume, VolumeForm};

const FORMS: [VolumeForm; 2] = [VolumeForm::Box, VolumeForm::Cylinder];

impl Writer {
    pub fn vec2(&mut self, point: Vec2) {
        self.all(point.to_array());
    }

    pub fn vec3(&mut self, point: Vec3) {
        self.all(point.to_array());
    }

    pub fn volume(&mut self, volume: Volume) {
        self.vec3(volume.bounds.min);
        self.vec3(volume.bounds.max);
        self.choice(&FORMS, volume.form);
        self.vec2(volume.turn);
    }
}

impl Reader<'_> {
    #[inline]
    pub fn coordinate(&mut self) -> Result<f64> {
        self.within("a coordinate", -FARTHEST..=FARTHEST)
    }

    #[inline]
    pub fn vec2(&mut self) -> Result<Vec2> {
        Ok(Vec2::new(self.coordinate()?, self.coordinate()?))
    }

    #[inline]
    pub fn vec3(&mut self) -> Result<Vec3> {
        Ok(self.vec2()?.extend(self.coordinate()?))
    }

    pub fn area_kind(&mut self) -> Result<u8> {
        let kind: u8 = self.get()?;
        ensure(usize::from(kind) < AREA_KINDS || kind == NOT_WALKABLE, "an area's kind is unknown")?;
        Ok(kind)
    }

    pub fn volume(&mut self) -> Result<Volume> {
        let bounds = Bounds { min: self.vec3()?, max: self.vec3()? };
        let volume = Volume { bounds, form: self.choice("a form", &FORMS)?, turn: self.vec2()? };
        ensure(bounds.min.cmple(bounds.max).all(), "a box is inside out")?;
        ensure((volume.turn.length() - 1.0).abs() < EPSILON, "a box's turn is not a direction")?;
        Ok(volume)
    }
}
