//! Making and reading builtin types and attributes from Rust.

use opsmith_ir::{
    AffineExpr, AffineMapAttr, Attr, Context, DYNAMIC, DenseArrayAttr, DenseElementsAttr,
    DenseResourceAttr, DictionaryAttr, IntegerAttr, IntegerType, Ir, MemRefType, StringAttr, Type,
    TypeId, VectorType,
};

#[test]
fn what_is_built_is_what_is_parsed() {
    let context = &Context::new();
    let vector = VectorType::get(context, &[2, 2], IntegerType::get(context, 7)).unwrap();
    assert_eq!(Type::parse(context, "vector<2x2xi7>").unwrap(), vector);

    let (d0, s0) = (AffineExpr::dim(context, 0), AffineExpr::symbol(context, 0));
    let one = IntegerAttr::index(context, 1);
    let built: [(Attr<'_>, &str); 4] = [
        (
            *DenseElementsAttr::from_i64s(context, vector, [1, 2, 3, -4]).unwrap(),
            "dense<[[1, 2], [3, -4]]> : vector<2x2xi7>",
        ),
        (*DenseArrayAttr::get(context, &[1.5_f32]), "array<f32: 1.500000e+00>"),
        (
            *AffineMapAttr::get(context, 1, 1, [s0 + d0 * 2 - 1]).unwrap(),
            "affine_map<(d0)[s0] -> (d0 * 2 + s0 - 1)>",
        ),
        (
            *DictionaryAttr::get(
                context,
                ["b", "a"].map(|name| (StringAttr::get(context, name), one)),
            ),
            "{a = 1 : index, b = 1 : index}",
        ),
    ];
    for (attr, text) in built {
        assert_eq!(attr.to_string(), text);
        assert_eq!(Attr::parse(context, text).unwrap(), attr);
    }
}

#[test]
fn constructors_refuse_what_text_could_not_say() {
    let context = &Context::new();
    let vector = VectorType::get(context, &[3], TypeId::I8).unwrap();
    let errors = [
        VectorType::get(context, &[DYNAMIC], TypeId::I8).map(drop),
        IntegerAttr::get(context, TypeId::F32, 1).map(drop),
        DenseElementsAttr::from_i64s(context, vector, [1, 2]).map(drop),
        DenseElementsAttr::splat(context, vector, IntegerAttr::i32(context, 1)).map(drop),
        AffineMapAttr::get(context, 1, 0, [AffineExpr::dim(context, 1)]).map(drop),
    ];
    assert_eq!(
        errors.map(|result| result.unwrap_err().message().to_owned()),
        [
            "vector types must have positive constant sizes but got -9223372036854775808",
            "expected integer or index type",
            "'vector<3xi8>' cannot hold 2 elements",
            "'vector<3xi8>' cannot hold 1 : i32",
            "'d1' needs more than 1 dimensions and 0 symbols",
        ]
    );
}

#[test]
fn layouts_give_strides() {
    let context = &Context::new();
    let strides = |text| {
        let layout = Type::parse(context, text).unwrap().cast::<MemRefType>().unwrap().strides()?;
        Some((layout.offset(), layout.strides().to_vec()))
    };
    assert_eq!(strides("memref<2x?x3x4xf32>"), Some((0, vec![DYNAMIC, 12, 4, 1])));
    assert_eq!(
        strides("memref<2x3xf32, affine_map<(i, j)[s] -> (i * s + j * 2 + 5)>>"),
        Some((5, vec![DYNAMIC, 2]))
    );
    assert_eq!(strides("memref<8xf32, affine_map<(i) -> (i mod 4)>>"), None);
}

#[test]
fn two_resources_of_one_name_are_printed_apart() {
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    let (mut ir, top) = Ir::parse(&context, "-", "").unwrap();
    let ty = Type::parse(&context, "tensor<1xi8>").unwrap().cast().unwrap();
    for (name, byte) in [("x.a", 10), ("x.b", 11)] {
        ir.set_attr(top, name, DenseResourceAttr::create(&context, ty, "data", 1, [byte].into()));
    }
    let (again, top) = Ir::parse(&context, "-", &ir.op(top).to_string()).unwrap();
    let blob = |name| again.op(top).attr(name)?.cast::<DenseResourceAttr>()?.bytes();
    assert_eq!([blob("x.a"), blob("x.b")], [Some(&[10][..]), Some(&[11][..])]);
}
