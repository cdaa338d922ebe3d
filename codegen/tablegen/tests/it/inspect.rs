use opsmith_tablegen::{Diagnostics, Inspector, Options, Sources};

use crate::{Run, cases};

/// The inspector keeps state from one text to the next, which must never show.
#[test]
fn an_inspection_agrees_with_an_evaluation_whatever_came_before() {
    let mut inspector = Inspector::default();
    for (path, text) in cases("records").into_iter().chain(cases("errors")) {
        let folder = tempfile::tempdir().unwrap();
        let include_dirs = vec![folder.path().to_owned(), path.parent().unwrap().to_owned()];
        let options = Options { include_dirs, ..Options::default() };
        for (included, root) in [
            (text.as_str(), "include \"a.td\" def Last;"),
            (text.as_str(), "include \"a.td\" class New; def : New; def Last : New;"),
            (text.as_str(), "include \"a.td\" ; def Last : Missing;"),
            ("#ifdef A\ndef A;\n#endif", "include \"a.td\""),
            ("#ifdef A\ndef A;\n#endif", "#define A\ninclude \"a.td\""),
            ("#ifdef A\ndef B;\n#endif", "#define A\ninclude \"a.td\""),
        ] {
            std::fs::write(folder.path().join("a.td"), included).unwrap();
            let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
            let file = sources.add("root.td", root);
            let found = inspector.inspect(&mut sources, file, &options, &mut diagnostics).records;
            let records = (!diagnostics.has_errors()).then_some(found);
            let (inspected, evaluated) =
                (Run { sources, diagnostics, records }, Run::with("root.td", root, &options));
            assert_eq!(inspected.output(), evaluated.output(), "{}", path.display());
        }
    }
}
