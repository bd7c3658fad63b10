//! Drops the links that add nothing.

use super::Scene;
use crate::base::terms::LinkKind;
use crate::side::body::SEAM;
use crate::side::span::Place;
use crate::space::Link;

/// A link must save more than this many seconds over another between the same spans.
pub(super) const LEAST_SAVING: f64 = 0.3;

/// A one-way connection between two places: a link, or just a step from one span onto another.
struct Connection {
    from: Place,
    to: Place,
    link: Option<Link>,
}

/// Keeps a link only if no other connection between the same two spans, with the walks to and from it, is nearly
/// as quick.
pub(in crate::side) fn prune(scene: Scene, links: Vec<Link>) -> Vec<Link> {
    let connect = |link: Link| {
        let [from, to] = link.ends.map(|end| scene.floors.nearest(end.truncate(), SEAM));
        Some(Connection { from: from?, to: to?, link: Some(link) })
    };
    let mut connections = Vec::from_iter(links.into_iter().filter_map(connect));
    let may_touch = |[a, b]: &[u32; 2]| scene.span(*a).bounds().grow(SEAM).overlaps(scene.span(*b).bounds());
    let mut joined =
        Vec::from_iter(connections.iter().map(|it| [it.from.span, it.to.span]).filter(may_touch).flatten());
    joined.sort_unstable();
    joined.dedup();
    let junctions =
        joined.into_iter().flat_map(|span| scene.floors.junctions_of(span, scene.params.drops_through));
    connections.extend(junctions.map(|[from, to]| Connection { from, to, link: None }));
    let spans = |connection: &Connection| (connection.from.span, connection.to.span);
    let cost = |connection: &Connection| connection.link.as_ref().map_or(0.0, Link::cost);
    connections.sort_by(|a, b| spans(a).cmp(&spans(b)).then(cost(a).total_cmp(&cost(b))));

    let mut kept: Vec<Connection> = Vec::with_capacity(connections.len());
    for connection in connections {
        let replaces = |other: &Connection| {
            let walk = (other.from.offset - connection.from.offset).abs()
                + (other.to.offset - connection.to.offset).abs();
            stands_in_for(other, &connection)
                && walk / scene.params.run_speed + cost(other) <= cost(&connection) + LEAST_SAVING
        };
        if !kept.iter().rev().take_while(|other| spans(other) == spans(&connection)).any(replaces) {
            kept.push(connection);
        }
    }
    // The numbers of spans depend on how much of the level is in the scene, and this order does not.
    let mut links = Vec::from_iter(kept.into_iter().filter_map(|connection| connection.link));
    links.sort_by_key(|link| link.ends.map(|end| [end.x, end.y].map(f64::to_bits)));
    links
}

/// A profile may ban a kind of link, so one kind replaces another only if nobody would ban it first.
fn stands_in_for(other: &Connection, connection: &Connection) -> bool {
    match (&other.link, &connection.link) {
        (_, Some(link)) if link.slides() => false,
        (None, _) => true,
        (Some(other), Some(link)) if !link.abilities().is_empty() => {
            other.abilities().is_subset_of(link.abilities())
        }
        (Some(other), Some(link)) => {
            other.abilities().is_empty() && (other.kind == link.kind || other.kind == LinkKind::Step)
        }
        (Some(_), None) => false,
    }
}
