//! The profiles of a run. A graph holds only a few, so agents of one kind share theirs.

use anyhow::Result;
use surefoot::{ProfileId, ProfileOptions};

use crate::stage::Stage;

#[derive(Default)]
pub struct Profiles(Vec<(ProfileOptions, ProfileId)>);

impl Profiles {
    /// Bakes one if none has these options.
    pub fn get(&mut self, stage: &Stage, options: &ProfileOptions) -> Result<ProfileId> {
        if let Some(&(_, id)) = self.0.iter().find(|(other, _)| other == options) {
            return Ok(id);
        }
        let id = stage.bake(options)?;
        self.0.push((options.clone(), id));
        Ok(id)
    }
}
