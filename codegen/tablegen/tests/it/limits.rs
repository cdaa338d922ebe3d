//! Input past a limit gets a located error that names the limit.

use opsmith_tablegen::{MessageFormat, Options};

use crate::Run;

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let messages = Run::of(text).messages(MessageFormat::Short);
    let is_right = messages.starts_with("test.td:") && messages.contains(message);
    assert!(is_right && messages.lines().count() == 1, "{messages}");
}

fn nested(depth: usize) -> [String; 5] {
    let around =
        |open: &str, inner: &str, close: &str| open.repeat(depth) + inner + &close.repeat(depth);
    [
        format!("def A {{ {} x = {}; }}", around("list<", "int", ">"), around("[", "1", "]")),
        format!("def op; def A {{ dag x = {}; }}", around("(op ", "1", ")")),
        format!("def A {{ int x = {}; }}", around("!add(1, ", "1", ")")),
        format!("class C {{ int x; }} {}", around("let x = 1 in ", "def A : C;", "")),
        around("if 0 then def B; else ", "def A;", ""),
    ]
}

#[test]
fn deep_nesting_works_on_a_small_stack() {
    let job = || {
        for text in nested(900) {
            let run = Run::of(&text);
            assert!(run.output().contains("A {"), "{}", run.output());
            run.records.unwrap().write_json(&run.sources, std::io::sink()).unwrap();
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(job).unwrap().join().unwrap();
}

#[test]
fn deeper_nesting() {
    for text in nested(100_000) {
        assert_refused(&text, "deeper than the limit of 1000");
    }
    let computed = "def op; def A { dag x = !foldl((op), !range(2000), inner, i, (op inner)); }";
    assert_refused(computed, "limit of 1000 levels");
    let classes: String = (0..1500).map(|i| format!("class C{} : C{i};", i + 1)).collect();
    assert_refused(&format!("class C0; {classes}"), "limit of 1000 levels of classes");
}

#[test]
fn endless_recursion() {
    let text = "class C<int n> { int x = C<!add(n, 1)>.x; } def A : C<0>;";
    assert_refused(text, "deeper than the limit of 20000");

    let builtin_files = &[("self.td", "include \"self.td\" include \"self.td\"")];
    let run = Run::with(
        "test.td",
        "include \"self.td\"",
        &Options { builtin_files, ..Options::default() },
    );
    assert!(run.output().contains("`self.td` includes itself"));
}

#[test]
fn doubling() {
    let double = |ty: &str, start: &str, step: &str| {
        format!("def op; def A {{ {ty} x = !foldl({start}, !range(40), a, i, {step}); }}")
    };
    assert_refused(&double("string", "\"ab\"", "a # a"), "limit of 16 MiB");
    assert_refused(&double("list<int>", "[1]", "a # a"), "limit of 1048576 elements");
    assert_refused(&double("dag", "(op)", "(op a, a)"), "limit of 1048576 elements");
}

#[test]
fn huge_sizes() {
    assert_refused("def A { bits<4000000000> x; }", "limit of 65536");
    assert_refused("foreach i = 0...4000000000 in def A#i;", "limit of 1048576 elements");
    assert_refused("def A { list<int> x = !range(4000000000); }", "limit of 1048576 elements");
    assert_refused(
        "def A { list<int> x = !listsplat(1, 4000000000); }",
        "limit of 1048576 elements",
    );
}
