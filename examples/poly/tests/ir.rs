//! Runs each file in `tests/ir`.

#[test]
fn ir() {
    poly::TOOL.test("tests/ir");
}
