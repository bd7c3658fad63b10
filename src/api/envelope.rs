//! The outside of a saved graph, a snapshot or a recording: its header, its checksum and its sections.

use std::fmt::Display;

use crate::base::bytes::{Reader, Writer};
use crate::base::check;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_SAVED_BYTES;
use crate::base::stored::Fault;

/// The magic, the version, the checksum and the length.
const HEADER: usize = 24;
/// The name, the version and the length.
const SECTION_HEADER: usize = 12;

pub(super) type Name = [u8; 4];

/// A kind of file.
pub(super) struct Format {
    magic: &'static [u8; 8],
    version: u32,
    noun: &'static str,
}

pub(super) const SAVED_GRAPH: Format = Format { magic: b"SUREFOOT", version: 2, noun: "saved graph" };
pub(super) const SNAPSHOT: Format = Format { magic: b"SURESNAP", version: 1, noun: "snapshot" };
pub(super) const RECORDING: Format = Format { magic: b"SUREPLAY", version: 1, noun: "recording" };

pub(super) struct Section<'a> {
    pub name: Name,
    pub version: u32,
    pub bytes: &'a [u8],
}

/// The sections of a file whose header and checksum are sound.
#[derive(Clone)]
pub(super) struct Sections<'a>(&'a [u8]);

impl<'a> Iterator for Sections<'a> {
    type Item = Section<'a>;

    fn next(&mut self) -> Option<Section<'a>> {
        let (header, rest) = self.0.split_first_chunk::<SECTION_HEADER>()?;
        let &[name, version, length] = header.as_chunks().0 else { return None };
        let (bytes, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
        self.0 = rest;
        Some(Section { name, version: u32::from_le_bytes(version), bytes })
    }
}

/// A file that is being written.
pub(super) struct Envelope<'a> {
    format: &'static Format,
    bytes: &'a mut Vec<u8>,
}

impl Envelope<'_> {
    /// `write` appends to the bytes.
    pub fn section(&mut self, name: Name, version: u32, write: impl FnOnce(&mut Writer)) {
        let mut out = Writer(std::mem::take(self.bytes));
        out.all(name);
        out.put(version);
        out.block(write);
        *self.bytes = out.0;
    }

    pub fn seal(self) -> Result<()> {
        let Self { format, bytes } = self;
        format.check_size(bytes.len() as u64)?;
        let (checksum, length) = (crc32fast::hash(&bytes[HEADER..]), bytes.len() as u64);
        bytes[..8].copy_from_slice(format.magic);
        bytes[8..12].copy_from_slice(&format.version.to_le_bytes());
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        bytes[16..HEADER].copy_from_slice(&length.to_le_bytes());
        Ok(())
    }
}

impl Format {
    /// Writes over what is in `bytes`.
    pub fn begin<'a>(&'static self, bytes: &'a mut Vec<u8>) -> Envelope<'a> {
        bytes.clear();
        bytes.resize(HEADER, 0);
        Envelope { format: self, bytes }
    }

    fn check_size(&self, size: u64) -> Result<()> {
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        check::within_limit(
            format_args!("bytes in a {}", self.noun),
            size,
            MAX_SAVED_BYTES,
            "MAX_SAVED_BYTES",
        )
    }

    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Sections<'a>> {
        let (size, noun) = (bytes.len() as u64, self.noun);
        let truncated = |needed: u64| {
            let message = format!("the {noun} is truncated: it has {size} of its {needed} bytes");
            Error::new(ErrorKind::TruncatedData, message)
        };
        self.check_size(size)?;
        if !bytes.iter().zip(self.magic).all(|(byte, wanted)| byte == wanted) {
            let message =
                format!("this is not a {noun}: it does not start with {}", self.magic.escape_ascii());
            return Err(Error::new(ErrorKind::CorruptData, message));
        }
        let (header, body) = bytes.split_at_checked(HEADER).ok_or_else(|| truncated(HEADER as u64))?;
        let mut header = Reader(&header[self.magic.len()..]);
        let (version, checksum, length): (u32, u32, u64) = (header.get()?, header.get()?, header.get()?);
        if version > self.version {
            return Err(
                self.newer(format!("is of format {version}, and this library reads up to {}", self.version))
            );
        }
        if version == 0 {
            return Err(self.corrupt("its version is zero"));
        }
        self.check_size(length)?;
        if size < length {
            return Err(truncated(length));
        }
        if size > length {
            return Err(
                self.corrupt(format!("it has {size} bytes for {length}, as if it had been handled as text"))
            );
        }
        if crc32fast::hash(body) != checksum {
            return Err(self.corrupt("its checksum does not match"));
        }
        let mut rest = Sections(body);
        rest.by_ref().for_each(drop);
        if rest.0.is_empty() { Ok(Sections(body)) } else { Err(self.corrupt("a section runs past the end")) }
    }

    /// The bytes of exactly these sections, each of version 1. Any that need not be understood are passed over.
    pub fn open_as<'a, const COUNT: usize>(
        &self,
        bytes: &'a [u8],
        names: [Name; COUNT],
    ) -> Result<[&'a [u8]; COUNT]> {
        let needed = self.open(bytes)?.filter(|it| it.name[0].is_ascii_uppercase());
        if let Some(it) = needed.clone().find(|it| it.version != 1 || !names.contains(&it.name)) {
            return Err(self.unknown(&it));
        }
        if !needed.clone().map(|it| it.name).eq(names) {
            return Err(self.corrupt("a section is missing, or out of order"));
        }
        let mut all = needed.map(|it| it.bytes);
        Ok(names.map(|_| all.next().unwrap_or_default()))
    }

    pub fn unknown(&self, section: &Section) -> Error {
        self.newer(format!(
            "needs version {} of the section {}",
            section.version,
            section.name.escape_ascii()
        ))
    }

    #[cold]
    pub fn refusal(&self, fault: Fault) -> Error {
        if fault == Fault::NEWER { self.newer(fault.0) } else { self.corrupt(fault.0) }
    }

    #[cold]
    pub fn corrupt(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::CorruptData, format!("the {} is corrupt: {cause}", self.noun))
    }

    fn newer(&self, how: impl Display) -> Error {
        Error::new(ErrorKind::NewerData, format!("the {} {how}: use a newer library", self.noun))
    }
}
