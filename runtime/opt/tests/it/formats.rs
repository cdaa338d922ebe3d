//! With any format that is accepted, any op prints and parses back to itself.

use std::fmt::Write;

use fastrand::Rng;
use opsmith_ir::{Context, Ir, PrintOptions};
use opsmith_opt::{Config, load};

use crate::TOOL;

const HEADER: &str = r#"include "prelude.ops"
def D : Dialect { let name = "d"; }
def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"On", 0, "on">, I32EnumAttrCase<"Off", 1, "off">]>;
"#;

const LITERALS: &[&str] =
    &["`,`", "`:`", "`(`", "`)`", "`[`", "`{`", "`<`", "`-`", "`->`", "`on`", "`to`", "`index`"];

const TYPES: &[&str] = &["i32", "index", "tensor<?xf32>", "(i1) -> i1", "!t.opaque"];

#[derive(PartialEq)]
enum Kind {
    Operand,
    Attr,
    Result,
    Region,
}

/// Something that an op may declare.
struct Member {
    kind: Kind,
    declaration: &'static str,
    /// Ways to write it. The parts between semicolons go anywhere in the format.
    spellings: &'static [&'static str],
    /// What it may hold: an entry of the properties, a region, or a dot for each value.
    values: &'static [&'static str],
}

const fn member(
    kind: Kind,
    declaration: &'static str,
    spellings: &'static [&'static str],
    values: &'static [&'static str],
) -> Member {
    Member { kind, declaration, spellings, values }
}

