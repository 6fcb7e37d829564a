//! The exact state of a room and of its feed, for a client that joins.
//!
//! ```text
//! welcome = count:varint meshHash:32* roster roster save
//! ```
//!
//! The meshes that are listed are left out of the save, in which they have the first numbers.

use super::packet::{FeedTag, Kind, Packet, put_varint};
use super::roster::Roster;
use super::ticks::Rosters;
use crate::base::{Arrange, PhysicsError, Result};
use crate::kernel::Kernel;
use crate::persist::block::{BlockReader, BlockWriter, Document};
use crate::persist::bytes::{ByteReader, corrupt};
use crate::persist::save::{self, LoadMode};
use crate::scene::{Mesh, Scene};

fn hex(digest: &[u8; 32]) -> String {
    blake3::Hash::from_bytes(*digest).to_hex().as_str().into()
}

/// The distinct meshes of a scene, sorted by their hashes.
pub(super) fn meshes_of(mut scene: Scene) -> Vec<Mesh> {
    let mut meshes: Vec<_> = scene.meshes().into_iter().map(|mesh| mesh.clone()).collect();
    meshes.arrange_by(|a, b| a.digest().cmp(b.digest()));
    meshes.dedup_by(|a, b| a.digest() == b.digest());
    meshes
}

/// The hash, in hex, of each distinct mesh in a scene. A client that has the level sends these as it joins, so that
/// [its welcome](crate::RoomFeed::welcome_without) can leave those meshes out.
pub fn mesh_hashes(scene: &Scene) -> Vec<String> {
    meshes_of(scene.clone()).iter().map(|mesh| hex(mesh.digest())).collect()
}

pub(super) struct Welcome {
    pub feed: FeedTag,
    pub rosters: Rosters,
    pub kernel: Kernel,
}

impl Welcome {
    pub fn write(feed: FeedTag, rosters: &Rosters, kernel: &Kernel, known_hashes: &[String]) -> Result<Vec<u8>> {
        let mut omitted = if known_hashes.is_empty() { Vec::new() } else { meshes_of(kernel.scene()) };
        let mut known: Vec<_> = known_hashes.iter().collect();
        known.arrange();
        omitted.retain(|mesh| known.binary_search(&&hex(mesh.digest())).is_ok());
        let (mut body, mut blocks) = (Vec::new(), BlockWriter::default());
        put_varint(&mut body, omitted.len() as u64);
        for mesh in &omitted {
            blocks.omit(mesh);
            body.extend_from_slice(mesh.digest());
        }
        rosters.iter().for_each(|roster| roster.write(&mut body));
        body.append(&mut save::write(kernel, &mut blocks)?);
        Ok(Packet { feed, tick: kernel.tick(), body: &body }.write(Kind::Welcome))
    }

    /// `own` are the client's meshes, sorted by their hashes.
    pub fn read(bytes: &[u8], own: &[Mesh]) -> Result<Self> {
        let Packet { feed, tick, body } = Packet::read(bytes, Kind::Welcome)?;
        let (mut from, mut omitted) = (ByteReader(body), Vec::new());
        for _ in 0..from.count()? {
            let digest = from.array()?;
            let found = own.binary_search_by(|mesh| mesh.digest().cmp(&digest)).map_err(|_| {
                let detail = format!("the welcome leaves out the mesh {}, and the level lacks it", hex(&digest));
                PhysicsError::invalid("level", detail)
            })?;
            omitted.push(own[found].clone());
        }
        let rosters = [Roster::read(&mut from)?, Roster::read(&mut from)?];
        let kernel = save::read(from.0, LoadMode::Exact, &mut BlockReader::with(omitted))?;
        if kernel.tick() == tick {
            Ok(Self { feed, rosters, kernel })
        } else {
            Err(corrupt("the save is of another tick"))
        }
    }
}
