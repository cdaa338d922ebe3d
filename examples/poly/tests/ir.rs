//! Runs each file in `tests/ir`.

#[test]
fn ir() {
    poly::TOOL.test("tests/ir");
}

/// Makes instances of each op, type and attribute, runs their hooks, and reads their text back.
#[test]
fn dialect() {
    poly::TOOL.test_dialect("poly");
}
