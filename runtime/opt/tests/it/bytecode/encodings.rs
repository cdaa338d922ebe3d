//! What follows from a dialect's definitions, and what needs its own encoding.

use std::fs;

use opsmith_ir::bytecode::{Encoding, LATEST_VERSION, Reader, Writer};
use opsmith_ir::{Context, Diagnostic, Ir, OpaqueType, Result, Type, TypeId};

use super::{context, in_full, read, stored, written};

fn error(context: &Context, bytes: Vec<u8>) -> String {
    Ir::read(context, "in", bytes).err().unwrap().message().to_owned()
}

fn with_definitions(definitions: &str) -> Context {
    let (mut context, folder) = (context(), tempfile::tempdir().unwrap());
    let file = folder.path().join("dialect.ops");
    fs::write(&file, format!("include \"prelude.ops\"\n{definitions}")).unwrap();
    opsmith_opt::load(&mut context, &opsmith_opt::Config::new(), file).unwrap();
    context
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// One type of MLIR's `quant` dialect, as its C++ encodes it.
struct Quant;

const ANY: u64 = 1;
const SIGNED: u64 = 1;

impl Encoding for Quant {
    fn read_type(&self, reader: &mut Reader<'_>) -> Result<TypeId> {
        if (reader.varint()?, reader.varint()?) != (ANY, SIGNED) {
            return Err(Diagnostic::error("expected a signed `!quant.any`"));
        }
        let (storage, min, max) = (reader.ty()?, reader.signed_varint()?, reader.signed_varint()?);
        Ok(OpaqueType::get(reader.context(), "quant", &format!("any<{storage}<{min}:{max}>>")).id())
    }

    fn write_type(&self, ty: Type<'_>, writer: &mut Writer<'_>) {
        if ty.to_string() == "!quant.any<i8<-8:7>>" {
            writer.varint(ANY).varint(SIGNED).ty(TypeId::I8).signed_varint(-8).signed_varint(7);
        }
    }
}

#[test]
fn a_hook_stands_in_for_an_encoding_in_cpp() {
    let (plain, mut hooked) = (context(), context());
    let message = error(&plain, stored("mlir-22/quant.mlirbc"));
    assert!(message.contains("dialect 'quant' has an encoding of its own"), "{message}");
    assert!(message.contains("mlir-opt --mlir-print-op-generic"), "{message}");

    hooked.attach_encoding("quant", Quant);
    let (ir, top) = read(&hooked, stored("mlir-22/quant.mlirbc"));
    assert!(ir.op(top).to_string().contains("@f(!quant.any<i8<-8:7>>)"));

    let (ir, top) = read(&hooked, "func.func private @f(!quant.any<i8<-8:7>>, !quant.other)");
    let bytes = written(ir.op(top), LATEST_VERSION);
    assert!(contains(&bytes, b"!quant.other") && !contains(&bytes, b"!quant.any"));
    let (copy, copy_top) = read(&hooked, bytes);
    assert_eq!(in_full(copy.op(copy_top)), in_full(ir.op(top)));
}

#[test]
fn the_properties_of_an_op_need_only_its_definition() {
    let message = error(&context(), stored("mlir-22/emitc.mlirbc"));
    assert!(message.contains("unknown op 'emitc.verbatim'") && message.contains("--load"));

    let loaded = with_definitions(
        r#"def C : Dialect { let name = "emitc"; }
           def V : Op<C, "verbatim"> { let arguments = (ins StrAttr:$value); }"#,
    );
    let (ir, top) = read(&loaded, stored("mlir-22/emitc.mlirbc"));
    assert!(ir.op(top).to_string().contains(r#""emitc.verbatim"() <{value = "text"}>"#));
}

#[test]
fn native_properties_are_laid_out_as_by_mlir_tblgen() {
    let context = with_definitions(
        r#"def D : Dialect { let name = "d"; }
           def O : Op<D, "o", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
             let arguments = (ins
               I32Prop:$z, UnitProp:$flag, OptionalProp<I64Prop>:$none, OptionalProp<I64Prop>:$some,
               IntArrayProp<I32Prop>:$list, ArrayProp<BoolProp>:$flags, OptionalAttr<I32Attr>:$attr,
               Variadic<I1>:$a, Variadic<I1>:$b);
             let results = (outs Variadic<I1>:$c, Variadic<I1>:$d);
           }"#,
    );
    let text = r#"%0 = "d.o"(%0, %0) <{z = -1 : i32, flag, some = 3, list = array<i32: 1, 200>,
        flags = [true], operandSegmentSizes = array<i32: 0, 2>, resultSegmentSizes = array<i32: 1, 0>
    }> : (i1, i1) -> i1"#;
    let (ir, top) = read(&context, text);
    let bytes = written(ir.op(top), LATEST_VERSION);
    let fields: [&[u8]; 9] = [
        &[1],                                                 // attr
        &[0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF], // z
        &[1],                                                 // flag
        &[0],                                                 // none
        &[1, 7],                                              // some
        &[5, 3, 0x22, 3],                                     // list
        &[3, 1],                                              // flags
        &[9, 1, 5],                                           // operandSegmentSizes
        &[9, 3, 1],                                           // resultSegmentSizes
    ];
    assert!(bytes.ends_with(&fields.concat()), "{bytes:?}");
    for bytes in [bytes, written(ir.op(top), 5)] {
        let (copy, copy_top) = read(&context, bytes);
        assert_eq!(in_full(copy.op(copy_top)), in_full(ir.op(top)));
    }
}

#[test]
fn text_inside_a_file_shares_its_resources_and_distinct_attributes() {
    let context = with_definitions(
        r#"def D : Dialect { let name = "d"; }
           def Box : AttrDef<D, "Box"> {
             let mnemonic = "box";
             let parameters = (ins "Attr":$content);
             let assemblyFormat = "`<` $content `>`";
           }"#,
    );
    let text = r#""x.a"() {
        a = #d.box<[distinct[0]<1>, distinct[1]<distinct[0]<1>>]>, b = #d.box<distinct[2]<1>>,
        c = #d.box<distinct[0]<1>>, d = distinct[0]<1>, e = #d.box<"distinct[1000000001]">,
        f = #d.box<dense_resource<r> : tensor<1xi8>>, g = dense_resource<r> : tensor<1xi8>,
        h = #d.box<dense_resource<only_here> : tensor<1xi8>>
    } : () -> ()
    {-# dialect_resources: {builtin: {r: "0x0100000001", only_here: "0x0100000002"}} #-}"#;
    let (ir, top) = read(&context, text);
    let (copy, copy_top) = read(&context, written(ir.op(top), LATEST_VERSION));
    assert_eq!(in_full(copy.op(copy_top)), in_full(ir.op(top)));
}
