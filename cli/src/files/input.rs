//! Reads files, and records which.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};

/// What a command has read.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Each path with its role, such as "a tileset".
    pub(super) files: Vec<(PathBuf, &'static str)>,
    /// Doubts about files that were read all the same.
    pub warnings: Vec<String>,
}

/// A file to read. It shares one record of [`Inputs`] with all the files that it leads to.
#[derive(Clone)]
pub struct InputFile {
    path: PathBuf,
    role: &'static str,
    inputs: Rc<RefCell<Inputs>>,
}

impl InputFile {
    /// The file that a command starts from. `role` is what messages call it, such as "the scenario".
    pub fn new(path: &Path, role: &'static str) -> Self {
        Self { path: path.into(), role, inputs: Rc::default() }
    }

    /// The file that this one names by a path relative to itself, written with either kind of slash.
    pub fn beside(&self, relative: &str, role: &'static str) -> Self {
        self.other(self.path.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/")), role)
    }

    /// Another input of the same command.
    pub fn other(&self, path: PathBuf, role: &'static str) -> Self {
        Self { path, role, inputs: self.inputs.clone() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its contents, cut off after `most` bytes.
    pub fn bytes(&self, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = File::open(&self.path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {}", self.path.display()))?;
        self.inputs.borrow_mut().files.push((self.path.clone(), self.role));
        Ok(bytes)
    }

    /// Its text, with `\n` for every line end. It is UTF-8, or UTF-16 with a byte order mark. A byte that is
    /// neither becomes U+FFFD, and each format's reader decides where that matters.
    pub fn text(&self) -> Result<String> {
        let bytes = self.bytes(u64::MAX)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Records a doubt about this file.
    pub fn warn(&self, doubt: &str) {
        self.inputs.borrow_mut().warnings.push(format!("{}: {doubt}", self.path.display()));
    }

    /// All that the command has read so far.
    pub fn inputs(&self) -> Inputs {
        self.inputs.borrow().clone()
    }
}
