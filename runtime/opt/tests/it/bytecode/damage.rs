//! Files that are cut, damaged or past a limit.

use opsmith_ir::bytecode::LATEST_VERSION;
use opsmith_ir::{ArrayAttr, AttrId, Context, InsertPoint, IntegerType, Ir, Mapping, StringAttr};

use super::{context, in_full, read, stored, written};

const FILES: [&str; 3] =
    ["first-release/version-6.mlirbc", "mlir-22/version-6.mlirbc", "mlir-22/version-0.mlirbc"];

/// The error, which must name a byte of the file. What opens is verified and printed.
fn fault(context: &Context, bytes: &[u8]) -> Option<String> {
    match Ir::read(context, "in", bytes.to_vec()) {
        Ok((ir, top)) => {
            _ = (ir.op(top).verify(), in_full(ir.op(top)));
            None
        }
        Err(error) => {
            let text = error.to_string();
            let place =
                text.strip_prefix("in:0:0: error: at byte ").and_then(|it| it.split_once(": "));
            let (offset, message) = place.unwrap_or_else(|| panic!("{text}"));
            assert!(offset.parse::<usize>().unwrap() <= bytes.len(), "{text}");
            Some(message.to_owned())
        }
    }
}

#[test]
fn each_cut_is_an_error() {
    let context = context();
    for bytes in FILES.map(stored) {
        for length in 3..bytes.len() {
            assert!(fault(&context, &bytes[..length]).is_some(), "{length} bytes");
        }
    }
}

#[test]
fn changed_bytes_do_no_harm() {
    let (context, mut random, mut faults) = (context(), fastrand::Rng::with_seed(1), String::new());
    for original in FILES.map(stored) {
        for _ in 0..1000 {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..=2) {
                let byte = &mut bytes[random.usize(4..original.len())];
                *byte = if random.bool() { random.u8(..) } else { *byte ^ 1 << random.u8(..8) };
            }
            faults.extend(fault(&context, &bytes));
        }
    }
    for kind in ["contains itself", "invalid value index", "cannot fit", "expected padding"] {
        assert!(faults.contains(kind), "no file had the fault '{kind}'");
    }
}

/// Memory for so many of anything cannot be had, so asking for it would abort.
#[test]
fn a_huge_number_in_any_place_allocates_nothing() {
    let (context, original) = (context(), stored(FILES[0]));
    let huge = [0x80, 0, 0, 0, 0, 0, 0, 0x04];
    let refused = (4..original.len() - huge.len()).filter(|&offset| {
        let mut bytes = original.clone();
        bytes[offset..][..huge.len()].copy_from_slice(&huge);
        fault(&context, &bytes).is_some()
    });
    assert!(refused.count() > original.len() / 2);
}

/// What becomes of a file with an attribute that `wrap` has made so many times from the last.
fn wrapped(times: usize, wrap: fn(&Context, AttrId) -> AttrId) -> Option<String> {
    let context = context();
    let (mut ir, top) = read(&context, "");
    ir.set_attr(top, "x.a", (0..times).fold(AttrId::UNIT, |inner, _| wrap(&context, inner)));
    fault(&context, &written(ir.op(top), LATEST_VERSION))
}

#[test]
fn attributes_have_limits() {
    let once = |context: &Context, inner| ArrayAttr::get(context, [inner]).id();
    assert_eq!(wrapped(1024, once), None);
    assert_eq!(wrapped(50_000, once).unwrap(), "nesting exceeds the limit of 1024 levels");
    let twice = |context: &Context, inner| ArrayAttr::get(context, [inner, inner]).id();
    assert!(wrapped(100, twice).unwrap().contains("exceeds the limit of 16 MiB"));
}

#[test]
fn a_string_cannot_be_copied_without_end() {
    let context = context();
    let (mut ir, top) = read(&context, "\"x.a\"() : () -> ()\n".repeat(100));
    let (ops, text): (Vec<_>, _) = (ir.op(top).walk().map(|op| op.id()).collect(), [b'a'; 1 << 19]);
    for (width, op) in (1..).zip(ops) {
        let types = [0, 1000].map(|more| IntegerType::get(&context, width + more));
        let strings = types.map(|ty| StringAttr::from_bytes(&context, &text, ty));
        ir.set_attr(op, "x.a", ArrayAttr::get(&context, strings));
    }
    let fault = fault(&context, &written(ir.op(top), LATEST_VERSION));
    assert_eq!(fault.unwrap(), "constants exceed the limit of 64 MiB");
}

#[test]
fn regions_nest_as_deeply_as_in_text() {
    let context = context();
    let nest = |depth| "\"x.a\"() ({".repeat(depth) + &"}) : () -> ()".repeat(depth);
    let (mut ir, top) = read(&context, nest(1024));
    assert_eq!(fault(&context, &written(ir.op(top), LATEST_VERSION)), None);

    let leaf = ir.op(top).walk().last().unwrap();
    let (region, some_levels) =
        (leaf.region(0).unwrap().id(), leaf.ancestors().nth(20).unwrap().id());
    let apart = ir.create_block();
    let copy = ir.clone_op(some_levels, InsertPoint::End(apart), &mut Mapping::default()).unwrap();
    let block = ir.append_block(region);
    ir.move_op(copy, InsertPoint::End(block)).unwrap();
    let fault = fault(&context, &written(ir.op(top), LATEST_VERSION));
    assert_eq!(fault.unwrap(), "nesting exceeds the limit of 1024 levels");
}
