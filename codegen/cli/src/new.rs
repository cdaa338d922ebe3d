//! `opsmith new`

use std::path::{Path, PathBuf};
use std::{fs, io};

use heck::ToUpperCamelCase;
use opsmith_tablegen::{Diagnostic, Diagnostics};

use crate::session::{Result, print, unwritable};

macro_rules! templates {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../template/", $path, ".in")))),*] };
}

/// In these, `@crate@` is the crate's name, `@name@` the dialect's, and `@Name@` that in camel case.
const TEMPLATES: &[(&str, &str)] = templates! {
    "Cargo.toml" "build.rs" "src/dialect.ops" "src/hooks.rs" "src/lib.rs" "src/main.rs"
    "tests/ir.rs" "tests/ir/fold.mlir" "tests/ir/fold.out" "tests/ir/invalid.mlir"
};

/// Where a checkout has the crates that the new one uses. The manifest has `@FOLDER@` for each.
const CRATES: &[&str] =
    &["runtime/dialects", "runtime/ir", "runtime/opt", "runtime/transforms", "codegen/rust"];

/// Make a crate with a dialect, its hooks, a NAME-opt command and tests
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith new toy --path ../opsmith && cd toy && cargo test")]
pub struct New {
    /// The folder to make. Its name is that of the crate and of the dialect
    name: PathBuf,
    #[command(flatten)]
    origin: Origin,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Origin {
    /// Take opsmith's crates from this Git repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Take opsmith's crates from this checkout
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

impl New {
    pub fn run(&self) -> Result {
        let package = self.name.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let name = package.replace('-', "_");
        check_name(&name)
            .map_err(|why| fail(format!("`{package}` cannot name a dialect: {why}")))?;
        if self.name.exists() {
            return Err(fail(format!("{} already exists", self.name.display())));
        }
        let mut words = vec![("crate", package.to_owned()), ("Name", name.to_upper_camel_case())];
        words.push(("name", name.clone()));
        for &folder in CRATES {
            words.push((folder, self.origin.dependency(folder)?));
        }
        let files = TEMPLATES.iter().chain(&[(".gitignore", "/target\n")]).map(|(path, text)| {
            let fill = |text: String, (word, value): &(&str, String)| {
                text.replace(&format!("@{word}@"), value)
            };
            (
                path.replace("dialect.ops", &format!("{name}.ops")),
                words.iter().fold((*text).to_owned(), fill),
            )
        });
        write_all(&self.name, files).map_err(|error| {
            // The folder is new, so nothing but half a crate is lost.
            _ = fs::remove_dir_all(&self.name);
            unwritable(&self.name, &error)
        })?;
        let folder = self.name.display();
        print(|out| writeln!(out, "made {folder}: run `cargo test` there, and edit src/{name}.ops"))
    }
}

impl Origin {
    /// What the manifest says of where a crate is.
    fn dependency(&self, folder: &str) -> Result<String> {
        // A string of JSON is one of TOML too.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let Some(checkout) = &self.path else {
            return Ok(format!("git = {}", quoted(self.git.as_deref().unwrap_or_default())));
        };
        let path = checkout.join(folder).canonicalize().map_err(|error| {
            fail(format!("{} is no checkout of opsmith: {folder}: {error}", checkout.display()))
        })?;
        Ok(format!("path = {}", quoted(&path.to_string_lossy())))
    }
}

fn check_name(name: &str) -> std::result::Result<(), &'static str> {
    const TAKEN: &[&str] =
        &["alloc", "core", "proc_macro", "std", "test", "prelude", "gen", "ir", "build"];
    let shipped = format!("dialects/{name}.ops");
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_plain) {
        Err("use a lower-case letter, then such letters, digits, `-` and `_`")
    } else if opsmith_defs::FILES.iter().any(|(file, _)| *file == shipped) {
        Err("opsmith ships one of that name")
    } else if TAKEN.contains(&name)
        || name.starts_with("opsmith")
        || syn::parse_str::<syn::Ident>(name).is_err()
    {
        Err("Rust or opsmith has a use for that word")
    } else {
        Ok(())
    }
}

fn write_all(root: &Path, files: impl Iterator<Item = (String, String)>) -> io::Result<()> {
    for (path, text) in files {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, text)?;
    }
    Ok(())
}

fn fail(message: String) -> Diagnostics {
    Diagnostic::unlocated(message).into()
}
