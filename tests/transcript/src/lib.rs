//! Runs a file of command lines, and of what each must do.
//!
//! | line | meaning |
//! |---|---|
//! | `$ NAME WORD... [< FILE]` | Runs the command. `$CHECKOUT` is the root of this repository. |
//! | `status N` | It ends with this status, and not with 0. |
//! | `PLACE has TEXT`, `PLACE lacks TEXT` | The place is `stdout`, `stderr` or a file. |
//! | `PLACE json POINTER [VALUE]` | The place holds JSON with this field. |
//!
//! Unlike a snapshot, a transcript states only what is promised of an output.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use walkdir::WalkDir;

/// Runs the commands in order, in a copy of the transcript's folder, with `program` as each.
///
/// # Panics
///
/// At the first command that does not do as stated.
pub fn run(program: &str, transcript: &Path) {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(transcript.parent().unwrap(), folder.path());
    let text = format!("\n{}", fs::read_to_string(transcript).unwrap());
    let steps: Vec<_> = text.split("\n$ ").skip(1).collect();
    assert!(!steps.is_empty(), "{} holds no command", transcript.display());

    for step in steps {
        let mut lines = step.lines().filter(|line| !line.is_empty()).peekable();
        let command = lines.next().unwrap();
        let output = execute(program, command, folder.path());
        let status = lines.next_if(|line| line.starts_with("status ")).unwrap_or("status 0");
        let found = format!("status {}", output.status.code().unwrap_or(-1));
        assert_eq!(found, status, "$ {command}\n{}", String::from_utf8_lossy(&output.stderr));

        for line in lines {
            let (place, claim) = line.split_once(' ').unwrap();
            let bytes = match place {
                "stdout" => output.stdout.clone(),
                "stderr" => output.stderr.clone(),
                file => fs::read(folder.path().join(file))
                    .unwrap_or_else(|error| panic!("$ {command}\n{file}: {error}")),
            };
            let text = String::from_utf8(bytes).unwrap();
            assert!(holds(claim, &text), "$ {command}\nnot so: {line}\n{text}");
        }
    }
}

fn execute(program: &str, line: &str, folder: &Path) -> Output {
    let checkout = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let mut command = Command::new(program);
    let mut words = line.split_whitespace().skip(1);
    while let Some(word) = words.next() {
        match word {
            "<" => command.stdin(File::open(folder.join(words.next().unwrap())).unwrap()),
            _ => command.arg(word.replace("$CHECKOUT", checkout)),
        };
    }
    command.current_dir(folder).env("NO_COLOR", "1").output().unwrap()
}

fn holds(claim: &str, text: &str) -> bool {
    match claim.split_once(' ') {
        Some(("has", part)) => text.contains(part),
        Some(("lacks", part)) => !text.contains(part),
        Some(("json", field)) => {
            let json: Value = serde_json::from_str(text).unwrap();
            match field.split_once(' ') {
                Some((pointer, value)) => json.pointer(pointer) == Some(&value.parse().unwrap()),
                None => json.pointer(field).is_some(),
            }
        }
        _ => panic!("`{claim}` starts with none of `has`, `lacks` and `json`"),
    }
}

fn copy_folder(from: &Path, to: &Path) {
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry.unwrap();
        let copy = to.join(entry.path().strip_prefix(from).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir(copy).unwrap();
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}
