//! Reading and writing on several threads gives what one thread gives.

use opsmith_ir::bytecode::WriteOptions;
use opsmith_ir::{Ir, PrintOptions};

use crate::TOOL;

const FUNCTIONS: usize = 240;

/// A function with a branch, a use before its definition, and a comment that makes the file long.
fn function(n: usize, extra: &str) -> String {
    let padding = "-".repeat(2000);
    format!(
        "func.func @f{n}(%a: i32, %m: memref<4xi32>) -> i32 {{ // {padding}
  %c = arith.constant {n} : i32
  {extra}
  cf.br ^define
^use:
  %sum = arith.addi %late, %c : i32
  return %sum : i32
^define:
  %late = arith.muli %a, %a : i32
  cf.br ^use
}}
"
    )
}

fn functions(extra: impl Fn(usize) -> String) -> String {
    (0..FUNCTIONS).map(|n| function(n, &extra(n))).collect()
}

/// The functions, with some text between two of them.
fn with_between(place: usize, text: &str, extra: impl Fn(usize) -> String) -> String {
    let function = |n| format!("{}{}", if n == place { text } else { "" }, function(n, &extra(n)));
    (0..FUNCTIONS).map(function).collect()
}

fn in_some(text: &str) -> impl Fn(usize) -> String + use<> {
    let text = text.to_owned();
    move |n| if n % 70 == 69 { text.replace("NUMBER", &(n % 3).to_string()) } else { String::new() }
}

/// All that can be seen of a file once it has been read, ids and the order of uses included.
fn outcome(text: &str, threads: bool) -> Result<(Vec<String>, Vec<u8>), String> {
    let mut context = TOOL.context();
    context.allow_unregistered_dialects(true);
    context.allow_threads(threads);
    let (ir, top) = Ir::parse(&context, "input", text).map_err(|error| error.to_string())?;
    let (top, options) = (ir.op(top), PrintOptions::default().assume_verified(true));
    top.verify().map_err(|error| error.to_string())?;
    let ids = top.walk().map(|op| format!("{op:?} {:?} {:?}\n", op.block(), op.results()));
    let texts = vec![top.to_text(options), top.to_text(options.debug_info(true)), ids.collect()];
    Ok((texts, top.to_bytecode(WriteOptions::default()).unwrap().to_vec()))
}

#[track_caller]
fn same_outcome(text: &str) -> Result<String, String> {
    let alone = outcome(text, false);
    assert!(outcome(text, true) == alone, "threads have changed the outcome");
    alone.map(|(mut texts, _)| texts.swap_remove(0))
}

#[test]
fn the_layout_of_a_file_does_not_matter() {
    let plain = functions(|_| String::new());
    let expected = same_outcome(&plain).unwrap();
    assert_eq!(expected.matches("func.func").count(), FUNCTIONS);
    for text in [
        format!("\u{FEFF}module {{\n{plain}}}").replace('\n', "\r\n"),
        format!("module {{\n{}\n}}", plain.replace("func.func", "\tfunc.func")),
        // Ops inside a function now look like the start of a piece.
        plain.replace("\n  ", "\n"),
    ] {
        assert!(same_outcome(&text).unwrap() == expected);
    }
}

#[test]
fn what_belongs_to_the_whole_file_is_kept() {
    let none = |_| String::new();
    let located = functions(|n| format!("\"x.op\"() : () -> () loc(#place{})", n % 5));
    let places: String = (0..5).map(|n| format!("#place{n} = loc(\"a\":{n}:1)\n")).collect();
    let map = |n| format!("\"x.op\"() {{map = affine_map<(i) -> (i + {})>}} : () -> ()", n / 50);
    let late_alias = |n| match n {
        ..150 => String::new(),
        _ => "\"x.op\"() {a = #x.kept<#late>} : () -> ()".to_owned(),
    };
    let long =
        in_some(&format!("\"x.op\"() {{a_long_one = \"{}\"}} : () -> ()", "x".repeat(600_000)));
    let distinct = in_some("\"x.op\"() {id = distinct[NUMBER]<>} : () -> ()");
    let resource = in_some("%r = arith.constant dense_resource<wNUMBER> : tensor<1xi8>");
    let blob = "{-# dialect_resources: {builtin: {w0: \"0x0100000007\"}} #-}";
    for (text, mark) in [
        (located + &places, "\"x.op\""),
        (functions(map), "#map4"),
        (with_between(150, "#late = 3 : i8\n", late_alias), "#late = 3 : i8"),
        (functions(distinct), "distinct[2]"),
        (functions(resource) + blob, "0x0100000007"),
        (functions(long), "a_long_one"),
        (functions(in_some("%w = arith.constant 1 : i256")), "i256"),
        (with_between(100, "%g = arith.constant 1 : i8\n", none), "%c1_i8"),
        (with_between(100, &format!("module {{\n{}}}\n", functions(none)), none), "    func.func"),
    ] {
        assert!(same_outcome(&text).unwrap().contains(mark), "{mark}");
    }
}

#[test]
fn the_first_error_is_the_one_reported() {
    for (text, message) in [
        (functions(in_some("%x = arith.addi %a : i32")), "input:762:21: error: expected ','"),
        (functions(in_some("%x = arith.addi %a, %no : i32")), "undeclared SSA value"),
        (functions(in_some("%x = ~")), "unexpected character"),
        (functions(in_some("}")), "input:763:16: error: expected operation name"),
        (with_between(100, "%c = arith.constant 1 : i8\n", |_| String::new()), "redefinition"),
        (with_between(100, "\"x.use\"(%c) : (i8) -> ()\n", |_| String::new()), "has type 'i32'"),
        (with_between(200, "cf.br ^use\n", |_| String::new()), "undefined block"),
    ] {
        let error = same_outcome(&text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
