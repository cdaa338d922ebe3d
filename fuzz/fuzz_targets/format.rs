//! Any text, as a format, an expression, a default or a parameter's type, is accepted or gets a
//! located error.

#![no_main]

use opsmith_tablegen::{Diagnostics, MessageFormat, Options, Severity, Sources, evaluate};

/// Each line of the input is tried in each of the places that this has for `text`.
const CLASSES: &str = r#"include "prelude.ops"
def D : Dialect { let name = "d"; }
def E : I32BitEnumAttr<"E", "", [BitEnumCaseBit<"x", 0>, BitEnumCaseBit<"y", 1>]>;
class Full<list<Trait> traits = []> : Op<D, NAME, traits # [AttrSizedOperandSegments]> {
  let arguments = (ins AnyType:$a, Optional<I1>:$b, Variadic<AnyType>:$c, OptionalAttr<E>:$d,
                       UnitAttr:$e, DefaultValuedAttr<I64Attr, "1">:$f);
  let results = (outs Optional<AnyType>:$g);
  let regions = (region AnyRegion:$h);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$i);
}
multiclass Uses<string text> {
  def format : Full { let assemblyFormat = text; }
  def rule : Full<[PredOpTrait<"", ExprPred<text>>, TypesMatchWith<"", "a", "g", text>]>;
  def cpp : Full<[PredOpTrait<"", CPred<text>>]>;
  def default : Op<D, NAME> {
    let arguments = (ins DefaultValuedAttr<E, text>:$a, DefaultValuedAttr<I64ArrayAttr, text>:$b);
  }
  def attr : AttrDef<D, NAME> {
    let parameters = (ins "u8":$a, "Option<Type>":$b, "Vec<E>":$c);
    let assemblyFormat = text;
  }
  def type : TypeDef<D, NAME> { let parameters = (ins text:$a); }
}
"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let uses = text.lines().take(16).enumerate().map(|(index, line)| {
        format!("defm u{index} : Uses<\"{}\">;\n", line.replace('\\', "\\\\").replace('"', "\\\""))
    });
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let root = sources.add("fuzz.ops", CLASSES.to_owned() + &uses.collect::<String>());
    let options = Options { builtin_files: opsmith_defs::FILES, ..Options::default() };
    if let Some(records) = evaluate(&mut sources, root, &options, &mut diagnostics) {
        let (arena, options) = (bumpalo::Bump::new(), opsmith_ods::Options::default());
        let read =
            opsmith_ods::dialect(&arena, &records, &sources, root, &options, &mut diagnostics);
        assert_eq!(read.is_none(), diagnostics.has_errors());
    }
    // The note that closes a run of too many errors has no place.
    assert!(diagnostics.iter().all(|it| it.span().is_some() || it.severity() == Severity::Note));
    diagnostics.render(&sources, MessageFormat::Short);
});
