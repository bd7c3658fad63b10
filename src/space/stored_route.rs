//! The stored form of a route. Routes are most of a snapshot, so what a leg has in common with the next is left out.

use super::{Leg, Route, Spot, Way};
use crate::base::stored::{Decoded, Decoder, Encoder, Stored, require};
use crate::geometry::{Vec2, Vec3};

/// The two lowest bits of a leg's first byte choose its way.
const WALK: u8 = 0;
const TREAD: u8 = 1;
const FLY: u8 = 2;
const LINK: u8 = 3;
const WAYS: u8 = 3;
const UNDERPASS: u8 = 1 << 2;
/// Each of these says that a part is stored, because it is not what is expected.
const HAS_NORMAL: u8 = 1 << 3;
const HAS_END: u8 = 1 << 4;
const HAS_COST_AFTER: u8 = 1 << 5;
const HAS_WALK_AFTER: u8 = 1 << 6;

/// What the legs after one, which are stored before it, lead a reader to expect.
struct Expected {
    end: Spot,
    cost_after: f64,
}

impl Expected {
    const OF_THE_LAST: Self =
        Self { end: Spot { surface: super::Surface::Fixed, at: Vec3::ZERO }, cost_after: 0.0 };

    fn go_before(&mut self, leg: &Leg) {
        (self.end, self.cost_after) = (leg.from, leg.cost + leg.cost_after);
    }
}

/// Unlike `!=`, it tells the two zeros apart.
fn differs(a: Vec3, b: Vec3) -> bool {
    (a.x.to_bits() ^ b.x.to_bits()) | (a.y.to_bits() ^ b.y.to_bits()) | (a.z.to_bits() ^ b.z.to_bits()) != 0
}

impl Stored for Route {
    fn blank() -> Self {
        Self::default()
    }

    fn encode(&self, out: &mut Encoder) {
        out.integer(self.legs.len() as u64);
        let mut expected = Expected::OF_THE_LAST;
        for leg in self.legs.iter().rev() {
            encode_leg(leg, &expected, out);
            expected.go_before(leg);
        }
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        self.legs.clear();
        let mut expected = Expected::OF_THE_LAST;
        for _ in 0..input.count()? {
            let leg = decode_leg(&expected, input)?;
            expected.go_before(&leg);
            self.push_leg(leg);
        }
        self.legs.reverse();
        require(self.legs.last().is_none_or(|leg| leg.crossing().is_none()), "a route ends on a link")
    }
}

fn encode_leg(leg: &Leg, expected: &Expected, out: &mut Encoder) {
    let Leg { from, to, way, cost, cost_after, walk_after, exit_speed } = leg;
    let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
    let flags = flag(to.surface != expected.end.surface || differs(to.at, expected.end.at), HAS_END)
        | flag(cost_after.to_bits() != expected.cost_after.to_bits(), HAS_COST_AFTER)
        | flag(walk_after.to_bits() | exit_speed.to_bits() != 0, HAS_WALK_AFTER);
    match way {
        Way::Walk { normal, underpass } => {
            let has_normal = differs(normal.extend(0.0), Vec3::Y);
            out.byte(flags | WALK | flag(*underpass, UNDERPASS) | flag(has_normal, HAS_NORMAL));
            if has_normal {
                out.value(normal);
            }
        }
        Way::Tread(heights) => {
            out.byte(flags | TREAD);
            out.value(heights);
        }
        Way::Fly => out.byte(flags | FLY),
        Way::Link(link) => {
            out.byte(flags | LINK);
            out.value(link);
        }
    }
    out.value(from);
    out.value(cost);
    if flags & HAS_END != 0 {
        out.value(to);
    }
    if flags & HAS_COST_AFTER != 0 {
        out.value(cost_after);
    }
    if flags & HAS_WALK_AFTER != 0 {
        out.value(&[*walk_after, *exit_speed]);
    }
}

fn decode_leg(expected: &Expected, input: &mut Decoder) -> Decoded<Leg> {
    let flags = input.choice(1 << 7)?;
    let has = |flag: u8| flags & flag != 0;
    let way = match flags & WAYS {
        WALK => {
            let normal = if has(HAS_NORMAL) { input.value()? } else { Vec2::Y };
            Way::Walk { normal, underpass: has(UNDERPASS) }
        }
        TREAD => Way::Tread(input.value()?),
        FLY => Way::Fly,
        _ => Way::Link(input.shared()?),
    };
    let (from, cost) = input.value()?;
    let to = if has(HAS_END) { input.value()? } else { expected.end };
    let cost_after = if has(HAS_COST_AFTER) { input.value()? } else { expected.cost_after };
    let [walk_after, exit_speed] = if has(HAS_WALK_AFTER) { input.value()? } else { [0.0; 2] };
    Ok(Leg { from, to, way, cost, cost_after, walk_after, exit_speed })
}
