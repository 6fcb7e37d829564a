//! A scene as JSON, with the ticks to run on it.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{outline, syntax, text};
use crate::base::limits::{MAX_FILE_BYTES, MAX_SCRIPTED_TICKS};
use crate::base::{Id, PhysicsError, Result, check};
use crate::kernel::{CharacterIntent, Command, Control, Kernel, TickInput, TickOutput};
use crate::scene::{Config, ConfigPatch, Entity, EntityPatch, SCENE_VERSION, Scene, check_version};
use crate::wire::from_json;

/// A room, and a script of ticks to run on it.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub struct SceneFile {
    /// The room before the first tick.
    #[cfg_attr(test, schemars(flatten))]
    pub scene: Scene,
    /// What the file is for, in the author's words.
    pub description: Option<String>,
    /// The ticks to run, in order.
    #[cfg_attr(test, schemars(with = "Option<Vec<ScriptedTick>>"))]
    pub ticks: Vec<ScriptedTick>,
    #[cfg_attr(test, schemars(skip))]
    source: Arc<str>,
}

/// A tick's input in a scene file.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct ScriptedTick {
    /// What the tick is given.
    #[cfg_attr(test, schemars(flatten))]
    pub input: TickInput,
    /// How many ticks in a row take this input.
    #[cfg_attr(test, schemars(extend("default" = 1)))]
    pub repeat: u32,
    /// Prepares the tick and then aborts it.
    #[cfg_attr(test, schemars(extend("default" = false)))]
    pub abort: bool,
}

// Serde's `flatten` would lose the paths and the suggestions of errors, so these two list the fields again. Each is
// turned into its type by a whole struct literal, which stops compiling when that type gains a field.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a scene")]
struct FileFields {
    version: Option<u32>,
    config: Option<Config>,
    tick: Option<u64>,
    epoch_index: Option<u64>,
    layers: Option<Vec<String>>,
    entities: Option<Vec<Entity>>,
    touching: Option<Vec<(Id, Id)>>,
    sensing: Option<Vec<(Id, Id)>>,
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    description: Option<String>,
    ticks: Option<Vec<TickFields>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tick's input")]
struct TickFields {
    set: Option<Vec<EntityPatch>>,
    remove: Option<Vec<Id>>,
    commands: Option<Vec<Command>>,
    intents: Option<Vec<CharacterIntent>>,
    controls: Option<Vec<Control>>,
    config: Option<ConfigPatch>,
    repeat: Option<u32>,
    abort: Option<bool>,
}

impl From<TickFields> for ScriptedTick {
    fn from(fields: TickFields) -> Self {
        let input = TickInput {
            set: fields.set.unwrap_or_default(),
            remove: fields.remove.unwrap_or_default(),
            commands: fields.commands.unwrap_or_default(),
            intents: fields.intents.unwrap_or_default(),
            controls: fields.controls.unwrap_or_default(),
            config: fields.config,
        };
        Self { input, repeat: fields.repeat.unwrap_or(1), abort: fields.abort.unwrap_or(false) }
    }
}

impl SceneFile {
    /// Reads a scene file in UTF-8 or UTF-16, with or without a byte order mark, and with any line ends.
    ///
    /// ```
    /// let text = r#"{"entities": [{"id": "stone", "rigidBody": {}}], "ticks": [{"repeat": 20}]}"#;
    /// let mut run = twinstep::SceneFile::parse(text.as_bytes())?.start()?;
    /// while run.advance()?.is_some() {}
    /// assert_eq!(run.kernel().tick(), 20);
    /// # Ok::<(), twinstep::PhysicsError>(())
    /// ```
    ///
    /// # Errors
    /// Each has the path and the cause, and ends with the line and column. So do those of [`start`](Self::start) and
    /// [`SceneRun::advance`], which check the values.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let source: Arc<str> = text::decode(bytes)?.into();
        syntax::check_limits(&source)?;
        Self::read(&source).map_err(|error| {
            // Only an error without a path can be one of syntax: with a path, the text did parse.
            let fault = error.path().is_empty().then(|| syntax::fault(&source)).flatten();
            fault.unwrap_or_else(|| located(&error, &source))
        })
    }

