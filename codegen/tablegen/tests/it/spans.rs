//! Values know where they were written.

use opsmith_tablegen::{Span, Value};

use crate::Run;

const TEXT: &str = "\u{feff}def ins; def I32;\r
class Names<list<string> names> { list<string> all = names; }\r
class Wrap<string name> { Names inner = Names<[name]>; }\r
class Op<dag more, string tail> { dag args = !con((ins I32:$first), more); string format = \"$a \" # tail; Wrap trait; }\r
def One : Op<(ins), \"\"> { let trait = Wrap<\"lhs\">; }\r
def Two : Op<(ins I32:$second), \"`\\t` \" \"$rhs\"> {\r
  let trait = Wrap<\"lhs\">; code body = [{ a\r
 b }]; }\r
multiclass M { def _x; }\r
foreach i = [1] in defm Made # i : M;\r
";

#[test]
fn values_point_at_their_source() {
    let run = Run::of(TEXT);
    let records = run.records.as_ref().unwrap();
    let place = |span: Span| (run.sources.line_column(span).0, run.sources.snippet(span));
    let (one, two) = (records.def("One").unwrap(), records.def("Two").unwrap());
    assert_eq!(place(two.span()), (6, "Two"));
    assert_eq!(place(two.field_span("trait").unwrap()), (7, "trait"));

    let args = two.get("args").unwrap().as_dag().unwrap().args();
    let args: Vec<_> = args.map(|arg| (place(arg.value.span()), place(arg.name_span))).collect();
    assert_eq!(args, [((4, "I32"), (4, "$first")), ((6, "I32"), (6, "$second"))]);

    let word = |value: Value<'_>, word: &str| {
        let start = value.as_str().unwrap().find(word).unwrap();
        place(value.span_of(&run.sources, start..start + word.len()))
    };
    let format = two.get("format").unwrap();
    assert_eq!(word(format, "$a"), (4, "$a"));
    assert_eq!(word(format, "\t"), (6, "\\t"));
    assert_eq!(word(format, "$rhs"), (6, "$rhs"));
    assert_eq!(word(format, "a `"), (4, "\"$a \" # tail"));
    assert_eq!(word(two.get("body").unwrap(), "b"), (8, "b"));

    // Equal instances are one record, yet each keeps the places of its own strings.
    let traits = [one, two].map(|op| op.get("trait").unwrap().as_record().unwrap());
    assert_eq!(traits[0], traits[1]);
    assert_eq!(records.derived_from("Names").count(), 1);
    let names = traits.map(|wrap| {
        let names = wrap.get("inner").unwrap().as_record().unwrap().get("all").unwrap();
        place(names.as_list().unwrap().next().unwrap().span())
    });
    assert_eq!(names, [(5, "\"lhs\""), (7, "\"lhs\"")]);

    let made: Vec<_> = records.def("Made1_x").unwrap().instantiated_from().map(place).collect();
    assert_eq!(made, [(10, "Made # i"), (10, "i")]);
}
