//! Why a call failed, and the message that each thread keeps of it.

use std::cell::RefCell;

use super::SurefootStatus;
use crate::{Error, ErrorKind};

pub(super) type Result<T = ()> = std::result::Result<T, Failure>;

pub(super) struct Failure {
    status: SurefootStatus,
    message: String,
}

thread_local! {
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

impl Failure {
    #[cold]
    pub fn new(status: SurefootStatus, message: String) -> Self {
        Self { status, message }
    }

    #[cold]
    pub fn argument(message: String) -> Self {
        Self::new(SurefootStatus::InvalidArgument, message)
    }

    /// Keeps the message for this thread, and gives the status to return.
    pub fn report(self) -> SurefootStatus {
        // A C++ destructor may call in after the thread's locals have gone. It still gets its status.
        let _ = MESSAGE.try_with(|message| message.replace(self.message));
        self.status
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::InvalidArgument => SurefootStatus::InvalidArgument,
            ErrorKind::InvalidHandle => SurefootStatus::InvalidHandle,
            ErrorKind::NotCommitted => SurefootStatus::NotCommitted,
            ErrorKind::LimitExceeded => SurefootStatus::LimitExceeded,
            ErrorKind::InvalidState => SurefootStatus::InvalidState,
            ErrorKind::Cancelled => SurefootStatus::Cancelled,
            ErrorKind::TruncatedData => SurefootStatus::TruncatedData,
            ErrorKind::CorruptData => SurefootStatus::CorruptData,
            ErrorKind::NewerData => SurefootStatus::NewerData,
        };
        Self::new(status, error.to_string())
    }
}

/// The message of this thread's last failure.
pub(super) fn last_message() -> String {
    MESSAGE.try_with(|message| message.borrow().clone()).unwrap_or_default()
}
