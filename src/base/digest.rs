//! A 64-bit hash that is the same on every platform. It names things by what they are, so that a name does not
//! depend on when or in what order they were made.

use super::random::Random;

#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        let (words, rest) = bytes.as_chunks();
        let words =
            words.iter().map(|&word| u64::from_le_bytes(word)).chain(rest.iter().map(|&byte| byte.into()));
        words.fold(Self::default().word(bytes.len() as u64), Self::word)
    }

    pub fn word(self, word: u64) -> Self {
        Self(Random::new(self.0 ^ word).bits())
    }

    pub fn numbers(self, numbers: impl IntoIterator<Item = f64>) -> Self {
        // Adding zero makes the two zeros one.
        numbers.into_iter().fold(self, |digest, number| digest.word((number + 0.0).to_bits()))
    }
}
