//! The one error type.

use std::fmt;

/// The result of a call that can be refused. A refused call changes nothing.
pub type Result<T> = std::result::Result<T, Error>;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number or a shape makes no sense.
    InvalidArgument,
    /// An id is null, was destroyed, or belongs to another graph.
    InvalidHandle,
    /// The graph has not been committed yet.
    NotCommitted,
    /// One of the [limits](crate::limits) would be passed.
    LimitExceeded,
    /// The call does not fit what the object is doing now.
    InvalidState,
    /// The bake was [cancelled](crate::Graph::cancel_bake).
    Cancelled,
    /// A saved graph, a snapshot or a recording has lost its end.
    TruncatedData,
    /// The bytes are not what they should be, or have been changed.
    CorruptData,
    /// The bytes need a newer library.
    NewerData,
}

/// Why a call was refused. Its text names the cause and, where there is one, the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    #[cold]
    pub(crate) fn argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    #[cold]
    pub(crate) fn state(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidState, message)
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
