//! Checks each file of `tests/definitions`, whose messages are in the `.stderr` file beside it.
//! `SNAPSHOTS=overwrite` writes those.

use std::fs;

use snapbox::Data;

#[test]
fn faulty_definitions() {
    let paths = fs::read_dir("tests/definitions").unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "ops").collect();
    assert!(!inputs.is_empty());
    for path in inputs {
        let expected = Data::read_from(&path.with_extension("stderr"), None).raw();
        let check = crate::opsmith().current_dir("tests/definitions").arg("check");
        check.arg(path.file_name().unwrap()).assert().code(1).stderr_eq(expected);
    }
}
