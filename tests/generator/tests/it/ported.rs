//! One dialect from C++, with its hooks written in each of the ways that it can be.

use opsmith_ir::dialect::Dialect;
use opsmith_ir::{Context, IntegerType, Ir, PrintOptions, TypeAttr};
use opsmith_opt::Tool;
use sampler::{ported, ported_bare, ported_per_op};

const CUSTOM: &str = "\
func.func @f(%arg0: i7, %arg1: f32) {
  ported.one %arg0 : i7
  ported.two %arg0 : i7 %arg1 : f32
  %0 = ported.neg %arg0 : i7
  %1 = ported.add %arg1, %arg1 : f32
  return
}";

const GENERIC: &str = r#"func.func @f(%arg0: i8, %arg1: !ported.handle<of i8>) {
  "ported.two"(%arg1, %arg1) : (!ported.handle<of i8>, !ported.handle<of i8>) -> ()
  %0 = "ported.neg"(%arg0) : (i8) -> i8
  return
}"#;

fn context_of(dialect: &'static Dialect) -> Context {
    let mut context = Tool::new("ported").context();
    context.register(dialect);
    context
}

/// The function of `text` as it is printed, or else the first error.
fn round_trip(context: &Context, text: &str) -> Result<String, String> {
    let (ir, top) = Ir::parse(context, "", text).map_err(|error| error.message().to_owned())?;
    if let Some(error) = ir.op(top).errors().first() {
        return Err(error.message().to_owned());
    }
    let function = ir.op(top).walk().find(|op| op.name() == "func.func").unwrap();
    Ok(function.to_string().trim_end().to_owned())
}

#[test]
fn shared_hooks_and_those_of_the_first_release_do_the_same() {
    for dialect in [&ported::DIALECT, &ported_per_op::DIALECT] {
        let context = context_of(dialect);
        assert_eq!(round_trip(&context, CUSTOM).as_deref(), Ok(CUSTOM));
        for unlucky in ["i8", "f16"] {
            let error = round_trip(&context, &CUSTOM.replace("i7", unlucky)).unwrap_err();
            assert!(error.contains("must be an integer of a lucky width"), "{error}");
        }
    }
}

#[test]
fn a_trait_of_cpp_is_checked_by_one_hook() {
    let text = CUSTOM.replace("%arg1 : f32\n  %0", "%arg0 : i7\n  %0");
    let context = context_of(&ported::DIALECT);
    assert_eq!(round_trip(&context, &text).unwrap_err(), "'ported.two' op repeats an operand");
    assert_eq!(context.unchecked(), []);
}

#[test]
fn hooks_that_are_left_out_act_as_in_a_loaded_dialect() {
    let mut loaded = Tool::new("ported").context();
    opsmith_opt::load(&mut loaded, &opsmith_opt::Config::new(), "src/ported.td").unwrap();
    let bare = context_of(&ported_bare::DIALECT);
    for context in [&bare, &loaded] {
        assert_eq!(round_trip(context, GENERIC).as_deref(), Ok(GENERIC));
        let error = round_trip(context, &GENERIC.replace("i8", "f16")).unwrap_err();
        assert!(error.contains("must be an integer of a lucky width"), "{error}");
        let error = round_trip(context, CUSTOM).unwrap_err();
        assert!(error.ends_with("form without the hook `ported.ParsePlain`"), "{error}");
    }
    assert_eq!(bare.unchecked(), loaded.unchecked());
    // The trait, the constraint and the text of the type.
    assert_eq!(bare.unchecked().len(), 3);
}

#[test]
fn a_printer_that_is_not_written_is_an_error() {
    let context = context_of(&ported::DIALECT);
    let (mut ir, top) = Ir::parse(&context, "", "module {}").unwrap();
    let target = *IntegerType::get(&context, 8);
    let handle = ported::HandleType::get(&context, target).unwrap();
    ir.set_attr(top, "a.type", TypeAttr::get(&context, handle));
    let mut text = Vec::new();
    let error = ir.op(top).print(&mut text, PrintOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "`TypeSyntax` is not written yet");
    assert!(!String::from_utf8_lossy(&text).contains("not written"));
}
