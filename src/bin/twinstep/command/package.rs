//! `twinstep import` and `twinstep view`. Their arguments are read here, and the npm package's JavaScript does the rest.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::files;
use super::report::{InFile, Outcome, Report, Result};
use crate::system;

#[derive(clap::Args)]
pub struct Import {
    /// A .glb or .gltf file
    file: PathBuf,
    /// Write the scene to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct View {
    /// A scene file, a save, a recording or a glTF file. One can also be dropped on the page
    file: Option<PathBuf>,
    /// The port on 127.0.0.1; any free one when absent
    #[arg(long)]
    port: Option<u16>,
    /// Print the page's address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn import(Import { file, scene }: &Import, report: Report) -> Result<Outcome> {
    files::check_outputs(file, &[scene])?;
    let (name, scene) = (file.to_string_lossy(), scene.as_deref().map(Path::to_string_lossy));
    let request = json!({"command": "import", "json": report.json, "file": name, "scene": scene});
    system::delegate(&request).in_file(file).map(|()| Outcome::Done)
}

pub fn view(View { file, port, no_open }: &View, report: Report) -> Result<Outcome> {
    let name = file.as_deref().map(Path::to_string_lossy);
    let request = json!({"command": "view", "json": report.json, "file": name, "port": port, "open": !no_open});
    system::delegate(&request).in_file(file.as_deref().unwrap_or("view".as_ref())).map(|()| Outcome::Done)
}
