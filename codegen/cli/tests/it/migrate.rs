//! Each folder of `tests/migrate` is a case: `opsmith migrate --write`, with its `arguments`, turns
//! `before` into `after` and prints its `messages`. `SNAPSHOTS=overwrite` writes those two.

use std::fs;
use std::path::{Path, PathBuf};

use opsmith_migrate::Rule;
use snapbox::{Data, assert_data_eq};

use crate::scratch::{Scratch, assert_has, checkout, errors_of};

fn case(name: &str) -> PathBuf {
    checkout().join("tests/migrate").join(name)
}

/// The path under `folder` and the text of each file there.
fn files(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| {
        let name = path.strip_prefix(folder).unwrap().to_str().unwrap();
        (name.to_owned(), fs::read_to_string(path).unwrap())
    };
    opsmith_files::files_under(folder).map(|entry| read(entry.unwrap().path())).collect()
}

fn copy_of(name: &str, scratch_name: &str, restyle: fn(&str) -> String) -> Scratch {
    let scratch = Scratch::new(scratch_name);
    for (path, text) in files(&case(name).join("before")) {
        scratch.write(&path, restyle(&text));
    }
    scratch
}

/// Migrates a copy of a case, and returns the messages.
fn migrate(scratch: &Scratch, name: &str) -> String {
    let arguments = fs::read_to_string(case(name).join("arguments")).unwrap();
    let command = scratch.opsmith(&["migrate", "--write", "--message-format", "short"]);
    let output = command.args(arguments.split_whitespace()).assert().success().stdout_eq("");
    String::from_utf8(output.get_output().stderr.clone()).unwrap()
}

#[test]
fn cases() {
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for entry in fs::read_dir(case("")).unwrap() {
        let name = &entry.unwrap().file_name().into_string().unwrap();
        let expected = |path: &str| Data::read_from(&case(name).join(path), None).raw();
        let scratch = copy_of(name, "migrate", str::to_owned);
        assert_data_eq!(migrate(&scratch, name), expected("messages"));
        let after = files(&scratch.0);
        for (path, text) in &after {
            assert_data_eq!(text, expected(&format!("after/{path}")));
        }

        assert_has(&migrate(&scratch, name), "sites migrated: 0;");
        assert_eq!(files(&scratch.0), after, "a second run changed {name}");

        let scratch = copy_of(name, "migrate", as_on_windows);
        migrate(&scratch, name);
        for (path, text) in &after {
            assert_eq!(scratch.read(path), as_on_windows(text), "{name}/{path}");
        }
    }
}

#[test]
fn only_write_writes() {
    let scratch = copy_of("cpp", "migrate-modes", str::to_owned);
    let before = files(&scratch.0);
    let diff = scratch.opsmith(&["migrate", "."]).assert().success();
    assert_has(
        str::from_utf8(&diff.get_output().stdout).unwrap(),
        "\n+LogicalResult LoadOp::verify() {\n",
    );
    assert_has(&errors_of(scratch.opsmith(&["migrate", "--check", "."])), "sites to migrate: ");

    let path = scratch.0.join("Part.td");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    // The system lets root write to it all the same.
    if fs::File::options().write(true).open(&path).is_err() {
        let errors = errors_of(scratch.opsmith(&["migrate", "--write", "."]));
        assert_has(&errors, "cannot write `./Part.td`");
    }
    // Nobody can stage a file's new text where a folder is in the way.
    let obstacle = scratch.0.join(".Part.td.opsmith-draft");
    fs::create_dir(&obstacle).unwrap();
    assert_has(&errors_of(scratch.opsmith(&["migrate", "--write", "."])), "no file was changed");
    fs::remove_dir(obstacle).unwrap();
    assert_eq!(files(&scratch.0), before);

    fs::set_permissions(&path, writable).unwrap();
    migrate(&scratch, "cpp");
    scratch.opsmith(&["migrate", "--check", "."]).assert().success();
}

#[test]
fn each_comment_is_there_once_afterwards() {
    let scratch = copy_of("comments", "migrate-comments", str::to_owned);
    assert_has(&migrate(&scratch, "comments"), "left alone: 0");
    let text: String = files(&scratch.0).into_iter().map(|(_, text)| text).collect();
    let words: Vec<_> = text.split([' ', '\n', ':']).collect();
    let numbered =
        words.windows(2).filter(|pair| ["//", "/*"].iter().any(|it| pair[0].ends_with(it)));
    let mut numbers: Vec<u32> = numbered.filter_map(|pair| pair[1].parse().ok()).collect();
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(1..=27));
}

#[test]
fn definitions_catch_up_with_code_that_has_moved() {
    for name in ["cpp", "rust", "syntax"] {
        let scratch = copy_of(name, "migrate-half", str::to_owned);
        let after = files(&case(name).join("after"));
        for (path, text) in &after {
            if path.ends_with(".cpp") || path.ends_with(".rs") {
                scratch.write(path, text);
            }
        }
        let messages = migrate(&scratch, name);
        for (path, text) in &after {
            assert_eq!(&scratch.read(path), text, "{name}/{path}\n{messages}");
        }
    }
}

#[test]
fn a_file_that_changed_after_it_was_read_stops_every_write() {
    let scratch = copy_of("cpp", "migrate-stale", str::to_owned);
    let (options, mut sources, mut diagnostics) = Default::default();
    let paths = [scratch.0.clone()];
    let migration =
        opsmith_migrate::plan(&paths, &[Rule::DEFAULT], &options, &mut sources, &mut diagnostics);
    scratch.write("Part.td", "// Saved a moment later.");
    let before = files(&scratch.0);
    let errors = migration.unwrap().write().unwrap_err();
    assert_has(errors.iter().next().unwrap().message(), "Part.td`: it changed after it was read");
    assert_eq!(files(&scratch.0), before);
}

#[test]
fn a_crate_gives_the_same_diagnostics_before_and_after() {
    let scratch = Scratch::new_crate("aged");
    for (path, text) in files(&case("rust").join("before")) {
        scratch.write(&path, text);
    }
    let ops = [
        "direct 1",
        "deep 1",
        "free 1",
        "trivial 1",
        "own 3",
        "shadow 0",
        "inline 11",
        "first 1",
        "second 1",
    ];
    scratch.write("invalid.mlir", ops.map(|op| format!("aged.{op}\n")).join("// -----\n"));
    let diagnostics = || {
        let errors = errors_of(scratch.cargo(&[
            "run",
            "--quiet",
            "--",
            "--split-input-file",
            "invalid.mlir",
        ]));
        let reported: Vec<_> = errors
            .lines()
            .filter(|line| line.starts_with("invalid.mlir") && line.contains(" error: "))
            .map(str::to_owned)
            .collect();
        assert_eq!(reported.len(), 7, "{errors}");
        reported
    };
    let before = diagnostics();
    migrate(&scratch, "rust");
    scratch.opsmith(&["check", "--deny-deprecated", "src/aged.ops"]).assert().success();
    assert_eq!(diagnostics(), before);
}