const MEMBERS: &[Member] = &[
    member(Kind::Operand, "AnyType:$a", &["$a; type($a)", "$a `:` type($a)"], &["."]),
    member(
        Kind::Operand,
        "Optional<AnyType>:$b",
        &["$b; type($b)", "($b^ `:` type($b))?", "(`to` $b^ type($b)):(`none`)?"],
        &["", "."],
    ),
    member(
        Kind::Operand,
        "Variadic<AnyType>:$c",
        &["$c; type($c)", "(`[` $c^ `]`)?; (`:` type($c)^)?", "oilist(`with` $c `:` type($c))"],
        &["", ".", "..."],
    ),
    member(
        Kind::Attr,
        "OptionalAttr<I64Attr>:$n",
        &["", "$n", "($n^)?", "(`n` $n^)?"],
        &["", "n = 7", "n = -1"],
    ),
    member(Kind::Attr, "UnitAttr:$u", &["", "(`u` $u^)?", "oilist(`u` $u)"], &["", "u"]),
    member(
        Kind::Attr,
        r#"DefaultValuedAttr<Mode, "on">:$m"#,
        &["", "$m", "($m^)?", "(`m` $m^)?"],
        &["m = 0 : i32", "m = 1 : i32"],
    ),
    member(Kind::Attr, "StrAttr:$s", &["", "$s"], &[r#"s = """#, r#"s = "a\"b""#]),
    member(Kind::Attr, "SymbolRefAttr:$y", &["$y"], &["y = @f", "y = @f::@g"]),
    member(Kind::Attr, "TypeAttr:$t", &["$t"], &["t = i8", "t = () -> ()", "t = !t.opaque"]),
    member(Kind::Attr, "F32Attr:$f", &["$f"], &["f = 1.5 : f32", "f = 0x7FC00000 : f32"]),
    member(
        Kind::Attr,
        "OptionalAttr<AnyAttr>:$x",
        &["$x", "(`x` $x^)?"],
        &["", "x = 1", r#"x = "s""#, "x = [1]", "x = {k}", "x = i1", "x = #t.opaque"],
    ),
    member(
        Kind::Attr,
        "DenseI64ArrayAttr:$l",
        &["$l", "qualified($l)"],
        &["l = array<i64>", "l = array<i64: 1, -2>"],
    ),
    member(Kind::Result, "Variadic<AnyType>:$r", &["type($r)", "(`->` type($r)^)?"], &["", ".."]),
    member(
        Kind::Region,
        "AnyRegion:$g",
        &["$g", "(`else` $g^)?"],
        &["{}", r#"{ "t.x"() : () -> () }"#, r#"{ ^b(%z: i1): "t.x"() : () -> () }"#],
    ),
];

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

struct Definition {
    name: String,
    members: Vec<&'static Member>,
    format: String,
}

impl Definition {
    fn random(rng: &mut Rng, name: String) -> Self {
        let members: Vec<_> = MEMBERS.iter().filter(|_| rng.u8(..4) == 0).collect();
        let mut parts = vec![pick(rng, &["attr-dict", "attr-dict-with-keyword"])];
        parts.extend(members.iter().flat_map(|member| pick(rng, member.spellings).split(';')));
        parts.extend((0..rng.u8(..4)).map(|_| pick(rng, LITERALS)));
        rng.shuffle(&mut parts);
        Self { name, members, format: parts.join(" ") }
    }

    fn of(&self, kind: Kind) -> impl Iterator<Item = &'static Member> {
        self.members.iter().copied().filter(move |member| member.kind == kind)
    }

    fn is_sized(&self) -> bool {
        self.of(Kind::Operand).count() > 1
    }

    /// Its declaration, on one line.
    fn line(&self) -> String {
        let list = |kinds: Vec<Kind>| {
            let members = kinds.into_iter().flat_map(|kind| self.of(kind));
            members.map(|member| member.declaration).collect::<Vec<_>>().join(", ")
        };
        format!(
            "def {0} : Op<D, \"{0}\", [{1}]> {{ let arguments = (ins {2}); \
             let results = (outs {3}); let regions = (region {4}); let assemblyFormat = \"{5}\"; }}\n",
            self.name,
            if self.is_sized() { "AttrSizedOperandSegments" } else { "" },
            list(vec![Kind::Operand, Kind::Attr]),
            list(vec![Kind::Result]),
            list(vec![Kind::Region]),
            self.format,
        )
    }

    /// A file that ends with a use of the op, in the generic form.
    fn instance(&self, rng: &mut Rng) -> String {
        let mut values = |kind| self.of(kind).map(|it| pick(rng, it.values)).collect::<Vec<_>>();
        let [operands, mut properties, results, regions] =
            [Kind::Operand, Kind::Attr, Kind::Result, Kind::Region].map(&mut values);
        let sizes: Vec<_> = operands.iter().map(|dots| dots.len().to_string()).collect();
        let sizes = format!("operandSegmentSizes = array<i32: {}>", sizes.join(", "));
        properties.extend(self.is_sized().then_some(&*sizes));
        properties.retain(|entry| !entry.is_empty());

        let mut types = |dots: Vec<&str>| {
            dots.concat().chars().map(|_| rng.usize(..TYPES.len())).collect::<Vec<_>>()
        };
        let (operands, results) = (types(operands), types(results));
        let list = |indices: &[usize], spell: fn(usize) -> String| {
            indices.iter().copied().map(spell).collect::<Vec<_>>().join(", ")
        };
        let mut text = format!("%v:5 = \"t.values\"() : () -> ({})\n", TYPES.join(", "));
        let _ = write!(text, "\"d.{}\"({})", self.name, list(&operands, |at| format!("%v#{at}")));
        if !properties.is_empty() {
            let _ = write!(text, " <{{{}}}>", properties.join(", "));
        }
        text.extend(regions.iter().map(|region| format!(" ({region})")));
        let [operands, results] = [operands, results].map(|it| list(&it, |at| TYPES[at].into()));
        text + pick(rng, &["", " {t.extra}"]) + &format!(" : ({operands}) -> ({results})")
    }
}

/// Loads the definitions, or returns the errors.
fn context(definitions: &[Definition]) -> Result<Context, String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("d.ops");
    let lines: String = definitions.iter().map(Definition::line).collect();
    std::fs::write(&file, HEADER.to_owned() + &lines).unwrap();
    let mut context = TOOL.context();
    context.allow_unregistered_dialects(true);
    load(&mut context, &Config::new(), file).map(|_| context)
}

/// The custom and the generic form of a valid file.
fn forms(context: &Context, text: &str) -> Result<[String; 2], String> {
    let (ir, top) = Ir::parse(context, "d.mlir", text).map_err(|error| error.to_string())?;
    ir.op(top).verify().map_err(|error| error.to_string())?;
    Ok([false, true].map(|generic| ir.op(top).to_text(PrintOptions::default().generic(generic))))
}

#[test]
fn an_accepted_format_round_trips() {
    let mut rng = Rng::with_seed(1);
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..6 {
        let mut definitions: Vec<_> =
            (0..100).map(|index| Definition::random(&mut rng, format!("op{index}"))).collect();
        let context = loop {
            let errors = match context(&definitions) {
                Ok(context) => break context,
                Err(errors) => errors,
            };
            let (before, mut lines) = (definitions.len(), HEADER.lines().count() + 1..);
            definitions.retain(|_| {
                let place = format!("d.ops:{}:", lines.next().unwrap());
                !errors.lines().any(|line| line.contains(&place) && line.contains(": error: "))
            });
            assert!(definitions.len() < before, "{errors}");
            rejected += before - definitions.len();
        };
        accepted += definitions.len();
        let failures: String = (definitions.iter())
            .filter_map(|definition| {
                (0..12).find_map(|_| {
                    let text = definition.instance(&mut rng);
                    let [custom, generic] = forms(&context, &text).expect(&text);
                    let again = forms(&context, &custom).map(|[_, generic]| generic);
                    (again != Ok(generic))
                        .then(|| format!("{}\n{custom}{again:?}\n\n", definition.format))
                })
            })
            .collect();
        assert!(failures.is_empty(), "{failures}");
    }
    assert!(accepted > 200 && rejected > 50, "{accepted} accepted, {rejected} rejected");
}
