//! `surefoot bake`: saves a scenario's level, baked for each of its kinds of body.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use surefoot::ProfileOptions;
use tempfile::Builder;

use crate::scenario::Scenario;
use crate::stage::Stage;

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
        let scenario = Scenario::load(&self.scenario)?;
        let file = self.output.clone().unwrap_or_else(|| self.scenario.with_extension("surefoot"));
        let is_the_scenario =
            file.canonicalize().is_ok_and(|file| self.scenario.canonicalize().ok() == Some(file));
        ensure!(!is_the_scenario, "{} is the scenario itself: name another file", file.display());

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
        replace(&file, &bytes).with_context(|| format!("cannot write {}", file.display()))?;
        let plural = if profiles.len() == 1 { "" } else { "s" };
        Ok(writeln!(
            out,
            "{}: {} bytes, baked for {} profile{plural}",
            file.display(),
            bytes.len(),
            profiles.len()
        )?)
    }
}

/// Whatever happens, the file holds either what it did before or all of the bytes.
fn replace(file: &Path, bytes: &[u8]) -> Result<()> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any other file is, since a temporary file would be readable only by its owner.
    let mut draft = Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(file).map_err(|failure| failure.error)?;
    Ok(())
}
