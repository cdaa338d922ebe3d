//! No field of a prelude is ignored in silence: setting it changes what comes out, or it is in the
//! list of those that change nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use opsmith_build::{Config, MessageFormat};
use opsmith_tablegen::{Diagnostics, Record, Records, Sources, evaluate};

use crate::scratch::{Scratch, checkout};

fn records(file: &Path, config: &Config) -> (Records, Sources) {
    let (mut sources, mut errors) = (Sources::default(), Diagnostics::default());
    let root = sources.read(file).unwrap();
    let records = evaluate(&mut sources, root, &config.tablegen_options(), &mut errors);
    (
        records.unwrap_or_else(|| panic!("{}", errors.render(&sources, MessageFormat::Short))),
        sources,
    )
}

/// `CLASS.FIELD` for each field that a class has and its parents lack.
fn own_fields(class: Record<'_>) -> Vec<String> {
    let is_inherited =
        |name| class.classes().flat_map(Record::declared_fields).any(|it| it.name == name);
    let own = class.declared_fields().filter(|field| !is_inherited(field.name));
    own.map(|field| format!("{}.{}", class.name(), field.name)).collect()
}

/// `CLASS.FIELD` for each field in a file of `CLASS: FIELDS` rows, and whether it draws a warning.
fn listed(path: &str) -> Vec<(String, bool)> {
    let text = fs::read_to_string(checkout().join(path)).unwrap();
    let mut fields = Vec::new();
    for row in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (class, names) = row.split(" => ").next().unwrap().split_once(": ").unwrap();
        let name = |field: &str| format!("{class}.{}", field.trim_start_matches('!'));
        fields.extend(names.split(' ').map(|field| (name(field), row.contains(" => "))));
    }
    fields
}

const UNREAD: &str = "codegen/ods/src/unread.txt";

#[test]
fn each_field_of_our_prelude_has_an_effect_or_is_listed() {
    let scratch = Scratch::new("fields");
    let (file, config) = (scratch.0.join("d.ops"), Config::new().dialect("d"));
    let outcome = |text: &str| {
        scratch.write("d.ops", format!("include \"prelude.ops\"\n{text}"));
        // A slip in the TableGen would be a change too.
        records(&file, &config);
        let rust = config.rust(&file);
        (
            rust.messages(MessageFormat::Short),
            rust.into_output(),
            config.markdown(&file).into_output(),
        )
    };
    let silent: Vec<_> = listed(UNREAD).into_iter().filter(|it| !it.1).map(|it| it.0).collect();

    let (mut tried, mut wrong) = (BTreeSet::new(), Vec::new());
    let cases = include_str!("fields.txt").split("\n\n").skip(1);
    for (host, settings) in cases.map(|case| case.split_once("\n- ").unwrap()) {
        let dialect =
            if host.contains("def D ") { "" } else { "def D : Dialect { let name = \"d\"; }\n" };
        let with = |setting: &str| outcome(&format!("{dialect}{}", host.replace('@', setting)));
        let plain = with("");
        assert_eq!(plain.0, "", "{host}");
        for (name, value) in settings.trim().split("\n- ").map(|it| it.split_once(" = ").unwrap()) {
            let has_effect =
                with(&format!("let {} = {value};", name.split_once('.').unwrap().1)) != plain;
            if has_effect == silent.iter().any(|it| it == name) {
                wrong.push(name);
            }
            tried.insert(name.to_owned());
        }
    }
    assert_eq!(wrong, [""; 0], "these have an effect and are listed, or neither");

    scratch.write("d.ops", "include \"prelude.ops\"");
    let declared: BTreeSet<_> = records(&file, &config).0.classes().flat_map(own_fields).collect();
    assert_eq!(
        declared.symmetric_difference(&tried).collect::<Vec<_>>(),
        [""; 0],
        "see fields.txt"
    );
}

#[test]
#[ignore = "needs MLIR's `include` folders in MLIR_INCLUDES, as a list of paths"]
fn each_field_of_mlirs_preludes_is_accounted_for() {
    let (scratch, mut declared) = (Scratch::new("mlir-fields"), BTreeSet::new());
    let root = scratch.0.join("a.td");
    for include in std::env::split_paths(&std::env::var_os("MLIR_INCLUDES").unwrap()) {
        let folder = include.join("mlir/IR");
        let files = opsmith_editor::definition_files(&folder).map(Result::unwrap);
        // Those describe an encoding, not ops, and cannot be included beside `OpBase.td`.
        for file in files.filter(|file| !file.to_str().unwrap().contains("Bytecode")) {
            scratch.write("a.td", format!("include \"mlir/IR/OpBase.td\"\ninclude {file:?}"));
            let (records, sources) = records(&root, &Config::new().include(&include));
            let is_own = |class: &Record<'_>| sources.path(class.span().file) == Some(&file);
            declared.extend(records.classes().filter(is_own).flat_map(own_fields));
        }
    }
    scratch.write("a.td", "include \"prelude.ops\"");
    let ours: BTreeSet<_> =
        records(&root, &Config::new()).0.classes().flat_map(own_fields).collect();
    let lists = [UNREAD, "codegen/cli/tests/it/fields_of_mlir.txt"].into_iter().flat_map(listed);
    let known: BTreeSet<_> = lists.map(|(field, _)| field).collect();
    assert_eq!(&declared - &known, BTreeSet::new(), "these are in no list");
    assert_eq!(&(&known - &declared) - &ours, BTreeSet::new(), "no prelude has these");
}
