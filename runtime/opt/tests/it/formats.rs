//! With any format that is accepted, any op, type or attribute prints and parses back to itself.
//!
//! `OPSMITH_FORMAT_MINUTES=15` goes on with fresh seeds for that long.

use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use opsmith_build::MessageFormat;
use opsmith_opt::Config;
use snapbox::cmd::Command;

const HEADER: &str = r#"include "prelude.ops"
def D : Dialect { let name = "d"; }
def Mode : I32EnumAttr<"Mode", "", [EnumCase<"On", 0, "on">, EnumCase<"No", 1, "none">, EnumCase<"Odd", 2, "o-d">]>;
def Side : I32Enum<"Side", "", [EnumCase<"To", 0, "to">, EnumCase<"X", 1, "x">]>;
def Bars : I32BitEnumAttr<"Bars", "", [BitEnumCaseBit<"a", 0>, BitEnumCaseBit<"b", 1>]>;
def Marks : I32BitEnum<"Marks", "", [BitEnumCaseNone<"no">, BitEnumCaseBit<"x", 0>, BitEnumCaseBit<"y", 1>]> { let separator = ", "; }
def SideAttr : EnumAttr<D, Side, "side">;
def MarksAttr : EnumAttr<D, Marks, "marks"> { let assemblyFormat = "`<` $value `>`"; }
def End : Op<D, "end", [Terminator]> { let assemblyFormat = "attr-dict"; }
"#;

/// Any punctuation, and keywords that also start a type, an attribute, a case or an op.
const LITERALS: &[&str] = &[
    ",",
    ":",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "-",
    "->",
    "=",
    "|",
    "*",
    "?",
    "+",
    "...",
    "on",
    "to",
    "x",
    "index",
    "none",
    "unit",
    "true",
    "loc",
    "attributes",
    "module",
    "f8E5M2",
];
const KEYWORDS: &[&str] = &["at", "by", "from", "in", "of", "over", "with"];
const LAYOUT: &[&str] = &["``", "` `", r"`\n`"];
const BRACKETS: &[(&str, &str)] = &[("(", ")"), ("[", "]"), ("<", ">"), ("{", "}")];

