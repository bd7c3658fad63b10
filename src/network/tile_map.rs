//! A value for each tile, in pages that clones share until one of them writes.

use std::sync::Arc;

use super::TileKey;
use super::key::{PAGE_LEVEL, PAGES_IN_A_BLOCK, RegionId};

pub(super) const PAGE_TILES: usize = 1 << PAGE_LEVEL;

#[derive(Clone)]
pub(crate) struct TileMap<V> {
    /// The first key of each page that holds anything, in order.
    firsts: Vec<TileKey>,
    pages: Vec<Arc<[Option<V>; PAGE_TILES]>>,
    /// For each [place in a block](TileKey::page_in_block), the index of a page that has it. On most levels that is the only one.
    guesses: [u16; PAGES_IN_A_BLOCK],
}

impl<V> Default for TileMap<V> {
    fn default() -> Self {
        Self { firsts: Vec::new(), pages: Vec::new(), guesses: [0; PAGES_IN_A_BLOCK] }
    }
}

pub(super) fn place_in_page(key: TileKey) -> usize {
    key.0 as usize % PAGE_TILES
}

impl<V> TileMap<V> {
    #[inline]
    pub fn get(&self, key: TileKey) -> Option<&V> {
        self.pages[self.page_index(key)?][place_in_page(key)].as_ref()
    }

    /// In order of key.
    pub fn iter(&self) -> impl Iterator<Item = (TileKey, &V)> {
        self.firsts.iter().zip(&self.pages).flat_map(|(first, page)| {
            page.iter().zip(first.0..).filter_map(|(value, key)| Some((TileKey(key), value.as_ref()?)))
        })
    }

    pub(super) fn pages(&self) -> impl ExactSizeIterator<Item = RegionId> + Clone {
        self.firsts.iter().map(|first| first.region(PAGE_LEVEL))
    }

    /// The place among the [`pages`](Self::pages) of the one that a tile is in.
    #[inline]
    pub(super) fn page_index(&self, key: TileKey) -> Option<usize> {
        let (first, guess) = (key.region(PAGE_LEVEL).first, usize::from(self.guesses[key.page_in_block()]));
        if self.firsts.get(guess) == Some(&first) { Some(guess) } else { self.search_pages(first) }
    }

    #[inline(never)]
    fn search_pages(&self, first: TileKey) -> Option<usize> {
        self.firsts.binary_search(&first).ok()
    }

    fn renew_guesses(&mut self) {
        for (first, index) in self.firsts.iter().zip(0..=u16::MAX) {
            self.guesses[first.page_in_block()] = index;
        }
    }
}

impl<V: Clone> TileMap<V> {
    /// Gives the old value.
    pub fn set(&mut self, key: TileKey, value: Option<V>) -> Option<V> {
        let first = key.region(PAGE_LEVEL).first;
        let index = match self.firsts.binary_search(&first) {
            Ok(index) => index,
            Err(_) if value.is_none() => return None,
            Err(index) => {
                self.firsts.insert(index, first);
                self.pages.insert(index, Arc::new([const { None }; PAGE_TILES]));
                self.renew_guesses();
                index
            }
        };
        let (page, is_removal) = (Arc::make_mut(&mut self.pages[index]), value.is_none());
        let old = std::mem::replace(&mut page[place_in_page(key)], value);
        if is_removal && page.iter().all(Option::is_none) {
            self.firsts.remove(index);
            self.pages.remove(index);
            self.renew_guesses();
        }
        old
    }
}

impl<T: ?Sized> TileMap<Arc<T>> {
    /// The keys at which another map has another value, in order. It reads only the pages that they do not share.
    pub fn differences(&self, other: &Self) -> Vec<TileKey> {
        let page =
            |map: &Self, first: TileKey| map.page_index(first).map(|index| Arc::as_ptr(&map.pages[index]));
        let mut pages = Vec::from_iter(self.pages().chain(other.pages()));
        pages.retain(|it| page(self, it.first) != page(other, it.first));
        pages.sort_unstable_by_key(|page| page.first);
        pages.dedup();
        let address = |map: &Self, key: TileKey| map.get(key).map(|value| Arc::as_ptr(value).addr());
        let keys = pages.into_iter().flat_map(|page| page.parts(0)).map(|tile| tile.first);
        keys.filter(|&key| address(self, key) != address(other, key)).collect()
    }
}
