//! Each `.td` file in `records/` and `errors/` is a case, and the `.out` file beside it is what
//! should come of it. `SNAPSHOTS=overwrite cargo test` writes those.

mod inspect;
mod limits;
mod spans;

use std::fs;
use std::path::{Path, PathBuf};

use opsmith_tablegen::{Diagnostics, MessageFormat, Options, Records, Sources, evaluate};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use snapbox::Data;

struct Run {
    sources: Sources,
    diagnostics: Diagnostics,
    records: Option<Records>,
}

impl Run {
    fn with(name: &str, text: &str, options: &Options) -> Run {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let root = sources.add(name, text);
        let records = evaluate(&mut sources, root, options, &mut diagnostics);
        Run { sources, diagnostics, records }
    }

    fn of(text: &str) -> Run {
        Run::with("test.td", text, &Options::default())
    }

    fn case(path: &Path, text: &str) -> Run {
        let include_dirs = vec![path.parent().unwrap().to_owned()];
        let name = path.file_name().unwrap().to_str().unwrap();
        Run::with(name, text, &Options { include_dirs, ..Options::default() })
    }

    fn messages(&self, format: MessageFormat) -> String {
        self.diagnostics.render(&self.sources, format)
    }

    /// The messages, and then the named defs.
    fn output(&self) -> String {
        let defs = self.records.iter().flat_map(Records::defs).filter(|def| !def.is_anonymous());
        self.messages(MessageFormat::Human { color: false })
            + &defs.map(|def| def.to_string()).collect::<String>()
    }
}

fn cases(folder: &str) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(Path::new("tests").join(folder)).unwrap().map(|e| e.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|e| e == "td")).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn check_cases(folder: &str, succeeds: bool) {
    for (path, text) in cases(folder) {
        let run = Run::case(&path, &text);
        assert_eq!(run.records.is_some(), succeeds, "{}: {}", path.display(), run.output());
        let expected = Data::read_from(&path.with_extension("out"), None).raw();
        snapbox::assert_data_eq!(run.output(), expected);

        let windows = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        let other = Run::case(&path, &windows);
        assert_eq!(other.messages(MessageFormat::Short), run.messages(MessageFormat::Short));
        assert!(!succeeds || other.output() == run.output(), "{}", path.display());
    }
}

#[test]
fn records() {
    check_cases("records", true);
}

#[test]
fn errors() {
    check_cases("errors", false);
}

#[test]
fn json() {
    let run = Run::of(
        "class C;\ndef op;\ndef D : C { bits<2> b = {1, ?}; dag d = (op \"\\\"\":$a); field int n; }",
    );
    let mut json = Vec::new();
    run.records.unwrap().write_json(&run.sources, &mut json).unwrap();
    snapbox::assert_data_eq!(json, snapbox::file!["../records/dump.json": Text].raw());
}

#[test]
fn message_formats() {
    let run = Run::of("def Alpha;\ndef\tB { string s = \"é\"; int n = Alpah; }");
    assert_eq!(
        run.messages(MessageFormat::Short),
        "test.td:2:33: error: cannot find `Alpah`; help: did you mean `Alpha`?\n"
    );
    let json = run.messages(MessageFormat::Json);
    let start = r#"{"level":"error","message":"cannot find `Alpah`","span":{"file":"test.td","line":2,"column":33,"end_line":2,"end_column":38,"byte_start":44,"byte_end":49,"#;
    assert!(json.starts_with(start) && json.lines().count() == 1, "{json}");
}

#[test]
fn includes_prefer_folders_to_builtin_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.td"), "def FromDisk;").unwrap();
    fs::write(folder.path().join("c.td"), "def Impostor;").unwrap();
    let options = Options {
        include_dirs: vec![folder.path().to_owned()],
        defines: vec!["WANTED".to_owned()],
        builtin_files: &[("a.td", "def A;"), ("b.td", "include \"c.td\""), ("c.td", "def C;")],
        ..Options::default()
    };
    let run =
        Run::with("test.td", "include \"a.td\"\n#ifdef WANTED\ninclude \"b.td\"\n#endif", &options);
    assert_eq!(run.output(), "FromDisk {\n}\nC {\n}\n");
    assert_eq!(run.sources.paths().collect::<Vec<_>>(), [folder.path().join("a.td")]);
}

#[test]
fn a_file_that_is_not_utf8_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("latin 1.td");
    fs::write(&path, b"def A;\n// caf\xe9\n").unwrap();
    let mut sources = Sources::default();
    let message = sources.read(&path).unwrap_err().render(&sources, MessageFormat::Short);
    assert!(message.contains("latin 1.td:2:7: error: this file is not valid UTF-8"), "{message}");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_gives_records_or_a_located_error(
        (path, text) in proptest::sample::select(cases("records")),
        edits in proptest::collection::vec(any::<[proptest::sample::Index; 2]>(), 1..4),
    ) {
        let mut tokens: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
        for [to, from] in edits {
            let (to, from) = (to.index(tokens.len()), from.index(tokens.len()));
            tokens[to] = tokens[from];
        }
        let run = Run::case(&path, &tokens.concat());
        prop_assert_eq!(run.records.is_none(), run.diagnostics.has_errors());
        prop_assert_eq!(run.output().contains("error: "), run.diagnostics.has_errors());
        prop_assert!(run.diagnostics.iter().all(|diagnostic| diagnostic.span().is_some()));
    }
}