    fn read(source: &Arc<str>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let fields: FileFields = from_json(source).or_else(|error| {
            // If the file is of a later format, say that instead: it is the likely cause of any other error.
            from_json(source).map_or(Ok(()), |Versioned { version }| check_version(version)).and(Err(error))
        })?;
        let scene = Scene {
            version: fields.version.unwrap_or(SCENE_VERSION),
            config: fields.config.unwrap_or_default(),
            tick: fields.tick.unwrap_or(0),
            epoch_index: fields.epoch_index.unwrap_or(0),
            layers: fields.layers.unwrap_or_default(),
            entities: fields.entities.unwrap_or_default(),
            touching: fields.touching.unwrap_or_default(),
            sensing: fields.sensing.unwrap_or_default(),
        };
        check_version(scene.version)?;
        let ticks: Vec<ScriptedTick> = fields.ticks.unwrap_or_default().into_iter().map(Into::into).collect();
        let mut total = 0_usize;
        for (i, tick) in ticks.iter().enumerate() {
            total = total.saturating_add(tick.repeat as usize);
            check::count(total, MAX_SCRIPTED_TICKS, "ticks in one file", "repeat")
                .map_err(|e| e.within_item("ticks", i))?;
        }
        Ok(Self { scene, description: fields.description, ticks, source: source.clone() })
    }

    /// Builds the room, ready to run the file's ticks.
    pub fn start(&self) -> Result<SceneRun> {
        let kernel = Kernel::new(self.scene.clone()).map_err(|error| located(&error, &self.source))?;
        Ok(SceneRun { kernel, ticks: self.ticks.clone(), source: self.source.clone(), entry: 0, repeats: 0 })
    }

    /// Runs the whole file, and gives its recording for a [`Replay`](super::Replay).
    pub fn to_recording(&self) -> Result<Vec<u8>> {
        let (mut run, mut recording) = (self.start()?, Vec::new());
        run.kernel.start_recording()?;
        loop {
            let ended = run.attempt()?.is_none();
            recording.append(&mut run.kernel.take_recording());
            check::count(recording.len(), MAX_FILE_BYTES, "bytes of recording", "ticks")?;
            if ended {
                return Ok(recording);
            }
        }
    }
}

/// A [`SceneFile`] being run, tick by tick.
pub struct SceneRun {
    kernel: Kernel,
    ticks: Vec<ScriptedTick>,
    source: Arc<str>,
    /// The entry of `ticks` that is being run, and how often it has been.
    entry: usize,
    repeats: u32,
}

impl SceneRun {
    /// Runs the next committed tick, after any aborted ones before it. `None` is the end.
    pub fn advance(&mut self) -> Result<Option<TickOutput>> {
        while let Some(output) = self.attempt()? {
            if !self.ticks[self.entry].abort {
                return Ok(Some(output));
            }
        }
        Ok(None)
    }

    /// Prepares the next tick, and commits or aborts it.
    fn attempt(&mut self) -> Result<Option<TickOutput>> {
        while self.ticks.get(self.entry).is_some_and(|tick| self.repeats >= tick.repeat) {
            (self.entry, self.repeats) = (self.entry + 1, 0);
        }
        let Some(ScriptedTick { input, abort, .. }) = self.ticks.get(self.entry) else { return Ok(None) };
        let output = self.kernel.prepare(self.kernel.tick() + 1, input);
        let output = output.map_err(|error| located(&error.within_item("ticks", self.entry), &self.source))?;
        self.repeats += 1;
        if *abort {
            self.kernel.abort();
        } else {
            self.kernel.commit()?;
        }
        Ok(Some(output))
    }

    /// The room, as of the last tick that was run.
    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    /// The room, for recording it or for ticks of your own in between.
    pub fn kernel_mut(&mut self) -> &mut Kernel {
        &mut self.kernel
    }
}

impl std::fmt::Debug for SceneRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "SceneRun(tick {})", self.kernel.tick())
    }
}

fn located(error: &PhysicsError, source: &str) -> PhysicsError {
    text::placed(error, source, outline::offset_of(source, error.path()))
}
