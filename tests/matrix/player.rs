//! `player (SCENE SPLIT save|load FILE)...` prints the final hash of each scene file.
//!
//! With `save` it runs the whole script, and writes a save after SPLIT steps. With `load` it runs only the steps after
//! those, from such a save.

use std::error::Error;
use std::{env, fs, iter};

use twinstep::{Kernel, LoadMode, SceneFile, ScriptedTick};

fn take_steps(kernel: &mut Kernel, steps: &[&ScriptedTick]) -> twinstep::Result<()> {
    for step in steps {
        kernel.prepare(kernel.tick() + 1, &step.input)?;
        if step.abort {
            kernel.abort();
        } else {
            kernel.commit()?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let words = Vec::from_iter(env::args().skip(1));
    for [scene, split, verb, save] in words.as_chunks().0 {
        let file = SceneFile::parse(&fs::read(scene)?)?;
        let steps = Vec::from_iter(file.ticks.iter().flat_map(|tick| iter::repeat_n(tick, tick.repeat as usize)));
        let (before, after) = steps.split_at(split.parse()?);
        let mut kernel = if verb == "load" {
            Kernel::load(&fs::read(save)?, LoadMode::Exact)?
        } else {
            let mut kernel = Kernel::new(file.scene.clone())?;
            take_steps(&mut kernel, before)?;
            fs::write(save, kernel.save()?)?;
            kernel
        };
        take_steps(&mut kernel, after)?;
        println!("{}", kernel.state_hash());
    }
    Ok(())
}
