//! Any text gets records or a located error.

#![no_main]

use opsmith_tablegen::{Diagnostics, MessageFormat, Options, Sources, evaluate};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let root = sources.add("fuzz.td", text);
    match evaluate(&mut sources, root, &Options::default(), &mut diagnostics) {
        Some(records) => records.write_json(&sources, std::io::sink()).unwrap(),
        None => assert!(diagnostics.has_errors()),
    }
    assert!(diagnostics.iter().all(|diagnostic| diagnostic.span().is_some()));
    diagnostics.render(&sources, MessageFormat::Human { color: false });
});
