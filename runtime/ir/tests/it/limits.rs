//! Text at and past the parser's limits, and as editors really save it.

use opsmith_ir::{Context, Ir, PrintOptions};

/// Parses, verifies, prints and drops, on a stack of 2 MiB.
fn process(text: &str) -> Result<String, String> {
    let run = || {
        let mut context = Context::new();
        context.allow_unregistered_dialects(true);
        let (ir, top) = Ir::parse(&context, "in", text).map_err(|error| error.to_string())?;
        ir.op(top).verify().map_err(|error| error.to_string())?;
        Ok(ir.op(top).to_text(PrintOptions::default().debug_info(true)))
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, run).unwrap().join().unwrap())
}

fn with_attr(attr: &str) -> String {
    format!("\"x.op\"() {{a = {attr}}} : () -> ()")
}

/// Each way to nest, so many levels deep.
fn nests(depth: usize) -> [String; 9] {
    let nest =
        |open: &str, core: &str, close: &str| open.repeat(depth) + core + &close.repeat(depth);
    let aliases: String =
        (0..depth).map(|level| format!("#a{} = [#a{level}]\n", level + 1)).collect();
    [
        nest("\"x.op\"() ({", "", "}) : () -> ()"),
        with_attr(&nest("tuple<", "i1", ">")),
        with_attr(&nest("(", "i1", ") -> ()")),
        with_attr(&nest("[{a = ", "1", "}]")),
        with_attr(&format!(
            "dense<{}> : tensor<{}i8>",
            nest("[", "1, 2", "]"),
            "1x".repeat(depth - 1) + "2x"
        )),
        with_attr(&format!("affine_map<(i) -> ({})>", nest("-(", "i", ")"))),
        with_attr(&format!("affine_map<(i) -> (i{})>", " floordiv 2".repeat(depth))),
        with_attr(&format!("loc({})", nest("\"name\"(", "unknown", ")"))),
        format!("#a0 = 1\n{aliases}{}", with_attr(&format!("#a{depth}"))),
    ]
}

#[test]
fn deep_nesting_reads_back() {
    for text in nests(256) {
        let printed = process(&text).unwrap();
        assert_eq!(process(&printed).unwrap(), printed);
    }
}

#[test]
fn deeper_nesting_is_refused() {
    for text in nests(100_000) {
        let error = process(&text).unwrap_err();
        assert!(error.starts_with("in:") && error.ends_with("limit of 1024 levels"), "{error}");
    }
}

#[test]
fn aliases_cannot_stand_for_endless_text() {
    let doubling = |levels| -> String {
        let level = |n| format!("!t{} = tuple<!t{n}, !t{n}>\n", n + 1);
        std::iter::once("!t0 = i1\n".into()).chain((0..levels).map(level)).collect()
    };
    let error = process(&(doubling(40) + &with_attr("!t40"))).unwrap_err();
    assert!(error.ends_with("exceeds the limit of 16 MiB of text"), "{error}");
    let error = process(&(doubling(18) + &with_attr("!t18").repeat(100))).unwrap_err();
    assert!(error.ends_with("uses of aliases exceed the limit of 128 MiB of text"), "{error}");
}

#[test]
fn long_numbers_get_a_result_or_a_refusal() {
    let digits = "7".repeat(20_000);
    assert!(process(&with_attr(&format!("{digits} : ui70000"))).unwrap().contains(&digits));
    assert!(process(&with_attr(&format!("0.{digits}"))).unwrap().contains("0.77777777777777779"));
    let error = process(&with_attr(&digits.repeat(11))).unwrap_err();
    assert_eq!(error, "in:1:15: error: integer exceeds the limit of 200000 digits");
    let error =
        process(&with_attr(&format!("array<i16000000: 0{}>", ", 1".repeat(99)))).unwrap_err();
    assert!(error.ends_with("wide integers exceed the limit of 64 MiB"), "{error}");
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let valid = "// é\n\"x.op\"() {a = #x.y<1,\n2>} : () -> ()\n\t\"x.op\"() : () -> ()\n";
    for text in [valid, "\"x.op\"() : // cut short\n", "\"x.op\"() {a = \"open\n"] {
        let saved =
            ["\u{FEFF}".to_owned() + text, text.replace('\n', "\r\n"), text.trim_end().into()];
        assert!(process(text).is_ok() == (text == valid));
        saved.iter().for_each(|saved| assert_eq!(process(saved), process(text), "{saved:?}"));
    }
}
