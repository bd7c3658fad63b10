//! The options of upright boxes and cylinders: obstacles, areas and solids.

use super::*;
use crate::base::check;
use crate::ffi::failure::Result;
use crate::ffi::input::{Incoming, reserved};
use crate::{AreaOptions, ObstacleOptions, SolidOptions};

/// A box or a cylinder that closes the ways through it, or in side view a crate.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootObstacleOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The corner of its box with the least coordinates, before it is turned.
    pub min: SurefootVec3,
    /// The corner with the greatest.
    pub max: SurefootVec3,
    /// A `SurefootVolumeForm`. Default box.
    pub form: u32,
    /// Degrees that it is turned about the upright line through its middle: from z towards x, as in
    /// Unity, or with z up, from x towards y. Zero in side view.
    pub yaw: f32,
    /// A `SurefootCarving`. Default while it stands still. In side view an obstacle always closes ways.
    pub carving: u32,
    /// Whether it is moving as it is added. Default false: it carves at once.
    pub moving: SurefootBool,
    /// Must be zero.
    pub reserved: u32,
    /// The caller's own number.
    pub tag: u64,
    /// In side view, whether it is a crate: its top is a floor, and bodies jump over it, on to it and from it.
    /// Default false: it is a door, which only closes the ways through it.
    pub standable: SurefootBool,
    /// Must be zero.
    pub reserved_2: u32,
}

impl From<ObstacleOptions> for SurefootObstacleOptions {
    fn from(options: ObstacleOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            min: options.min.into(),
            max: options.max.into(),
            form: SurefootVolumeForm::from(options.form) as u32,
            yaw: options.yaw,
            carving: SurefootCarving::from(options.carving) as u32,
            moving: options.moving.into(),
            reserved: 0,
            standable: options.standable.into(),
            reserved_2: 0,
            tag: options.tag,
        }
    }
}

unsafe impl Incoming for SurefootObstacleOptions {
    type Native = ObstacleOptions;

    fn to_native(self) -> Result<ObstacleOptions> {
        reserved(self.reserved | self.reserved_2)?;
        Ok(ObstacleOptions {
            min: self.min.into(),
            max: self.max.into(),
            form: Decode::decode("form", self.form)?,
            yaw: self.yaw,
            carving: Decode::decode("carving", self.carving)?,
            moving: self.moving != 0,
            standable: self.standable != 0,
            tag: self.tag,
            _growth: Default::default(),
        })
    }
}

/// A box or a cylinder, such as water or lava, that profiles price by its kind.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootAreaOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The corner of its box with the least coordinates, before it is turned.
    pub min: SurefootVec3,
    /// The corner with the greatest.
    pub max: SurefootVec3,
    /// A `SurefootVolumeForm`. Default box.
    pub form: u32,
    /// Degrees that it is turned about the upright line through its middle: from z towards x, as in
    /// Unity, or with z up, from x towards y. Zero in side view.
    pub yaw: f32,
    /// Its index in a profile's `area_costs`, or `SUREFOOT_NOT_WALKABLE`.
    pub kind: u32,
    /// The caller's own number.
    pub tag: u64,
}

impl From<AreaOptions> for SurefootAreaOptions {
    fn from(options: AreaOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            min: options.min.into(),
            max: options.max.into(),
            form: SurefootVolumeForm::from(options.form) as u32,
            yaw: options.yaw,
            kind: options.kind.into(),
            tag: options.tag,
        }
    }
}

unsafe impl Incoming for SurefootAreaOptions {
    type Native = AreaOptions;

    fn to_native(self) -> Result<AreaOptions> {
        Ok(AreaOptions {
            min: self.min.into(),
            max: self.max.into(),
            form: Decode::decode("form", self.form)?,
            yaw: self.yaw,
            kind: check::area_kind(self.kind)?,
            tag: self.tag,
            _growth: Default::default(),
        })
    }
}

/// An upright solid in the geometry of a navigation mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootSolidOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The corner of its box with the least coordinates, before it is turned.
    pub min: SurefootVec3,
    /// The corner with the greatest.
    pub max: SurefootVec3,
    /// A `SurefootVolumeForm`. Default box.
    pub form: u32,
    /// Degrees that it is turned about the upright line through its middle: from z towards x, as in
    /// Unity, or with z up, from x towards y. Zero in side view.
    pub yaw: f32,
    /// The kind of area of its top, or `SUREFOOT_NOT_WALKABLE`. Default 0.
    pub area: u32,
}

impl From<SolidOptions> for SurefootSolidOptions {
    fn from(options: SolidOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            min: options.min.into(),
            max: options.max.into(),
            form: SurefootVolumeForm::from(options.form) as u32,
            yaw: options.yaw,
            area: options.area.into(),
        }
    }
}

unsafe impl Incoming for SurefootSolidOptions {
    type Native = SolidOptions;

    fn to_native(self) -> Result<SolidOptions> {
        Ok(SolidOptions {
            min: self.min.into(),
            max: self.max.into(),
            form: Decode::decode("form", self.form)?,
            yaw: self.yaw,
            area: check::area_kind(self.area)?,
            _growth: Default::default(),
        })
    }
}
