//! A way between two spots other than walking.

use std::sync::{Arc, LazyLock};

use super::{Abilities, Flight, Launch, Phase, Spot, Surface, Transfer};
use crate::base::ids::sealed::Named;
use crate::base::ids::{Id, LinkId};
use crate::base::stored::{Decoded, Decoder, Encoder, Stored, stored};
use crate::base::terms::LinkKind;
use crate::geometry::{Bounds, Vec3};

/// Seconds between the points of a flight's outline. The curve strays under a centimetre from it.
const OUTLINE_STEP: f64 = 0.05;

/// What the body does to cross.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Manner {
    Flight(Flight),
    /// Through these points, the link's ends included.
    Climb(Box<[Vec3]>),
    /// Walks up or down a low step.
    Stride,
    /// Onto or off a moving platform.
    Transfer(Box<Transfer>),
    Teleport,
    Custom,
}

stored! {
    enum Manner { Flight(it), Climb(it), Stride, Transfer(it), Teleport, Custom }
    if |it| !matches!(it, Self::Climb(points) if points.len() < 2)
}

/// The game's own name for a link that it placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placed {
    pub id: LinkId,
    pub tag: u64,
    /// How many stops along its list this link leads.
    pub hops: u32,
}

impl Stored for Placed {
    fn blank() -> Self {
        Self { id: LinkId::default(), tag: 0, hops: 0 }
    }

    fn encode(&self, out: &mut Encoder) {
        out.tagged_id(self.id.to_bits(), self.tag);
        out.value(&self.hops);
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        let (bits, tag) = input.tagged_id(LinkId::NOUN)?;
        input.value().map(|hops| *self = Self { id: LinkId::from_bits(bits), tag, hops })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub kind: LinkKind,
    /// Where it starts and ends in the world, with any platform at its stop.
    pub ends: [Vec3; 2],
    pub manner: Manner,
    /// How long crossing takes.
    pub seconds: f64,
    /// Added to its cost: for leaving little room for error, or for the ride that follows it.
    pub surcharge: f64,
    /// The whole link may be shifted along x by any distance between these two.
    pub slide_range: [f32; 2],
    pub placed: Option<Box<Placed>>,
}

stored! { struct Link { kind, ends, manner, seconds, surcharge, slide_range, placed } }

impl Stored for Arc<Link> {
    fn blank() -> Self {
        static BLANK: LazyLock<Arc<Link>> = LazyLock::new(|| Arc::new(Link::blank()));
        BLANK.clone()
    }

    fn encode(&self, out: &mut Encoder) {
        out.shared(self);
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        input.shared().map(|link| *self = link)
    }
}

impl Link {
    pub fn new(kind: LinkKind, ends: [Vec3; 2], manner: Manner, seconds: f64) -> Self {
        Self { kind, ends, manner, seconds, surcharge: 0.0, slide_range: [0.0; 2], placed: None }
    }

    /// Through two or more points.
    pub fn climb(points: Box<[Vec3]>, speed: f64) -> Self {
        let length: f64 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        Self::new(
            LinkKind::Climb,
            [points[0], points[points.len() - 1]],
            Manner::Climb(points),
            length / speed,
        )
    }

    pub fn cost(&self) -> f64 {
        self.seconds + self.surcharge
    }

    /// Whether it is crossed just as another is, whatever each costs.
    pub fn is_same_way(&self, other: &Self) -> bool {
        (self.kind, self.ends, &self.manner) == (other.kind, other.ends, &other.manner)
    }

    pub fn slides(&self) -> bool {
        self.slide_range[0] != self.slide_range[1]
    }

    /// The game's handle for it, if the game placed it.
    pub fn id(&self) -> Option<LinkId> {
        self.placed.as_ref().map(|placed| placed.id)
    }

    /// What it starts on, and what it ends on.
    pub fn surfaces(&self) -> [Surface; 2] {
        if let Manner::Transfer(it) = &self.manner { it.surfaces } else { [Surface::Fixed; 2] }
    }

    /// Its start and its end, each on its own surface.
    #[inline]
    pub fn spots(&self) -> [Spot; 2] {
        let Manner::Transfer(it) = &self.manner else {
            return [Spot::fixed(self.ends[0]), Spot::fixed(self.ends[1])];
        };
        [0, 1].map(|end| Spot { surface: it.surfaces[end], at: self.ends[end] - it.origins[end] })
    }

    pub fn is_transfer(&self) -> bool {
        matches!(self.manner, Manner::Transfer(_))
    }

    /// Whether a body may start it from a little past its start. A drop or a tight jump is not so kind.
    pub fn forgives_overrun(&self) -> bool {
        self.flight().is_none_or(|flight| match flight.first().launch {
            Launch::Jump => self.surcharge == 0.0,
            launch => launch == Launch::RunOff,
        })
    }

    /// The speed at which a body may come to its start.
    pub fn entry_speed(&self) -> f64 {
        self.run_off().map_or(0.0, |phase| phase.start_speed().abs())
    }

    pub fn flight(&self) -> Option<&Flight> {
        if let Manner::Flight(flight) = &self.manner { Some(flight) } else { None }
    }

    /// The first phase of its flight, if that is a walk off a ledge.
    pub fn run_off(&self) -> Option<&Phase> {
        self.flight().map(Flight::first).filter(|phase| phase.launch == Launch::RunOff)
    }

    pub fn abilities(&self) -> Abilities {
        self.flight().map_or(Abilities::default(), Flight::abilities)
    }

    /// Visits the points that the feet pass, from its start to its end.
    pub fn outline(&self, mut visit: impl FnMut(Vec3)) {
        visit(self.ends[0]);
        match &self.manner {
            Manner::Flight(flight) => {
                let first = u32::from(flight.first().start == self.ends[0]);
                let duration = flight.duration();
                let times = (first..).map(|step| f64::from(step) * OUTLINE_STEP);
                times.take_while(|&time| time < duration).for_each(|time| visit(flight.position(time)));
            }
            Manner::Climb(points) => points[1..points.len() - 1].iter().copied().for_each(&mut visit),
            Manner::Stride | Manner::Transfer(_) | Manner::Teleport | Manner::Custom => {}
        }
        visit(self.ends[1]);
    }

    /// A box round every way that it may be crossed.
    pub fn bounds(&self) -> Bounds {
        let bounds = self.unshifted_bounds();
        let shifted = |end: usize| bounds.shift(Vec3::X * f64::from(self.slide_range[end]));
        shifted(0).hull(shifted(1))
    }

    fn unshifted_bounds(&self) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        if let Manner::Flight(flight) = &self.manner {
            bounds = flight
                .phases
                .iter()
                .map(Phase::bounds)
                .chain(self.ends.map(Bounds::point))
                .fold(bounds, Bounds::hull);
        } else {
            self.outline(|point| bounds = bounds.hull(Bounds::point(point)));
        }
        bounds
    }

    /// Whether the feet pass through a box.
    pub fn meets(&self, bounds: Bounds) -> bool {
        if matches!(self.manner, Manner::Teleport | Manner::Custom) {
            return self.ends.iter().any(|&end| bounds.overlaps(Bounds::point(end)));
        }
        if !self.unshifted_bounds().overlaps(bounds) {
            return false;
        }
        let (mut last, mut met) = (self.ends[0], false);
        self.outline(|point| met |= bounds.meets(std::mem::replace(&mut last, point), point));
        met
    }
}
