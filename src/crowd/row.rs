//! The walkers of a side view in order of x, so that each can find those beside it.

use crate::geometry::Vec3;

/// The most bodies that one looks through, each way.
const MOST_LOOKED_AT: usize = 64;
/// Two bodies may be on one floor if their heights differ by no more than this many metres, and their distance.
const SAME_LEVEL: f64 = 0.5;

/// A body that stands or walks on a floor.
#[derive(Clone, Copy)]
pub(crate) struct RowMember {
    pub position: Vec3,
    pub spacing: f64,
    /// The speed along x that it wants, and its pace. None for a body at rest.
    pub walk: Option<[f64; 2]>,
    /// How far it is from its last goal. Of two bodies that rest too close, the farther steps aside.
    pub rank: f64,
}

#[derive(Default)]
pub(crate) struct Row {
    members: Vec<RowMember>,
    /// The numbers of the members in order of x, and the place of each member in that order.
    order: Vec<u32>,
    places: Vec<u32>,
}

impl Row {
    pub fn clear(&mut self) {
        self.members.clear();
    }

    /// Gives the member's number.
    pub fn add(&mut self, member: RowMember) -> u32 {
        self.members.push(member);
        self.members.len() as u32 - 1
    }

    pub fn sort(&mut self) {
        self.order.clear();
        self.order.extend(0..self.members.len() as u32);
        let x = |number: u32| self.members[number as usize].position.x;
        self.order.sort_unstable_by(|&a, &b| x(a).total_cmp(&x(b)).then(b.cmp(&a)));
        self.places.resize(self.members.len(), 0);
        (0..).zip(&self.order).for_each(|(place, &number)| self.places[number as usize] = place);
    }

    pub fn member(&self, number: u32) -> &RowMember {
        &self.members[number as usize]
    }

    /// The others at about a member's level, one way along x, nearest first and up to a distance.
    pub fn beside(&self, number: u32, way: f64, reach: f64) -> impl Iterator<Item = (u32, &RowMember)> {
        let (place, at) = (self.places[number as usize] as usize, self.member(number).position);
        let next = move |count: usize| {
            if way > 0.0 { self.order.get(place + count) } else { self.order.get(place.checked_sub(count)?) }
        };
        (1..=MOST_LOOKED_AT)
            .map_while(next)
            .map(|&other| (other, self.member(other)))
            .take_while(move |(_, other)| (other.position.x - at.x).abs() <= reach)
            .filter(move |(_, other)| {
                (other.position.y - at.y).abs() <= SAME_LEVEL + (other.position.x - at.x).abs()
            })
    }
}
