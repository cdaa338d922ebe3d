//! Holds the code blocks of the README and the docs to the product.

use std::fs;

use snapbox::assert_data_eq;

use crate::scratch::{Scratch, checkout};

fn read(path: &str) -> String {
    fs::read_to_string(checkout().join(path)).unwrap().replace("\r\n", "\n")
}

/// The words after each opening fence, and the text of the block.
fn blocks(page: &str) -> Vec<(Vec<&str>, &str)> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    let blocks = fenced.map(|block| block.split_once('\n').unwrap());
    blocks.map(|(info, text)| (info.split_whitespace().collect(), text)).collect()
}

fn without_layout(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_readme_shows_code_that_other_tests_run() {
    for (info, text) in blocks(&read("README.md")) {
        let (files, parts): (&[&str], Vec<_>) = match info[..] {
            ["tablegen"] => (&["examples/poly/src/poly.ops"], vec![text]),
            ["rust"] => {
                (&["examples/poly/src/hooks.rs", "examples/poly/tests/building.rs"], vec![text])
            }
            ["mlir"] => (&["examples/poly/tests/ir/ops.mlir"], vec![text]),
            ["sh"] => (&[".ci/run"], text.lines().collect()),
            _ => panic!("nothing runs a block of {info:?}"),
        };
        for part in parts {
            let has = |file: &&str| without_layout(&read(file)).contains(&without_layout(part));
            assert!(files.iter().any(has), "none of {files:?} has:\n{part}");
        }
    }
}

#[test]
fn the_rules_on_the_page_of_patterns_are_sound() {
    let page = read("docs/patterns.md");
    let rules = blocks(&page).into_iter().filter(|(info, _)| info[..] == ["tablegen"]);
    let here = Scratch::new("patterns-page");
    here.write("rules.ops", rules.map(|(_, text)| format!("{text}\n")).collect::<String>());
    let generated = here.opsmith(&["gen", "rules.ops"]).assert().success().stderr_eq("");
    let generated = String::from_utf8_lossy(&generated.get_output().stdout);
    for set in ["patterns", "lowering", "canonicalizers"] {
        assert!(generated.contains(&format!("pub fn {set}()")));
    }
}

#[test]
fn following_the_tutorial_gives_the_example() {
    let mut here = Scratch::new("tutorial");
    for (info, text) in blocks(&read("docs/tutorial.md")) {
        match info[..] {
            [_, "write", file] => here.write(file, format!("{text}\n")),
            [_, "append", file] => here.write(file, format!("{}\n{text}\n", here.read(file))),
            ["diff", "patch", file] => {
                let side = |skipped| {
                    let lines = text.lines().filter(|line| !line.starts_with(skipped));
                    lines.map(|line| format!("{}\n", &line[1..])).collect::<String>()
                };
                here.edit(file, &side('+'), &side('-'));
            }
            ["console"] => {
                format!("\n{text}").split("\n$ ").skip(1).for_each(|step| run(&mut here, step))
            }
            _ => panic!("nothing runs a block of {info:?}"),
        }
    }
    let sources = ["poly.ops", "hooks.rs", "lower.rs", "convert.rs", "lib.rs"];
    let outputs = ["zero", "lower", "convert"].map(|name| format!("tests/ir/{name}.out"));
    for file in sources.map(|name| format!("src/{name}")).into_iter().chain(outputs) {
        assert_data_eq!(here.read(&file), read(&format!("examples/poly/{file}")));
    }
}

/// Runs a command line, which the output that it should give follows.
fn run(here: &mut Scratch, step: &str) {
    let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
    let checkout = checkout().to_str().unwrap();
    let words: Vec<_> =
        line.split(' ').map(|word| if word == "$OPSMITH" { checkout } else { word }).collect();
    let command = match words[..] {
        ["cd", folder] => return here.enter_crate(folder),
        ["rm", ref files @ ..] => {
            return files.iter().for_each(|f| fs::remove_file(here.0.join(f)).unwrap());
        }
        ["opsmith", ref rest @ ..] => here.opsmith(rest),
        ["cargo", ref rest @ ..] => here.cargo(rest),
        ["OPSMITH_UPDATE=1", "cargo", ref rest @ ..] => here.cargo(rest).env("OPSMITH_UPDATE", "1"),
        _ => panic!("cannot run `{line}`"),
    };
    let output = command.output().unwrap();
    let fails = expected.contains("error:");
    let (stdout, stderr) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.status.success(), !fails, "`{line}`:\n{stdout}{stderr}");
    let shown = if fails || expected.contains("remark:") { stderr } else { stdout };
    assert_data_eq!(shown.trim(), expected.trim());
}
