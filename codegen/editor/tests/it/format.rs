//! Each `.td` file in `format/` is a case, and the `.out` file beside it is how it should be laid
//! out. `SNAPSHOTS=overwrite cargo test` writes those.

use std::fs;
use std::path::{Path, PathBuf};

use opsmith_editor::{definition_files, format};
use opsmith_tablegen::syntax::File;
use opsmith_tablegen::{Diagnostics, MessageFormat, Sources};
use snapbox::{Data, assert_data_eq};

fn formatted(text: &str) -> Result<String, String> {
    let mut sources = Sources::default();
    let file = sources.add("test.td", text);
    format(&sources, file).map_err(|errors| errors.render(&sources, MessageFormat::Short))
}

fn cases() -> Vec<(PathBuf, String)> {
    let paths = definition_files(Path::new("tests/format")).map(Result::unwrap);
    let cases: Vec<_> =
        paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect();
    assert!(!cases.is_empty());
    cases
}

/// The tokens, comments and directives, in order.
fn pieces(text: &str) -> Vec<String> {
    let mut sources = Sources::default();
    let id = sources.add("test.td", text);
    let file = File::as_written(&sources, id, &mut Diagnostics::default());
    let mut spans: Vec<_> = file.tokens().chain(file.trivia().iter().map(|it| it.span)).collect();
    spans.sort();
    let piece = |span| match sources.snippet(span) {
        directive if directive.starts_with('#') => {
            directive.split_whitespace().collect::<Vec<_>>().join(" ")
        }
        other => other.to_owned(),
    };
    spans.into_iter().map(piece).collect()
}

#[test]
fn files_are_laid_out_as_expected() {
    for (path, text) in cases() {
        let expected = Data::read_from(&path.with_extension("out"), None).raw();
        assert_data_eq!(formatted(&text).unwrap(), expected);
    }
}

#[test]
fn a_windows_file_stays_one() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for (_, text) in cases() {
        assert_eq!(formatted(&windows(&text)).unwrap(), windows(&formatted(&text).unwrap()));
    }
}

#[test]
fn comments_and_white_space_anywhere_lose_nothing_and_settle_at_once() {
    const GAPS: [&str; 11] = [
        "\n",
        "\n\n\n",
        "\t",
        " // a\n",
        "\n// b\n\n",
        " /* c */ ",
        " /*d*/",
        " /* e\n f */ ",
        " /* g */ // h\n",
        "\n#define I // j\n",
        "\n/* k */\n",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (_, text) in cases() {
        let original = pieces(&text);
        for round in 0..300 {
            let mut text = String::new();
            for piece in &original {
                let owns_line = piece.starts_with('#') && piece.len() > 1;
                text.extend([if owns_line { "\n" } else { "" }, piece]);
                text.push_str(if owns_line || piece.starts_with("//") { "\n" } else { " " });
                if random.usize(..2 + round % 40) == 0 {
                    text.push_str(random.choice(GAPS).unwrap());
                }
            }
            let once = formatted(&text).unwrap();
            assert_eq!(pieces(&once), pieces(&text));
            assert_data_eq!(formatted(&once).unwrap(), Data::text(once).raw());
        }
    }
}

#[test]
fn a_syntax_error_is_reported_even_where_a_condition_hides_it() {
    let errors = formatted("#ifdef NEVER\ndef A\n#endif\n").unwrap_err();
    assert!(errors.starts_with("test.td:2:6: error: expected `;` or `{`"), "{errors}");
}

#[test]
fn the_deepest_and_the_emptiest_files_are_taken() {
    let deep = format!("defvar x = {}1{};", "[".repeat(999), "]".repeat(999));
    assert_eq!(pieces(&formatted(&deep).unwrap()), pieces(&deep));
    assert_eq!(formatted(" \n\n").unwrap(), "");
    assert_eq!(formatted("  // only this").unwrap(), "// only this\n");
}
