//! Which rewrite rules and which dialect a file generates.

use crate::scratch::{Scratch, assert_has, errors_of};

/// Just enough of a prelude that is not opsmith's, and so counts as MLIR's.
const FOREIGN_OPS: &str = r#"
def ins; def outs; def addBenefit;
class Dialect { string name; }
class TypeConstraint;
def Any : TypeConstraint;
class Op<Dialect d, string n> {
  Dialect opDialect = d; string opName = n; dag arguments = (ins Any:$x); dag results = (outs Any);
}
class Pattern<dag source, dag result> {
  dag sourcePattern = source; list<dag> resultPatterns = [result]; dag benefitDelta = (addBenefit 0);
}
def D : Dialect { let name = "d"; }
def AOp : Op<D, "a">;
def BOp : Op<D, "b">;
"#;

/// The generated text and the warnings.
fn generate(here: &Scratch, arguments: &[&str]) -> (String, String) {
    let run = here.opsmith(&["gen"]).args(arguments).assert().success();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

#[test]
fn under_mlirs_prelude_no_rule_stops_its_dialect() {
    let here = Scratch::new("foreign-rules");
    let rules = "def Good : Pattern<(AOp $x), (BOp $x)>;\ndef Bad : Pattern<(BOp $x), (AOp $y)>;\n";
    here.write("ops.td", FOREIGN_OPS);
    here.write("rules.inc", rules);
    here.write("both.td", format!("{FOREIGN_OPS}{rules}"));
    here.write("umbrella.td", "include \"ops.td\"\ninclude \"rules.inc\"\n");
    here.write("alone.td", format!("include \"ops.td\"\n{rules}"));
    for arguments in [&["both.td"][..], &["umbrella.td"], &["alone.td", "--dialect", "d"]] {
        let (rust, warnings) = generate(&here, arguments);
        assert!(rust.contains("static DIALECT") && rust.contains("\"Good\""));
        assert!(!rust.contains("\"Bad\""));
        assert_has(&warnings, "warning: `$y` is not bound");
        assert_has(&warnings, "this rule is left out");
    }
    assert_has(&errors_of(here.opsmith(&["gen", "alone.td"])), "error: `$y` is not bound");
}

#[test]
fn rules_stay_with_the_dialect_that_includes_them() {
    let here = Scratch::new("whose-rules");
    let rule = |name: &str| format!("def {name} : Pat<(AOp (AOp $x)), (AOp $x)>;\n");
    here.write(
        "d.ops",
        r#"include "patterns.ops"
        def D : Dialect { let name = "d"; }
        def AOp : Op<D, "a"> { let arguments = (ins I1:$x); let results = (outs I1); }
        include "of_dialect.ops""#,
    );
    here.write("of_dialect.ops", rule("OfDialect"));
    here.write("more.ops", rule("Included"));
    here.write("rules.ops", format!("include \"d.ops\"\ninclude \"more.ops\"\n{}", rule("Own")));
    let has = |file, names: [&str; 4]| {
        let (rust, _) = generate(&here, &[file]);
        names.map(|name| rust.contains(name))
    };
    let names = ["static DIALECT", "\"OfDialect\"", "\"Included\"", "\"Own\""];
    assert_eq!(has("d.ops", names), [true, true, false, false]);
    assert_eq!(has("rules.ops", names), [false, false, true, true]);
}

#[test]
fn a_file_may_have_its_own_names_for_those_of_rules() {
    let here = Scratch::new("own-pattern");
    let includes =
        ["arith", "cf", "func", "vector"].map(|it| format!("include \"dialects/{it}.ops\"\n"));
    let own =
        "class Pattern; class Pat; def location : Pattern; def D : Dialect { let name = \"d\"; }";
    here.write("d.ops", includes.concat() + own);
    let (rust, warnings) = generate(&here, &["d.ops"]);
    assert!(!rust.contains("generated_rules") && warnings.is_empty());
}

#[test]
fn a_rule_past_the_limits_is_refused() {
    let here = Scratch::new("huge-rule");
    here.write(
        "rules.ops",
        r#"include "patterns.ops"
        include "dialects/arith.ops"
        defvar huge = !foldl((Arith_AndIOp $a, $a), !range(12), inner, _, (Arith_AndIOp inner, inner));
        def : Pat<huge, (replaceWithValue $a)>;"#,
    );
    assert_has(&errors_of(here.opsmith(&["check", "rules.ops"])), "limited to 1000 parts");
}
