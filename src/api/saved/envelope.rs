//! The outside of a saved graph: its header, its checksum and its sections.

use crate::base::bytes::{Reader, Writer, corrupt, ensure};
use crate::base::check;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_SAVED_BYTES;

const MAGIC: &[u8; 8] = b"SUREFOOT";
const VERSION: u32 = 2;
/// The magic, the version, the checksum and the length.
const HEADER: usize = 24;

pub(super) type Name = [u8; 4];

pub(super) struct Section<'a> {
    pub name: Name,
    pub version: u32,
    pub bytes: &'a [u8],
}

pub(super) struct Envelope(Writer);

impl Envelope {
    pub fn new() -> Self {
        Self(Writer(vec![0; HEADER]))
    }

    pub fn section(&mut self, name: Name, version: u32, write: impl FnOnce(&mut Writer)) {
        let out = &mut self.0;
        out.all(name);
        out.put(version);
        out.block(write);
    }

    pub fn seal(self) -> Result<Vec<u8>> {
        let Self(Writer(mut bytes)) = self;
        check_size(bytes.len() as u64)?;
        let mut header = Writer(MAGIC.into());
        header.all([VERSION, crc32fast::hash(&bytes[HEADER..])]);
        header.put(bytes.len() as u64);
        bytes[..HEADER].copy_from_slice(&header.0);
        Ok(bytes)
    }
}

fn check_size(size: u64) -> Result<()> {
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    check::within_limit("bytes in a saved graph", size, MAX_SAVED_BYTES, "MAX_SAVED_BYTES")
}

/// The sections, in order, once the header and the checksum have been found sound.
pub(super) fn open(bytes: &[u8]) -> Result<Vec<Section<'_>>> {
    let size = bytes.len() as u64;
    let truncated = |needed: u64| {
        let message = format!("the saved graph is truncated: it has {size} of its {needed} bytes");
        Error::new(ErrorKind::TruncatedData, message)
    };
    check_size(size)?;
    if !bytes.iter().zip(MAGIC).all(|(byte, wanted)| byte == wanted) {
        let message = "this is not a saved graph: it does not start with SUREFOOT";
        return Err(Error::new(ErrorKind::CorruptData, message));
    }
    let (header, body) = bytes.split_at_checked(HEADER).ok_or_else(|| truncated(HEADER as u64))?;
    let mut header = Reader(&header[MAGIC.len()..]);
    let (version, checksum, length): (u32, u32, u64) = (header.get()?, header.get()?, header.get()?);
    if version > VERSION {
        return Err(newer(&format!("is of format {version}, and this library reads up to {VERSION}")));
    }
    ensure(version > 0, "its version is zero")?;
    check_size(length)?;
    if size < length {
        return Err(truncated(length));
    }
    if size > length {
        return Err(corrupt(format!("it has {size} bytes for {length}, as if it had been handled as text")));
    }
    ensure(crc32fast::hash(body) == checksum, "its checksum does not match")?;

    let (mut input, mut sections) = (Reader(body), Vec::new());
    while !input.0.is_empty() {
        let (name, version) = (input.get::<u32>()?.to_le_bytes(), input.get()?);
        sections.push(Section { name, version, bytes: input.block()?.0 });
    }
    Ok(sections)
}

pub(super) fn newer(how: &str) -> Error {
    Error::new(ErrorKind::NewerData, format!("the saved graph {how}: use a newer library, or bake it again"))
}
