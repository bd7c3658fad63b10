//! How much a recording keeps.

use crate::RecordingOptions;
use crate::ffi::failure::Result;
use crate::ffi::input::Incoming;

/// How much a recording keeps.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootRecordingOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The game time to keep, if that fits. Up to a third more may be kept. Default 60.
    pub seconds: f32,
    /// The most memory for that. An agent takes about 80 bytes a step. Default 64 MiB.
    pub max_bytes: u32,
}

impl From<RecordingOptions> for SurefootRecordingOptions {
    fn from(RecordingOptions { seconds, max_bytes, .. }: RecordingOptions) -> Self {
        Self { size: size_of::<Self>() as u32, seconds, max_bytes }
    }
}

unsafe impl Incoming for SurefootRecordingOptions {
    type Native = RecordingOptions;

    fn to_native(self) -> Result<RecordingOptions> {
        Ok(RecordingOptions { seconds: self.seconds, max_bytes: self.max_bytes, _growth: Default::default() })
    }
}