/// Each beside a default for it, if it can have one.
const ATTRS: &[(&str, &str)] = &[
    ("I64Attr", "1"),
    ("F32Attr", "0.5"),
    ("BoolAttr", "true"),
    ("I1Attr", ""),
    ("StrAttr", r#"\"a\""#),
    ("SymbolNameAttr", ""),
    ("SymbolRefAttr", ""),
    ("FlatSymbolRefAttr", ""),
    ("TypeAttr", ""),
    ("AnyAttr", ""),
    ("ArrayAttr", ""),
    ("DictionaryAttr", ""),
    ("I64ArrayAttr", "[1]"),
    ("DenseI64ArrayAttr", "[]"),
    ("AffineMapAttr", ""),
    ("ElementsAttr", ""),
    ("APIntAttr", ""),
    ("LocationAttr", ""),
    ("TypedAttrInterface", ""),
    ("Mode", "on"),
    ("Bars", "a"),
    ("SideAttr", "to"),
    ("MarksAttr", "no"),
];
const PROPERTIES: &[(&str, &str)] = &[
    ("I64Prop", "1"),
    ("BoolProp", "true"),
    ("StringProp", ""),
    ("EnumProp<Side>", "x"),
    ("EnumProp<Marks>", "no"),
    ("EnumProp<Mode>", "on"),
    ("IntArrayProp<I32Prop>", "[1]"),
    ("ArrayProp<StringProp>", ""),
    ("ArrayProp<EnumProp<Marks>>", ""),
    ("UnitProp", ""),
];
const PARAMS: &[(&str, &str)] = &[
    ("i64", "1"),
    ("u8", "0"),
    ("f32", "0.5"),
    ("bool", "true"),
    ("String", r#"\"a\""#),
    ("Type", ""),
    ("Attr", ""),
    ("IntegerAttr", ""),
    ("StringAttr", ""),
    ("FlatSymbolRefAttr", ""),
    ("AffineMapAttr", ""),
    ("Vec<i64>", "[1]"),
    ("Vec<String>", "[]"),
    ("Vec<Type>", ""),
    ("Vec<Vec<i32>>", ""),
    ("Side", "to"),
    ("Marks", "no"),
];

/// What a format must have, and whether it can be the anchor of a group.
struct Atom {
    text: String,
    may_be_absent: bool,
    /// What usually follows it in its group: the types of an operand.
    companion: Option<String>,
}

impl Atom {
    fn new(text: impl Into<String>, may_be_absent: bool) -> Self {
        Self { text: text.into(), may_be_absent, companion: None }
    }
}

/// Writes random definitions, one to a line.
struct Author {
    rng: Rng,
    /// The types and attributes that have been accepted.
    types: Vec<String>,
    attrs: Vec<String>,
}

impl Author {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn literal(&mut self) -> String {
        let words = if self.rng.bool() { LITERALS } else { KEYWORDS };
        format!("`{}`", self.pick(words))
    }

    /// Mostly nothing, or else a literal or white space.
    fn filler(&mut self) -> String {
        match self.rng.u8(..8) {
            0 | 1 => self.literal(),
            2 => self.pick(LAYOUT).to_owned(),
            _ => String::new(),
        }
    }

    fn format(&mut self, mut atoms: Vec<Atom>, is_op: bool) -> String {
        self.rng.shuffle(&mut atoms);
        let mut parts = Vec::new();
        while let Some(Atom { mut text, may_be_absent, companion }) = atoms.pop() {
            let is_grouped = may_be_absent && !self.one_in(3);
            let mut rest = self.filler();
            if let Some(companion) = companion {
                match self.one_in(if is_grouped { 5 } else { 2 }) {
                    true => atoms.insert(0, Atom::new(companion, may_be_absent)),
                    false => rest = format!("{} {companion} {rest}", self.filler()),
                }
            }
            if self.one_in(6) && text.starts_with('$') && rest.is_empty() {
                text = format!("qualified({text})");
            }
            // Now and then a group holds more than its anchor.
            let mut stranger = String::new();
            if is_grouped && self.one_in(8) && atoms.last().is_some_and(|it| it.may_be_absent) {
                let Atom { text, companion, .. } = atoms.pop().unwrap();
                stranger = format!("{text} {}", companion.unwrap_or_default());
            }
            let (lead, other) = (self.literal(), self.literal());
            let (open, close) = self.pick(BRACKETS);
            let part = match (is_grouped, self.rng.u8(..8)) {
                (false, 0..3) => format!("`{open}` {text} {rest} `{close}`"),
                (false, _) => format!("{text} {rest}"),
                (true, 0) => format!("({} {text}^ {rest} {stranger})?", self.filler()),
                (true, 1) => format!("(`{open}` {text}^ {rest} {stranger} `{close}`)?"),
                (true, 2) => format!("({lead} {text}^ {rest}) : ({other} {stranger})?"),
                (true, 3) => format!("({lead} {stranger}) : ({} {text}^ {rest})?", self.filler()),
                (true, 4) if is_op && stranger.is_empty() => {
                    format!("oilist({lead} {text} {rest})")
                }
                (true, 5) if is_op => format!("oilist({lead} {text} {rest} | {other} {stranger})"),
                (true, _) => format!("({lead} {text}^ {rest} {stranger})?"),
            };
            parts.extend([self.filler(), part]);
        }
        parts.join(" ")
    }

    /// Half the formats are waived, since those must read back too.
    fn fields(&mut self, format: &str) -> String {
        let waived = u8::from(self.rng.bool());
        format!("let allowAmbiguousFormat = {waived}; let assemblyFormat = [{{ {format} }}];")
    }

    /// The type of a parameter, and whether that may be absent.
    fn param(&mut self) -> (String, bool) {
        let own = [self.types.clone(), self.attrs.clone()].concat();
        if !own.is_empty() && self.one_in(4) {
            return (self.pick(&own), false);
        }
        let (ty, default) = self.pick(PARAMS);
        match self.rng.u8(..4) {
            0 => (format!(r#""Option<{ty}>""#), true),
            1 if !default.is_empty() => {
                (format!(r#"DefaultValuedParameter<"{ty}", "{default}">"#), true)
            }
            _ => (format!(r#""{ty}""#), false),
        }
    }

    fn def(&mut self, name: &str, class: &str) -> String {
        let params: Vec<_> = (0..self.rng.u8(..4)).map(|_| self.param()).collect();
        let mut declared: Vec<_> =
            (0..).zip(&params).map(|(at, it)| format!("{}:$p{at}", it.0)).collect();
        if class == "AttrDef" && self.one_in(5) {
            declared.push(r#"AttributeSelfTypeParameter<"">:$ty"#.to_owned());
        }
        let may_be_absent = params.iter().all(|param| param.1);
        let atoms = match self.rng.u8(..6) {
            0 => vec![Atom::new("params", may_be_absent)],
            1 => vec![Atom::new("struct(params)", may_be_absent)],
            _ => (0..).zip(&params).map(|(at, it)| Atom::new(format!("$p{at}"), it.1)).collect(),
        };
        let format = self.format(atoms, false);
        let fields = match self.rng.u8(..6) {
            0 => String::new(),
            1 | 2 => self.fields(&format),
            _ => self.fields(&format!("`<` {format} `>`")),
        };
        let declared = declared.join(", ");
        format!(
            "def {name} : {class}<D, \"{name}\"> {{ let parameters = (ins {declared}); {fields} }}"
        )
    }

    /// The constraint of an attribute or property, and whether that may be absent.
    fn attr(&mut self) -> (String, bool) {
        let (attr, default, kind) = match self.rng.u8(..10) {
            0 => return ("UnitAttr".to_owned(), true),
            1 | 2 if !self.attrs.is_empty() => (self.pick(&self.attrs.clone()), "", "Attr"),
            number => {
                let (table, kind) = if number < 5 { (PROPERTIES, "Prop") } else { (ATTRS, "Attr") };
                let (attr, default) = self.pick(table);
                (attr.to_owned(), default, kind)
            }
        };
        match (self.rng.u8(..6), default.is_empty()) {
            (0 | 1, _) => (format!("Optional{kind}<{attr}>"), true),
            (2, false) => (format!("DefaultValued{kind}<{attr}, \"{default}\">"), true),
            (3, false) if kind == "Attr" => {
                (format!("DefaultValuedOptionalAttr<{attr}, \"{default}\">"), true)
            }
            _ => (attr, false),
        }
    }

    /// The constraint of some operands or results, and whether they may be absent.
    fn values(&mut self) -> (String, bool) {
        let ty = match self.rng.u8(..6) {
            0 if !self.types.is_empty() => self.pick(&self.types.clone()),
            1 => "I32".to_owned(),
            _ => "AnyType".to_owned(),
        };
        match self.rng.u8(..3) {
            0 => (format!("Optional<{ty}>"), true),
            1 => (format!("Variadic<{ty}>"), true),
            _ => (ty, false),
        }
    }

    fn op(&mut self, name: &str) -> String {
        let mut atoms = vec![Atom::new(self.pick(&["attr-dict", "attr-dict-with-keyword"]), false)];
        let (mut ins, mut outs, mut traits) = (Vec::new(), Vec::new(), Vec::new());
        let operands: Vec<_> = (0..self.rng.u8(..3)).map(|_| self.values()).collect();
        let results: Vec<_> = (0..self.rng.u8(..3)).map(|_| self.values()).collect();
        for (values, noun) in [(&operands, "Operand"), (&results, "Result")] {
            if values.iter().filter(|it| it.1).count() > 1 {
                traits.push(
                    self.pick(&["AttrSized@Segments", "SameVariadic@Size"]).replace('@', noun),
                );
            }
        }
        // The types of the results are left out if they follow, and are otherwise written somehow.
        let style = self.rng.u8(..8);
        match style {
            0 => atoms.extend([
                Atom::new("operands", false),
                Atom::new("functional-type(operands, results)", false),
            ]),
            1 => {
                atoms.extend([Atom::new("type(operands)", true), Atom::new("type(results)", true)])
            }
            2 => traits.push("SameOperandsAndResultType".to_owned()),
            3 if !operands.is_empty() && results.len() == 1 => {
                traits.push(r#"AllTypesMatch<["v0", "r0"]>"#.to_owned())
            }
            _ => {}
        }
        for (at, (constraint, may_be_absent)) in operands.iter().enumerate() {
            ins.push(format!("{constraint}:$v{at}"));
            let is_inferred = constraint.contains("I32") && self.rng.bool() || style == 2 && at > 0;
            let companion = (style > 1 && !is_inferred).then(|| format!("type($v{at})"));
            if style > 0 {
                atoms.push(Atom { companion, ..Atom::new(format!("$v{at}"), *may_be_absent) });
            }
        }
        if operands.iter().all(|it| !it.1) && self.one_in(8) {
            ins.push(
                r#"VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes"#
                    .to_owned(),
            );
            if style > 0 {
                let companion = (style > 1).then(|| "type($lists)".to_owned());
                atoms.push(Atom { companion, ..Atom::new("$lists", true) });
            }
        }
        for (at, (constraint, may_be_absent)) in results.iter().enumerate() {
            outs.push(format!("{constraint}:$r{at}"));
            if style > 3 || style == 3 && results.len() > 1 {
                atoms.push(Atom::new(format!("type($r{at})"), *may_be_absent));
            }
        }
        let has_prop_dict = self.one_in(6);
        atoms.extend(has_prop_dict.then(|| Atom::new("prop-dict", false)));
        for at in 0..self.rng.u8(..3) {
            let (constraint, may_be_absent) = self.attr();
            ins.push(format!("{constraint}:$a{at}"));
            if !self.one_in(if has_prop_dict { 2 } else { 10 }) {
                atoms.push(Atom::new(format!("$a{at}"), may_be_absent));
            }
        }

        let mut others = String::new();
        if self.one_in(4) {
            let last = self.pick(&["AnyRegion", "SizedRegion<1>", "VariadicRegion<AnyRegion>"]);
            others += &format!("let regions = (region {last}:$body); ");
            atoms.push(Atom::new(self.pick(&["$body", "$body", "regions"]), true));
            let implicit = r#"SingleBlockImplicitTerminator<"d.end">"#;
            traits.extend(
                self.pick(&[None, Some("SingleBlock"), Some("NoTerminator"), Some(implicit)])
                    .map(String::from),
            );
        }
        if self.one_in(6) {
            let (successor, may_be_absent) =
                self.pick(&[("AnySuccessor", false), ("VariadicSuccessor<AnySuccessor>", true)]);
            others += &format!("let successors = (successor {successor}:$next); ");
            atoms.push(Atom::new(self.pick(&["$next", "successors"]), may_be_absent));
            traits.push("Terminator".to_owned());
        }
        let format = self.format(atoms, true);
        let fields = self.fields(&format);
        let [traits, ins, outs] = [traits, ins, outs].map(|list| list.join(", "));
        format!(
            "def {name} : Op<D, \"{name}\", [{traits}]> {{ let arguments = (ins {ins}); \
             let results = (outs {outs}); {others}{fields} }}"
        )
    }
}

/// Appends to a file those of the definitions that are accepted, and returns their names.
fn append_accepted(file: &Path, mut lines: Vec<String>) -> Vec<String> {
    let before = std::fs::read_to_string(file).unwrap();
    loop {
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        std::fs::write(file, before.clone() + &text).unwrap();
        let report = Config::new().check(file);
        let messages = report.messages(MessageFormat::Short);
        if report.into_output().is_some() {
            return lines.iter().map(|line| line.split(' ').nth(1).unwrap().to_owned()).collect();
        }
        let (count, mut numbers) = (lines.len(), before.lines().count() + 1..);
        lines.retain(|_| {
            let place = format!("d.ops:{}:", numbers.next().unwrap());
            !messages.lines().any(|line| {
                line.split(": error: ").nth(1).is_some()
                    && line.split(": error: ").next().unwrap().contains(&place)
            })
        });
        assert!(lines.len() < count, "{messages}");
    }
}

/// Tests one random dialect. Returns how many instances there were, and how many took the generic
/// form.
fn test_random_dialect(seed: u64) -> (usize, usize) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("d.ops");
    std::fs::write(&file, HEADER).unwrap();
    let mut author = Author { rng: Rng::with_seed(seed), types: Vec::new(), attrs: Vec::new() };
    // In rounds, so that some hold others.
    for round in 0..2 {
        let types = (0..4).map(|at| author.def(&format!("T{round}x{at}"), "TypeDef")).collect();
        author.types.extend(append_accepted(&file, types));
        let attrs = (0..4).map(|at| author.def(&format!("A{round}x{at}"), "AttrDef")).collect();
        author.attrs.extend(append_accepted(&file, attrs));
    }
    let ops = append_accepted(&file, (0..40).map(|at| author.op(&format!("op{at}"))).collect());
    assert!(ops.len() >= 8, "seed {seed}: only {} ops were accepted", ops.len());

    let command = Command::new(env!("CARGO_BIN_EXE_opsmith-opt")).arg("--load").arg(&file);
    let output = command.args(["--test-dialect", "d"]).output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(
        output.status.success(),
        "seed {seed}\n{}\n{stderr}",
        std::fs::read_to_string(&file).unwrap()
    );
    let numbers: Vec<_> = stdout.lines().last().unwrap().split(' ').flat_map(str::parse).collect();
    let [instances, _, _, fallbacks] = numbers[..] else { panic!("{stdout}") };
    (instances, fallbacks)
}

#[test]
fn an_accepted_format_round_trips() {
    let (instances, fallbacks) = test_random_dialect(1);
    // The printer could pass by always taking the generic form, or never be put to the test.
    assert!(
        instances > 1000 && fallbacks > 0 && fallbacks < instances / 2,
        "{fallbacks} of {instances}"
    );

    let minutes = std::env::var("OPSMITH_FORMAT_MINUTES").map_or(0, |it| it.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(60 * minutes);
    while Instant::now() < end {
        let seed = fastrand::u64(..);
        println!("seed {seed}: {:?}", test_random_dialect(seed));
    }
}
