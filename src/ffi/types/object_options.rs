//! The options of links and platforms.

use super::*;
use crate::ffi::failure::Result;
use crate::ffi::input::{Incoming, reserved};
use crate::{LinkOptions, PlatformOptions};

/// A negative cost asks for the default. NaN is passed on, to be refused.
pub(in crate::ffi) fn link_cost(cost: f32) -> Option<f32> {
    if cost < 0.0 { None } else { Some(cost) }
}

/// A link placed by hand.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootLinkOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// A `SurefootLinkKind`: jump, fall, climb, teleport or custom. Default jump.
    pub kind: u32,
    /// The caller's own number, which events return.
    pub tag: u64,
    /// Whether it also leads from later stops to earlier ones. Default false.
    pub both_ways: SurefootBool,
    /// Whether it starts switched on. Default true.
    pub enabled: SurefootBool,
    /// The cost, in seconds, from one stop to the next. Default -1: any negative cost stands for the
    /// time that crossing takes.
    pub cost: f32,
    /// Must be zero.
    pub reserved: u32,
}

impl From<LinkOptions> for SurefootLinkOptions {
    fn from(options: LinkOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            kind: SurefootLinkKind::from(options.kind) as u32,
            tag: options.tag,
            both_ways: options.both_ways.into(),
            enabled: options.enabled.into(),
            cost: options.cost.unwrap_or(-1.0),
            reserved: 0,
        }
    }
}

unsafe impl Incoming for SurefootLinkOptions {
    type Native = LinkOptions;

    fn to_native(self) -> Result<LinkOptions> {
        reserved(self.reserved)?;
        Ok(LinkOptions {
            kind: Decode::decode("kind", self.kind)?,
            tag: self.tag,
            both_ways: self.both_ways != 0,
            enabled: self.enabled != 0,
            cost: link_cost(self.cost),
            _growth: Default::default(),
        })
    }
}

/// A level floor that the game moves: a lift or a ferry.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootPlatformOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The middle of its top, now.
    pub position: SurefootVec3,
    /// The width of its top.
    pub width: f32,
    /// The cost of one ride, in seconds, with the usual wait. Default 4.
    pub cost: f32,
    /// The caller's own number.
    pub tag: u64,
}

impl From<PlatformOptions> for SurefootPlatformOptions {
    fn from(options: PlatformOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            position: options.position.into(),
            width: options.width,
            cost: options.cost,
            tag: options.tag,
        }
    }
}

unsafe impl Incoming for SurefootPlatformOptions {
    type Native = PlatformOptions;

    fn to_native(self) -> Result<PlatformOptions> {
        Ok(PlatformOptions {
            position: self.position.into(),
            width: self.width,
            cost: self.cost,
            tag: self.tag,
            _growth: Default::default(),
        })
    }
}
