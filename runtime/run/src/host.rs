//! The functions that programs written for `mlir-runner` declare and call. They print as there.

use std::time::{Duration, SystemTime};

use opsmith_ir::run::{Array, Datum, Element, Machine, Places, for_each_index};
use opsmith_ir::{Context, Diagnostic, Float, Int, Result, Sign};

/// What the names of the functions on memrefs end in.
const KINDS: [&str; 11] =
    ["I8", "I16", "I32", "I64", "Ind", "F16", "BF16", "F32", "F64", "C32", "C64"];

pub(crate) fn define(context: &mut Context) {
    for (name, text) in
        [("printOpen", "( "), ("printClose", " )"), ("printComma", ", "), ("printNewline", "\n")]
    {
        context.define_function(name, move |machine, _| nothing(write!(machine, "{text}")));
    }
    for kind in ["I64", "U64", "F16", "BF16", "F32", "F64"] {
        let sign = if kind == "U64" { Sign::Unsigned } else { Sign::Signed };
        context.define_function(&format!("print{kind}"), move |machine, arguments| {
            nothing(write!(machine, "{}", only(arguments)?.printed(sign)?))
        });
    }
    for kind in KINDS {
        let sign = if kind == "Ind" { Sign::Unsigned } else { Sign::Signed };
        context.define_function(&format!("printMemref{kind}"), move |machine, arguments| {
            nothing(print_memref(machine, only(arguments)?, "Unranked Memref", sign))
        });
        for rank in 0..=4 {
            context.define_function(
                &format!("printMemref{rank}d{kind}"),
                move |machine, arguments| {
                    nothing(print_memref(machine, only(arguments)?, "Memref", sign))
                },
            );
        }
        context.define_function(&format!("printMemrefShape{kind}"), |machine, arguments| {
            nothing(writeln!(machine, "Unranked Memref {}", layout(only(arguments)?)?))
        });
        context.define_function(&format!("verifyMemRef{kind}"), |_, arguments| {
            count_differences(arguments)
        });
    }
    context.define_function("printFlops", |_, arguments| {
        eprintln!("{:.6} GFLOPS", only(arguments)?.as_float()?.to_f64() / 1e9);
        Ok(Vec::new())
    });
    context.define_function("rtclock", |_, _| Ok(vec![Float::from(now().as_secs_f64()).into()]));
    context.define_function("nanoTime", |_, _| {
        Ok(vec![Int::from_unsigned(64, now().as_nanos()).into()])
    });
}

fn nothing(done: Result) -> Result<Vec<Datum>> {
    done.map(|()| Vec::new())
}

fn only(arguments: &[Datum]) -> Result<&Datum> {
    let [only] = arguments else {
        return Err(Diagnostic::error(format!(
            "gives {} arguments to a function of one",
            arguments.len()
        )));
    };
    Ok(only)
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// A tensor stands for the buffer that it would have.
fn layout(holder: &Datum) -> Result<String> {
    let (address, Places { offset, sizes, strides }) = match holder {
        Datum::Array(array) => (0, array.places()),
        other => other.as_buffer().map(|buffer| (buffer.address(), buffer.places().clone()))?,
    };
    Ok(format!(
        "base@ = {address:#x} rank = {} offset = {offset} sizes = {sizes:?} strides = {strides:?}",
        sizes.len()
    ))
}

/// The elements of a tensor or a buffer, all of which must have been written.
fn elements(holder: &Datum) -> Result<Array> {
    let Datum::Buffer(buffer) = holder else { return holder.as_array().cloned() };
    // This comes first, as it refuses a view that repeats its elements past the limit on memory.
    let array = buffer.to_array()?;
    for_each_index(buffer.sizes(), |index| buffer.load(index).map(drop))?;
    Ok(array)
}

fn print_memref(machine: &mut Machine<'_>, holder: &Datum, title: &str, sign: Sign) -> Result {
    let array = elements(holder)?;
    machine.spend(array.len() as u64)?;
    writeln!(machine, "{title} {} data = ", layout(holder)?)?;
    let (shape, mut lanes) =
        (if array.shape().is_empty() { &[1] } else { array.shape() }, array.iter());
    for_each_index(shape, |index| {
        let opened = index.iter().rev().take_while(|&&at| at == 0).count();
        let closed =
            index.iter().zip(shape).rev().take_while(|&(at, size)| at + 1 == *size).count();
        let gap = match shape.len() - opened {
            0 => String::new(),
            rank if opened == 0 => format!(", {}", " ".repeat(rank)),
            depth => format!(", \n{}", " ".repeat(depth)),
        };
        let lane = Datum::from(lanes.next());
        let text = match array.element() {
            // C++ takes these for letters.
            Element::Int(8) => char::from(lane.as_i64()? as u8).to_string(),
            _ => lane.printed(sign)?,
        };
        write!(machine, "{gap}{}{text}{}", "[".repeat(opened), "]".repeat(closed))
    })?;
    writeln!(machine, "{}", if array.is_empty() { "[]" } else { "" })
}

/// How many elements of two memrefs differ by more than rounding, or -1 if their shapes do.
fn count_differences(arguments: &[Datum]) -> Result<Vec<Datum>> {
    let [actual, expected] = arguments else {
        return Err(Diagnostic::error("needs two memrefs to compare"));
    };
    let (actual, expected) = (elements(actual)?, elements(expected)?);
    let are_close = |a: &Float, b: &Float| {
        let tolerance = if a.format().width() > 32 { 1e-12 } else { 1e-6 };
        a.is_finite()
            && b.is_finite()
            && (a.to_f64() - b.to_f64()).abs() <= tolerance * b.to_f64().abs()
    };
    let differs = |pair: &(Datum, Datum)| match pair {
        (Datum::Int(a), Datum::Int(b)) => a != b,
        (Datum::Float(a), Datum::Float(b)) => !are_close(a, b),
        (Datum::Complex(a), Datum::Complex(b)) => {
            !(are_close(&a[0], &b[0]) && are_close(&a[1], &b[1]))
        }
        _ => true,
    };
    let count = actual.iter().zip(expected.iter()).filter(differs).count() as i64;
    Ok(vec![Datum::index(if actual.shape() == expected.shape() { count } else { -1 })])
}
