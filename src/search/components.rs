//! Strong components, by Tarjan's method without recursion.

use super::digraph::Digraph;

const UNSET: u32 = u32::MAX;

/// Gives the number of each node's strong component, and how many there are. An edge between two components always
/// leads to the lower number.
pub(crate) fn strong_components(graph: &Digraph) -> (Vec<u32>, usize) {
    let size = graph.nodes().len();
    let mut component = vec![UNSET; size];
    let mut order = vec![UNSET; size];
    let mut lowest = vec![0; size];
    let (mut visited, mut found) = (0, 0);
    let mut unassigned = Vec::new();
    let mut calls = Vec::new();

    for root in graph.nodes() {
        let mut entering = (order[root as usize] == UNSET).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                (order[node as usize], lowest[node as usize]) = (visited, visited);
                visited += 1;
                unassigned.push(node);
                calls.push((node as usize, graph.leaving(node)));
            }
            let Some((node, edges)) = calls.last_mut() else { break };
            let node = *node;
            if let Some(edge) = edges.next() {
                let to = graph.edges[edge].to;
                if order[to as usize] == UNSET {
                    entering = Some(to);
                } else if component[to as usize] == UNSET {
                    lowest[node] = lowest[node].min(order[to as usize]);
                }
                continue;
            }
            calls.pop();
            if let Some(&(caller, _)) = calls.last() {
                lowest[caller] = lowest[caller].min(lowest[node]);
            }
            if lowest[node] == order[node] {
                while let Some(member) = unassigned.pop_if(|member| order[*member as usize] >= order[node]) {
                    component[member as usize] = found;
                }
                found += 1;
            }
        }
    }
    (component, found as usize)
}
