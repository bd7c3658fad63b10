//! Drops the links that add nothing.

use super::Connection;
use crate::base::terms::LinkKind;
use crate::space::Link;

/// A link must save more than this many seconds over another between the same spans.
const LEAST_SAVING: f64 = 0.3;

/// Keeps a link only if no other between the same two spans, with the walks to and from it, is nearly
/// as quick.
pub(in crate::side) fn prune(connections: &mut Vec<Connection>, run_speed: f64) {
    let spans = |connection: &Connection| (connection.from.span, connection.to.span);
    let cost = |connection: &Connection| connection.link.as_deref().map_or(0.0, Link::cost);
    connections.sort_by(|a, b| spans(a).cmp(&spans(b)).then(cost(a).total_cmp(&cost(b))));

    let mut kept: Vec<Connection> = Vec::with_capacity(connections.len());
    for connection in connections.drain(..) {
        let replaces = |other: &Connection| {
            let walk = (other.from.offset - connection.from.offset).abs()
                + (other.to.offset - connection.to.offset).abs();
            stands_in_for(other, &connection)
                && walk / run_speed + cost(other) <= cost(&connection) + LEAST_SAVING
        };
        if !kept.iter().rev().take_while(|other| spans(other) == spans(&connection)).any(replaces) {
            kept.push(connection);
        }
    }
    *connections = kept;
}

/// A profile may ban a kind of link, so one kind replaces another only if nobody would ban it first.
fn stands_in_for(other: &Connection, connection: &Connection) -> bool {
    match (&other.link, &connection.link) {
        (_, Some(link)) if link.slides() => false,
        (None, _) => true,
        (Some(other), Some(link)) => other.kind == link.kind || other.kind == LinkKind::Step,
        (Some(_), None) => false,
    }
}
