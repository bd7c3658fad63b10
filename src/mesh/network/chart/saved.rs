//! The stored form of a chart: for each door, the hops that lead to it, from the nearest outward.
//!
//! Reading follows them and adds up their costs, so whatever a file holds, each way is real and ends at its door.
//! With as many hops as there are gates joined to that door, none is missing.

use super::{Chart, Hop, Network};
use crate::base::bytes::{Reader, Writer};

impl Chart {
    pub fn write(&self, out: &mut Writer) {
        let count = self.gates.len();
        for door in 0..self.doors.len() {
            let cost = |place: usize| self.costs(place)[door];
            let mut places: Vec<usize> = (0..count).filter(|&place| cost(place).is_finite()).collect();
            let onward = |&place: &usize| {
                Some(usize::from(self.hops[door * count + place].next)).filter(|&next| next != place)
            };
            places.sort_by_cached_key(|&place| std::iter::successors(Some(place), onward).count());
            out.list(places, |out, place| out.all([place as u16, self.hops[door * count + place].next]));
        }
    }

    /// None unless the bytes are a chart of this tile.
    pub fn read(network: &Network, tile: u32, mut input: Reader) -> Option<Self> {
        let (chart, points) = Self::blank(network, tile);
        let (mut chart, mut costs) = (chart?, Vec::new());
        let (count, width) = (points.len(), chart.width());
        let patches =
            Vec::from_iter(chart.crossings.iter().map(|both| network.polygon(both[0].polygon).patch));
        for (index, door) in chart.doors.iter().enumerate() {
            let hops = &mut chart.hops[index * count..][..count];
            costs.clear();
            costs.resize(count, None);
            let own = network.polygon(door.from).patch;
            let joined = patches.iter().filter(|&&patch| patch == own).count();
            input.within("a count of hops", joined as u32..=joined as u32).ok()?;
            for pair in input.bytes(4 * joined).ok()?.as_chunks().0.as_chunks::<2>().0 {
                let [place, next] = pair.map(|number| usize::from(u16::from_le_bytes(number)));
                let (polygon, there, rest) = if next == place {
                    (door.from, door.at, 0.0)
                } else {
                    let rest = (*costs.get(next)?)?;
                    (chart.crossings[next][usize::from(1 - hops[next].across)].polygon, points[next], rest)
                };
                let across = chart.crossings.get(place)?.iter().position(|it| it.polygon == polygon)?;
                let cost = rest + points[place].distance(there) * network.polygon(polygon).factor;
                if costs[place].replace(cost).is_some() {
                    return None;
                }
                hops[place] = Hop { next: next as u16, across: across as u8 };
                chart.costs[place * width + index] = cost;
            }
        }
        input.finish().ok().map(|()| chart)
    }
}
