//! Puts the pieces of newly cut cells in place, and joins them to each other and to their neighbours.

use super::Network;
use super::cut::{self, Cut};
use crate::geometry::round;
use crate::mesh::polygon::{self, Exit, Polygon, Side, WALL, add_sides};

impl Network {
    /// Gives cells their new pieces, or with none makes them whole.
    pub(super) fn replace(&mut self, changes: Vec<(u32, Option<Cut>)>) {
        let sides = |cell: u32| self.base.cells[cell as usize].sides.iter().map(|side| side.to);
        let mut cells: Vec<u32> = changes
            .iter()
            .flat_map(|&(cell, _)| sides(cell).chain([cell]))
            .filter(|&cell| cell != WALL)
            .collect();
        cells.sort_unstable();
        cells.dedup();

        self.free_gates(&cells);
        for (cell, cut) in changes {
            self.patches.outdate_tile(self.polygon(cell).tile);
            self.place_pieces(cell, cut);
            self.find_ports(cell);
        }
        let mut ids: Vec<u32> = cells.iter().flat_map(|&cell| self.pieces(cell)).collect();
        cells.iter().for_each(|&cell| self.join_sides(cell));
        ids.sort_unstable();
        ids.iter().for_each(|&id| self.open_gates(id, &ids));
        let mut tiles: Vec<u32> = cells.iter().map(|&cell| self.polygon(cell).tile).collect();
        tiles.dedup();
        tiles.into_iter().for_each(|tile| self.outdate_chart(tile));
    }

    /// Frees the gates of pieces that have both of their polygons among these cells.
    fn free_gates(&mut self, cells: &[u32]) {
        let (first, mut spare) = (self.passages.gates().end, std::mem::take(&mut self.spare_gates));
        for id in cells.iter().flat_map(|&cell| self.pieces(cell)) {
            let is_among = |exit: &&Exit| cells.binary_search(&self.polygon(exit.to).cell).is_ok();
            let exits = self.polygon(id).exits.iter().filter(|exit| exit.gate >= first && exit.to > id);
            spare.extend(exits.filter(is_among).map(|exit| exit.gate));
        }
        self.spare_gates = spare;
    }

    fn place_pieces(&mut self, cell: u32, mut cut: Option<Cut>) {
        for id in self.cuts[cell as usize].take().iter().flat_map(|old| &old.ids[1..]) {
            self.polygons[*id as usize] = Polygon::default();
            self.spare_polygons.push(*id);
        }
        let baked = self.base.cells[cell as usize].areas;
        let blank = Polygon { sides: [].into(), exits: [].into(), ..self.polygon(cell).clone() };
        let polygon = |areas| Polygon { areas, factor: cut::factor(&self.prices, areas), ..blank.clone() };
        self.polygons[cell as usize] = polygon(baked);
        if let Some(Cut { pieces, ids, .. }) = &mut cut {
            for piece in pieces {
                let spare = if ids.is_empty() { Some(cell) } else { self.spare_polygons.pop() };
                let id = spare.unwrap_or(self.polygons.len() as u32);
                self.polygons.resize_with(self.polygons.len().max(id as usize + 1), Polygon::default);
                self.polygons[id as usize] = polygon(piece.areas(baked));
                ids.push(id);
            }
        }
        self.cuts[cell as usize] = cut.map(Box::new);
    }

    /// Finds the piece that each end of a link in a cell is on. On the edge of an open one, it is on that.
    fn find_ports(&mut self, cell: u32) {
        for port in self.polygon(cell).ports.clone() {
            let at = self.passages.position(port);
            let miss = |&(piece, _): &(&cut::Piece, &u32)| {
                let edges = round(&piece.ring).map(|(a, b)| [a.0, b.0]);
                let is_on = crate::geometry::convex::contains(edges, at, polygon::SAME_POINT);
                (!is_on, cut::factor(&self.prices, piece.areas(1)).to_bits())
            };
            let best = self.cuts[cell as usize]
                .as_ref()
                .and_then(|cut| cut.pieces.iter().zip(&cut.ids).min_by_key(miss));
            self.passages.attach(port, best.map_or(cell, |(_, &id)| id));
            self.patches.outdate();
        }
    }

