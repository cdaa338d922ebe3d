//! Whatever Markdown a description has, it runs as no test and swallows nothing.

use std::fmt::Write;
use std::process::Command;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};

use crate::scratch::{Scratch, assert_has};

/// A dialect with an op for each description.
fn dialect(name: &str, descriptions: &[String]) -> Scratch {
    let mut text = "include \"prelude.ops\"\ndef D : Dialect { let name = \"d\"; }\n".to_owned();
    for (index, description) in descriptions.iter().enumerate() {
        let body = format!("let description = [{{Intro.\n\n{description}\n}}];");
        writeln!(text, "def A{index}Op : Op<D, \"a{index}\"> {{ {body} }}").unwrap();
    }
    let scratch = Scratch::new(name);
    scratch.write("d.ops", text);
    scratch.opsmith(&["gen", "d.ops", "-o", "d.rs"]).assert().success();
    scratch.opsmith(&["doc", "d.ops", "-o", "d.md"]).assert().success();
    scratch
}

#[test]
fn blocks_keep_their_place_and_their_text() {
    let description = "- ```\n  a\n  ```\n-     b\n    \n       c\n\n> ~~~rust\n> d\n\n- e\n    - f\n\n```mlir\ng";
    let scratch = dialect("blocks", &[description.to_owned()]);
    let expected = "- ```text\n  a\n  ```\n- ```text\n  b\n\n   c\n  ```\n\n\
        > ~~~text\n> d\n> ~~~\n\n- e\n    - f\n\n```mlir\ng\n```";
    let comment: String =
        expected.lines().map(|it| format!("    /// {it}").trim_end().to_owned() + "\n").collect();
    assert_has(&scratch.read("d.rs"), &comment);
    assert_has(&scratch.read("d.md"), "> ~~~rust\n> d\n> ~~~\n");
}

#[test]
fn random_markdown_makes_no_doctest_and_hides_no_op() {
    const MARGINS: [&str; 12] =
        ["", "", " ", "  ", "    ", "\t", "- ", "1. ", "> ", ">", "[^n]: ", "* [ ] "];
    const LINES: [&str; 14] = [
        "",
        "",
        "x",
        "```",
        "````",
        "~~~",
        "```rust",
        "```mlir",
        "``` text,no_run",
        "<!--",
        "<pre>",
        "| a |",
        "---",
        "\r\u{202e}",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut description = |_| {
        let mut text = String::new();
        for _ in 0..random.usize(1..7) {
            (0..random.usize(..4)).for_each(|_| text.push_str(random.choice(MARGINS).unwrap()));
            text.extend([random.choice(LINES).unwrap(), "\n"]);
        }
        text
    };
    let descriptions: Vec<_> = (0..1000).map(&mut description).collect();
    let scratch = dialect("random-markdown", &descriptions);

    // rustdoc needs the comments alone, each on an item.
    let (rust, mut comments) = (scratch.read("d.rs"), String::new());
    let lines: Vec<_> = rust.lines().map(str::trim_start).collect();
    for (index, run) in
        lines.split(|line| !line.starts_with("///")).filter(|it| !it.is_empty()).enumerate()
    {
        writeln!(comments, "{}\npub struct S{index};", run.join("\n")).unwrap();
    }
    scratch.write("comments.rs", comments + "/// ```\n/// ```\npub struct Control;");
    let arguments = ["--edition=2024", "--test", "comments.rs", "--test-args=--list"];
    let listed = Command::new("rustdoc").current_dir(&scratch.0).args(arguments).output().unwrap();
    let listed = String::from_utf8(listed.stdout).unwrap();
    let tests: Vec<_> = listed.lines().filter(|line| line.ends_with(": test")).collect();
    assert!(matches!(tests[..], [only] if only.contains("Control")), "{listed}");

    let page = scratch.read("d.md");
    let is_op = |event: &Event<'_>| {
        matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H3, .. }))
    };
    assert_eq!(
        Parser::new_ext(&page, Options::ENABLE_FOOTNOTES).filter(is_op).count(),
        descriptions.len()
    );
}
