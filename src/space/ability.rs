//! What a body may do in the air besides steering.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ability {
    AirJump,
    WallJump,
    Dash,
}

impl Ability {
    pub const ALL: [Self; 3] = [Self::AirJump, Self::WallJump, Self::Dash];
}

/// A set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Abilities(u8);

impl Abilities {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, ability: Ability) -> bool {
        self.0 & 1 << ability as u8 != 0
    }

    pub fn with(self, ability: Option<Ability>) -> Self {
        Self(self.0 | ability.map_or(0, |ability| 1 << ability as u8))
    }

    pub fn is_subset_of(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

impl FromIterator<Ability> for Abilities {
    fn from_iter<I: IntoIterator<Item = Ability>>(abilities: I) -> Self {
        abilities.into_iter().map(Some).fold(Self::default(), Self::with)
    }
}
