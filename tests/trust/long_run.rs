//! Memory over an hour of game time.

use crate::heap::peak;
use crate::levels::{Game, KINDS, furnished};

#[test]
fn an_hour_of_comings_and_goings_with_no_polling_leaves_memory_flat() {
    for kind in KINDS {
        let mut game = Game::new(furnished(kind, 1, 2), 12);
        let steps = (600.0 / Game::DT) as usize;
        // The peak of each ten minutes. The queue of events is full after the first few.
        let peaks = [(); 6].map(|()| peak(|| (0..steps).for_each(|_| game.step())));
        println!("{kind:?}: {peaks:?}");
        // Peaks wander by 2% or so. The slack is about 16 bytes for each agent of the second half hour.
        let [early, late] = [&peaks[..3], &peaks[3..]].map(|half| *half.iter().max().unwrap());
        assert!(late < early + 57_600, "{kind:?} grows: {peaks:?}");
    }
}
