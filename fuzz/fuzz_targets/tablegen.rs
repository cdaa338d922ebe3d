//! Any text gets records or a located error.

#![no_main]

use opsmith_tablegen::{Diagnostics, MessageFormat, Options, Severity, Sources, evaluate};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let root = sources.add("fuzz.td", text);
    match evaluate(&mut sources, root, &Options::default(), &mut diagnostics) {
        Some(records) => records.write_json(&sources, std::io::sink()).unwrap(),
        None => assert!(diagnostics.has_errors()),
    }
    // The note that closes a run of too many errors has no place.
    assert!(diagnostics.iter().all(|it| it.span().is_some() || it.severity() == Severity::Note));
    diagnostics.render(&sources, MessageFormat::Human { color: false });
});
