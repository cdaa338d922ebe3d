//! What StableHLO's programs in `tests/run` cannot say for themselves.

use std::path::Path;
use std::{fs, io, panic};

use fastrand::Rng;
use opsmith_ir::{Context, Ir, Result, SymbolTables};
use opsmith_run::{Limits, Machine};

/// How many variants of each piece are tried.
const ROUNDS: usize = 32;

/// There is no outcome for a text that is not valid.
fn run(context: &Context, text: &str) -> Option<Result> {
    let (ir, module) = Ir::parse(context, "piece", text).ok()?;
    ir.op(module).verify().ok()?;
    let main = SymbolTables::new().lookup_in(ir.op(module), "main")?;
    let mut limits = Limits::default();
    (limits.steps, limits.memory) = (2000, 1 << 16);
    Some(Machine::new(&ir, limits, io::sink()).run(main, Vec::new()).map(drop))
}

#[test]
fn a_custom_call_runs_a_function_of_the_host() {
    let mut context = opsmith_run::context();
    context.define_function("second", |_, arguments| Ok(arguments[1..].to_vec()));
    let text = "func.func @main() {
      %a = stablehlo.constant dense<1> : tensor<i8>
      %b = stablehlo.constant dense<2> : tensor<i8>
      %0 = stablehlo.custom_call @second(%a, %b) : (tensor<i8>, tensor<i8>) -> tensor<i8>
      stablehlo.custom_call @check.expect_eq(%0, %b) : (tensor<i8>, tensor<i8>) -> ()
      return
    }";
    run(&context, text).unwrap().unwrap();

    context.define_function("second", |_, _| Ok(Vec::new()));
    let error = run(&context, text).unwrap().unwrap_err();
    assert!(error.message().contains("has 1 results, but got 0"), "{error}");
}

/// A piece whose constants have sizes at random, which the types of its ops do not give away.
fn with_hidden_sizes(piece: &str, rng: &mut Rng) -> String {
    let mut text = String::new();
    for line in piece.lines().filter(|line| !line.contains("@check.") && !line.contains("%want")) {
        let constant = line.split_once(" = stablehlo.constant ");
        let Some((name, ty)) =
            constant.and_then(|(name, rest)| Some((name, rest.split_once(" : ")?.1)))
        else {
            text += &map_sizes(line, |_| "?".into());
            text += "\n";
            continue;
        };
        let vary =
            |size: &str| if rng.u8(..4) == 0 { rng.u8(..4).to_string() } else { size.into() };
        let (actual, hidden) = (map_sizes(ty, vary), map_sizes(ty, |_| "?".into()));
        let element = match ty {
            _ if ty.contains("complex") => "(1.0, 1.0)",
            _ if ty.contains('f') => "1.0",
            _ => "1",
        };
        text += &format!("{name}.sized = stablehlo.constant dense<{element}> : {actual}\n");
        text += &format!("{name} = stablehlo.convert {name}.sized : ({actual}) -> {hidden}\n");
    }
    text
}

/// Replaces each size in the tensor types of a line. Those of attributes stay.
fn map_sizes(line: &str, mut change: impl FnMut(&str) -> String) -> String {
    if line.contains("padding = ") || line.contains("stablehlo.iota") {
        return line.to_owned();
    }
    let mut parts = line.split("tensor<");
    let mut text = parts.next().unwrap().to_owned();
    for mut rest in parts {
        text += "tensor<";
        while let Some((size, more)) = rest.split_once('x').filter(|it| it.0.parse::<u64>().is_ok())
        {
            text += &(change(size) + "x");
            rest = more;
        }
        text += rest;
    }
    text
}

/// A text in which one number, which is no part of a name, is at some edge.
fn with_edge_number(text: &str, rng: &mut Rng) -> String {
    let follows_gap = |&at: &usize| text[..at].ends_with([' ', '[', '<']);
    let starts = text.match_indices(char::is_numeric).map(|it| it.0).filter(follows_gap);
    let Some(start) = rng.choice(Vec::from_iter(starts)) else { return text.to_owned() };
    let rest = text[start..].trim_start_matches(char::is_numeric);
    let number = rng.choice([0, 1, 2, -1, -7, 1 << 40, i64::MAX, -i64::MAX]).unwrap();
    format!("{}{number}{rest}", &text[..start])
}

#[test]
fn odd_sizes_and_numbers_end_in_a_result_or_a_located_error() {
    let (context, mut rng) = (opsmith_run::context(), Rng::with_seed(1));
    let (mut results, mut errors) = (0, 0);
    for subject in ["algebra", "elementwise", "regions", "shapes"] {
        let file = format!("../../tests/run/stablehlo-{subject}.mlir");
        let file = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
        for (round, piece) in
            (0..ROUNDS).flat_map(|round| file.split("// -----\n").map(move |it| (round, it)))
        {
            let mut text =
                if round % 4 == 0 { piece.to_owned() } else { with_hidden_sizes(piece, &mut rng) };
            if round % 2 == 0 {
                text = with_edge_number(&text, &mut rng);
            }
            let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| run(&context, &text)));
            match outcome.unwrap_or_else(|_| panic!("on\n{text}")) {
                Some(Ok(())) => results += 1,
                Some(Err(error)) => {
                    assert!(error.position().is_some(), "{error}\non\n{text}");
                    errors += 1;
                }
                None => {}
            }
        }
    }
    assert!(results > 100 && errors > 100, "only {results} results and {errors} errors");
}
