//! Folders and crates that a test makes.

use std::fs;
use std::path::{Path, PathBuf};

use snapbox::cmd::Command;

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// An empty folder under `target`.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    /// The crate that `opsmith new` makes.
    pub fn new_crate(name: &str) -> Self {
        let mut scratch = Self::new(name);
        scratch.opsmith(&["new", name, "--path"]).arg(checkout()).assert().success();
        scratch.enter_crate(name);
        scratch
    }

    /// Moves into a crate, and pins it to the versions that this checkout has fetched.
    pub fn enter_crate(&mut self, name: &str) {
        self.0.push(name);
        fs::copy(checkout().join("Cargo.lock"), self.0.join("Cargo.lock")).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.join(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        let path = self.0.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} has no `{old}`:\n{text}");
        self.write(file, text.replacen(old, new, 1));
    }

    pub fn opsmith(&self, arguments: &[&str]) -> Command {
        crate::opsmith().current_dir(&self.0).args(arguments)
    }

    /// All scratch crates share one build folder, so opsmith's own crates are compiled once.
    pub fn cargo(&self, arguments: &[&str]) -> Command {
        Command::new(env!("CARGO"))
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("target"))
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_TERM_COLOR", "never")
            .env_remove("OPSMITH_UPDATE")
            .arg("--offline")
            .args(arguments)
    }
}

/// What a command that must fail wrote to standard error.
#[track_caller]
pub fn errors_of(command: Command) -> String {
    String::from_utf8(command.assert().failure().get_output().stderr.clone()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
