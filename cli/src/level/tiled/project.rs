//! A Tiled project's classes. A map leaves out every property that has its class's default value.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::model::Properties;
use crate::files::InputFile;

/// Where a map's classes are defined.
pub enum Project {
    /// In the nearest folder at or above the map's that has a project file.
    Nearest,
    /// In the file that the scenario names.
    Named(InputFile),
    /// Nowhere: its classes are only names.
    None,
}

impl Project {
    /// What messages call the file.
    pub const ROLE: &str = "a Tiled project";
}

/// What has a class, as a project's `useAs` says it.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Usage {
    Layer,
    Object,
    Tile,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProjectFile {
    /// Classes and enums. An enum has no `useAs`, so nothing is taken to have it as its class.
    #[serde(default)]
    property_types: Vec<Class>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Class {
    name: String,
    #[serde(default)]
    use_as: Vec<Usage>,
    #[serde(default)]
    members: Properties,
}

#[derive(Default)]
pub struct Classes {
    files: Vec<PathBuf>,
    all: Vec<Class>,
}

impl Classes {
    pub fn load(project: &Project, map: &InputFile) -> Result<Self> {
        let files = match project {
            Project::Nearest => {
                nearest(map.path())?.into_iter().map(|path| map.other(path, Project::ROLE)).collect()
            }
            Project::Named(file) => vec![file.clone()],
            Project::None => Vec::new(),
        };
        let mut classes = Self::default();
        for file in files {
            let read: ProjectFile = serde_json::from_str(&file.text()?)
                .with_context(|| format!("{} is not a Tiled project", file.path().display()))?;
            classes.files.push(file.path().into());
            classes.all.extend(read.property_types);
        }
        Ok(classes)
    }

    /// The default properties of a class, if it is defined for any of these uses.
    pub fn defaults(&self, name: &str, usages: &[Usage]) -> Result<Option<&Properties>> {
        for usage in usages {
            let mut fitting =
                self.all.iter().filter(|class| class.name == name && class.use_as.contains(usage));
            let Some(first) = fitting.next() else { continue };
            ensure!(
                fitting.all(|other| other.members.0 == first.members.0),
                "the class {name:?} differs between {}: set `project` to one of them",
                self.file_names().join(" and ")
            );
            return Ok(Some(&first.members));
        }
        Ok(None)
    }

    /// Why a class is not defined, in words.
    pub fn lack(&self) -> String {
        match self.files[..] {
            [] => "no .tiled-project file is beside the map or above it".into(),
            _ => format!("there is no such class in {}", self.file_names().join(" or ")),
        }
    }

    fn file_names(&self) -> Vec<String> {
        self.files.iter().map(|file| file.display().to_string()).collect()
    }
}

fn nearest(map: &Path) -> Result<Vec<PathBuf>> {
    // A name that begins with a dot is a copy that macOS or an editor has left.
    let is_project = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tiled-project"))
            && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    };
    // A folder that cannot be listed is not the project's.
    let projects_in = |folder| -> Vec<_> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).filter(is_project).collect()
    };
    let map = map.canonicalize()?;
    let mut files =
        map.ancestors().skip(1).map(projects_in).find(|files| !files.is_empty()).unwrap_or_default();
    files.sort();
    Ok(files)
}
