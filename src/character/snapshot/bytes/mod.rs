//! The stored form of a collision snapshot. All numbers are little-endian, and a list is a `u32` count and its items.
//! What is in braces came with version 2, and what is in angle brackets with version 3.
//!
//! ```text
//! file      = "TWSTSNAP" version:u32 <maxTriangles:u32 triangles:u32> entry* blake3(all before):32
//! entry     = id:u64 {named:u8 name:[u8]?} solid moved:u8 solid-before-it-moved?        ids ascend
//! solid     = position:3f64 rotation:4f64 layers:[[u8]] collidesWith:[[u8]] geometry
//!             {surfaceVelocity:3f64 traction:f64 moves:u8 trueShape}
//! geometry  = 0:u8 halfExtents:3f64
//!           | 1:u8 cellSize:3f64 [x:i32 y:i32 z:i32 mask:u32] {mirrored:3u8 turned:u8}   bit i is the cell (x, y, z + i)
//!           | 2:u8 points:[3f64] triangles:[3u32]
//!           | {3:u8 scale:3f64 rows:u32 columns:u32 spacing:f64 heights:[f64] holes:[u32]}
//!           | {4:u8 [part:u32 solid]}                                                    no part is a compound
//!           | <5:u8 points:[3f64] triangles:[3u32] scale:3f64 [position:3f64 rotation:4f64 scale:3f64]>   a free set
//! trueShape = 0:u8                                                                       as it is swept
//!           | 1:u8 halfExtents:3f64 | 2:u8 radius:f64                                    a box, a ball
//!           | 3:u8 radius:f64 halfHeight:f64 | 4:u8 radius:f64 halfHeight:f64            a disc, a capsule
//!           | 5:u8 | 6:u8 | 7:u8 trianglesOfEachInstance:u32 isMesh:u8                   a hull, a mesh, a free set
//! ```

mod read;
mod write;

const MAGIC: [u8; 8] = *b"TWSTSNAP";
const FORMAT_VERSION: u32 = 3;
