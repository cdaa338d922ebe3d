//! How each file is to be read: the editor's settings, and CMake's list of TableGen files.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use opsmith_build::Config;
use serde::Deserialize;
use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

use super::coordinates::canonical;
use crate::files::crate_folder;

pub(crate) const COMPILATION_DATABASE: &str = "tablegen_compile_commands.yml";

/// As `docs/editor.md` lists them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Settings {
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
    predicates: Vec<PathBuf>,
    compilation_database: Option<PathBuf>,
    /// By file.
    dialects: BTreeMap<PathBuf, String>,
    /// By dialect.
    pub hooks: BTreeMap<String, PathBuf>,
}

impl Settings {
    /// Reads settings whose paths start from `base`. Editors send empty ones for "no news".
    pub fn from_json(mut json: Value, base: &Path) -> serde_json::Result<Option<Settings>> {
        if let Some(section) = json.get_mut("opsmith") {
            json = section.take();
        } else if json.as_object().is_none_or(|members| members.is_empty()) {
            return Ok(None);
        }
        let mut settings: Settings = serde_json::from_value(json)?;
        let lists = settings.include_dirs.iter_mut().chain(&mut settings.predicates);
        for path in
            lists.chain(&mut settings.compilation_database).chain(settings.hooks.values_mut())
        {
            *path = base.join(&*path);
        }
        let dialects = settings.dialects.into_iter();
        settings.dialects =
            dialects.map(|(file, name)| (canonical(&base.join(file)), name)).collect();
        Ok(Some(settings))
    }

    /// Adds to `config` what is said of `file`.
    pub fn config_for(&self, file: &Path, config: Config, complaints: &mut Vec<String>) -> Config {
        let mut include_dirs = self.include_dirs.clone();
        if let Some(database) = self.compilation_database.clone().or_else(|| database_above(file)) {
            match listed_folders(&database, file) {
                Ok(folders) => include_dirs.extend(folders),
                Err(error) => {
                    complaints.push(format!("cannot read {}: {error}", database.display()))
                }
            }
        }
        // A build script runs in its crate's folder, so includes may start from there.
        include_dirs.extend(crate_folder(file).map(Path::to_owned));

        let config = include_dirs.into_iter().fold(config, Config::include);
        let config = self.defines.iter().fold(config, Config::define);
        let config = self.predicates.iter().fold(config, Config::predicates);
        self.dialects.get(file).into_iter().fold(config, Config::dialect)
    }
}

fn database_above(file: &Path) -> Option<PathBuf> {
    let folders =
        file.ancestors().skip(1).flat_map(|folder| [folder.to_owned(), folder.join("build")]);
    folders.map(|folder| folder.join(COMPILATION_DATABASE)).find(|path| path.is_file())
}

/// The include folders of `file`. One that is only included has those of its nearest neighbour.
fn listed_folders(database: &Path, file: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let entries = YamlLoader::load_from_str(&fs::read_to_string(database)?)?;
    let base = database.parent().unwrap_or(database);
    let nearness = |entry: &&Yaml| {
        let listed = canonical(&base.join(entry["filepath"].as_str().unwrap_or_default()));
        listed.components().zip(file.components()).take_while(|(a, b)| a == b).count()
    };
    let folders = entries.iter().max_by_key(nearness).and_then(|entry| entry["includes"].as_str());
    let folders = folders.unwrap_or_default().split(';').filter(|folder| !folder.is_empty());
    Ok(folders.map(|folder| base.join(folder)).collect())
}
