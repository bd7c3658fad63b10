//! Writes a file whole or not at all, and never over one of the command's inputs.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::{Handle, is_same_file};

use super::Inputs;

/// A file that a command may write.
pub struct OutputFile {
    /// As the user gave it.
    path: PathBuf,
    destination: Destination,
}

enum Destination {
    /// A regular file or a new one, at the end of any symbolic links.
    File(PathBuf),
    /// A pipe, a device or the file that the program prints to, none of which may be replaced.
    Stream,
}

impl OutputFile {
    /// Checks the path and changes nothing, so that a command can refuse before it does its work.
    /// `role` is what messages call the output, such as "the replay".
    pub fn new(path: &Path, role: &str, inputs: &Inputs) -> Result<Self> {
        let destination = destination(path, role, inputs).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), destination })
    }

    /// Writes what `contents` produces. After any failure, a file holds what it did before.
    pub fn write(self, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill = |file: &File| -> Result<()> {
            let mut buffer = BufWriter::new(file);
            contents(&mut buffer)?;
            Ok(buffer.flush()?)
        };
        let write = || match &self.destination {
            Destination::File(target) => replace(target, fill),
            Destination::Stream => fill(&File::options().append(true).open(&self.path)?),
        };
        write().with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn destination(path: &Path, role: &str, inputs: &Inputs) -> Result<Destination> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => bail!("it is a folder"),
        Ok(found) if !found.is_file() => return Ok(Destination::Stream),
        Ok(found) => {
            // Comparing opens both files, and opening a pipe would wait for its other end.
            let is_output = |input: &Path| input.is_file() && is_same_file(input, path).unwrap_or(false);
            if let Some((input, input_role)) = inputs.files.iter().find(|(input, _)| is_output(input)) {
                bail!(
                    "{role} would replace {}, which was read as {input_role}: name another file to write",
                    input.display()
                );
            }
            ensure!(!found.permissions().readonly(), "it is read-only");
            let handle = Handle::from_path(path).ok();
            if [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|it| Some(it) == handle) {
                return Ok(Destination::Stream);
            }
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    let target = follow_links(path)?;
    ensure!(folder_of(&target).is_dir(), "there is no folder {}", folder_of(&target).display());
    Ok(Destination::File(target))
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet. The caller has ruled out a
/// loop of links, by asking for the path's metadata.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    while path.is_symlink() {
        path = folder_of(&path).join(path.read_link()?);
    }
    Ok(path)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fills a temporary file beside the target, and renames it.
fn replace(target: &Path, fill: impl FnOnce(&File) -> Result<()>) -> Result<()> {
    // Created as any other file is, since a temporary file would be readable only by its owner.
    let draft = tempfile::Builder::new().make_in(folder_of(target), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}
