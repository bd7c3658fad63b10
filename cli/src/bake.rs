//! `surefoot bake`: saves a scenario's level, baked for each of its kinds of body.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use surefoot::ProfileOptions;

use crate::commands::load;
use crate::files::OutputFile;
use crate::stage::Stage;
use crate::words::counted;

#[derive(Args)]
pub struct Bake {
    /// The scenario file that has the level, and the agents to bake it for
    scenario: PathBuf,
    /// The file to write [default: the scenario's name, with .surefoot]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Bake {
    pub fn execute(&self, out: &mut impl Write) -> Result<()> {
        let scenario = load(&self.scenario)?;
        let file = self.output.clone().unwrap_or_else(|| self.scenario.with_extension("surefoot"));
        let output = OutputFile::new(&file, "the saved graph (-o)", &scenario.inputs)?;

        let mut profiles: Vec<ProfileOptions> = Vec::new();
        for agent in &scenario.agents {
            if !profiles.contains(&agent.profile) {
                profiles.push(agent.profile.clone());
            }
        }
        if profiles.is_empty() {
            profiles.push(scenario.default_profile());
        }
        let bake = || {
            let stage = Stage::with_options(&scenario, &scenario.options)?;
            profiles.iter().try_for_each(|profile| stage.bake(profile).map(drop))?;
            anyhow::Ok(stage.graph.save()?)
        };
        let bytes = bake().with_context(|| self.scenario.display().to_string())?;
        output.write(|file| Ok(file.write_all(&bytes)?))?;
        let profiles = counted(profiles.len(), "profile");
        Ok(writeln!(out, "{}: {} bytes, baked for {profiles}", file.display(), bytes.len())?)
    }
}