    fn join_sides(&mut self, cell: u32) {
        let whole = &self.base.cells[cell as usize];
        let cut_of = |cell: u32| self.cuts.get(cell as usize).and_then(Option::as_deref);
        // Adds the sides along a stretch of one of the cell's own.
        let outward = |side: usize, ends, sides: &mut Vec<Side>| {
            let to = whole.sides[side].to;
            let twin = || self.base.cells[to as usize].side_to(cell, whole.ends(side)[1]);
            match cut_of(to).and_then(|cut| Some((cut, twin()?))) {
                Some((cut, twin)) => add_sides(ends, cut.on_line(twin as u32), sides),
                None => sides.push(Side::new(ends[0], to)),
            }
        };
        let Some(cut) = cut_of(cell) else {
            let mut sides = Vec::with_capacity(whole.sides.len());
            (0..whole.sides.len()).for_each(|side| outward(side, whole.ends(side), &mut sides));
            return self.polygons[cell as usize].sides = sides.into();
        };
        for (piece, &id) in cut.pieces.iter().zip(&cut.ids) {
            let mut sides = Vec::with_capacity(piece.ring.len() + 2);
            for (&(a, line), &(b, _)) in round(&piece.ring) {
                match line as usize {
                    side if side < whole.sides.len() => outward(side, [a, b], &mut sides),
                    _ => add_sides([a, b], cut.on_line(line), &mut sides),
                }
            }
            self.polygons[id as usize].sides = sides.into();
        }
    }

    /// Gives a polygon its exits. `ids` are all those that are getting them, in order.
    fn open_gates(&mut self, id: u32, ids: &[u32]) {
        let cell = self.polygon(id).cell;
        let is_whole = |id: u32| self.cuts.get(id as usize).is_some_and(Option::is_none);
        let has_gates = |other: u32| other < id || ids.binary_search(&other).is_err();
        // Between two whole cells, a gate is where the base has it, and keeps that name.
        let baked =
            self.base.cells[cell as usize].exits.iter().filter(|exit| is_whole(id) && is_whole(exit.to));
        let mut fresh = Vec::new();
        let new_gate = |at: glam::Vec2, to: u32| {
            let same = baked
                .clone()
                .filter(|exit| exit.to == to)
                .min_by_key(|exit| exit.at.distance_squared(at).to_bits());
            same.map(|exit| exit.gate).unwrap_or_else(|| {
                let gate = self.spare_gates.pop().unwrap_or(self.gate_count);
                self.gate_count = self.gate_count.max(gate + 1);
                fresh.push((gate, at));
                gate
            })
        };
        self.polygons[id as usize].exits = polygon::exits(&self.polygons, id, has_gates, new_gate);
        for (gate, at) in fresh {
            self.landmarks.set(gate, self.landmarks.beside(self.neighbours(cell, at)));
        }
    }

    /// Takes away the exits of a whole cell that its profile may not use.
    pub(super) fn drop_closed_exits(&mut self, cell: u32) {
        let polygon = self.polygon(cell);
        let is_open = |exit: &Exit| polygon.is_open() && self.polygon(exit.to).is_open();
        if !polygon.exits.iter().all(is_open) {
            self.polygons[cell as usize].exits = polygon.exits.iter().copied().filter(is_open).collect();
        }
    }

    /// Gives potentials to the gates of pieces that were cut while the landmarks were being measured.
    pub(super) fn survey_pieces(&mut self) {
        let first = self.passages.gates().end;
        for polygon in &self.polygons {
            for exit in polygon.exits.iter().filter(|exit| exit.gate >= first) {
                self.landmarks.set(exit.gate, self.landmarks.beside(self.neighbours(polygon.cell, exit.at)));
            }
        }
    }
}
