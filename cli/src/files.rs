//! Reads text files as people save them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

/// The text of a file in UTF-8 or UTF-16, without its byte order mark, and with `\n` for every line end.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let read = || -> Result<String> {
        let bytes = std::fs::read(path)?;
        let text = match bytes.as_slice() {
            [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xEF, 0xBB, 0xBF, rest @ ..] | rest => utf8(rest),
        }?;
        ensure!(!text.contains('\0'), "it holds zero bytes, so it is not text: save it as UTF-8");
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn utf8(bytes: &[u8]) -> Result<String> {
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("line {line} is not UTF-8: save the file as UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), "its UTF-16 text is cut short");
    Ok(String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>())?)
}

/// The file that `file` names by a path relative to itself, written with either kind of slash.
pub(crate) fn beside(file: &Path, relative: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
}
