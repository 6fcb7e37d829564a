//! A room's feed. Each input is tried as it is, and then with a right checksum, as a forger would.

use std::sync::LazyLock;

use twinstep::{ErrorCode, PhysicsError, RoomFeed, RoomPredictor, SceneFile, TickInput};

use crate::SEED;

const CHECKSUM_BYTES: usize = 4;
/// A few bytes are a whole tick, so a longer input would only stall the search.
const MOST_BYTES: usize = 2048;

/// A welcome to the seed's room after its first tick, and the ticks after that.
static GAME: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let file = SceneFile::parse(SEED.as_bytes()).unwrap();
    let mut run = file.start().unwrap();
    let feed = RoomFeed::new(run.kernel_mut()).unwrap();
    run.advance().unwrap();
    let welcome = feed.welcome(run.kernel()).unwrap();
    while run.advance().unwrap().is_some() {}
    let mut busy = file.ticks[0].input.clone();
    busy.intents = [&busy.intents[..]; 4].concat();
    let kernel = run.kernel_mut();
    kernel.prepare(kernel.tick() + 3, &busy).and_then(|_| kernel.commit()).unwrap();
    [welcome, feed.take()]
});

fn sealed(bytes: &[u8]) -> Vec<u8> {
    [bytes, &blake3::hash(bytes).as_bytes()[..CHECKSUM_BYTES]].concat()
}

fn assert_is_no_fault(error: &PhysicsError) {
    assert!(!matches!(error.code(), ErrorCode::Internal | ErrorCode::BackendOutputInvalid), "{error}");
}

pub fn feed(input: &[u8]) {
    let input = &input[..input.len().min(MOST_BYTES)];
    let mut client = RoomPredictor::new(&GAME[0]).unwrap();
    client.predict(&TickInput::new()).unwrap();
    for bytes in [input.to_vec(), sealed(input)] {
        // The save inside a welcome has a checksum of its own, so this reaches all that comes before the save.
        if let Err(error) = RoomPredictor::new(&bytes) {
            assert_is_no_fault(&error);
        }
        let before = (client.confirmed_tick(), client.kernel().state_hash());
        if let Err(error) = client.confirm(&bytes) {
            assert_is_no_fault(&error);
            assert_eq!((client.confirmed_tick(), client.kernel().state_hash()), before, "{error}");
        }
    }
    client.predict(&TickInput::new()).err().iter().for_each(assert_is_no_fault);
}

/// A run of ticks, and the start of a welcome, without their checksums.
pub fn seeds() -> Vec<Vec<u8>> {
    let [welcome, taken] = &*GAME;
    let ticks = &taken[..taken.len() - CHECKSUM_BYTES];
    assert_eq!(&sealed(ticks), taken, "the target's checksum is out of date");
    assert!(ticks.len() <= MOST_BYTES && !RoomPredictor::new(welcome).unwrap().confirm(taken).unwrap().desynced);
    vec![ticks.into(), welcome[..100].into()]
}
