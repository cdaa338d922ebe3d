//! One op, from its definition to its hand-written verifier.

#[test]
fn the_hook_rejects_an_op_with_no_operands() {
    let empty = r#"%0 = "shape.assuming_all"() : () -> !shape.witness"#;
    let error = opsmith_opt::check("a.mlir", empty).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a.mlir:1:6: error: 'shape.assuming_all' op no operands specified"
    );

    let valid = "%w = \"t.w\"() : () -> !shape.witness\n\
                 %0 = \"shape.assuming_all\"(%w) : (!shape.witness) -> !shape.witness";
    assert_eq!(opsmith_opt::check("a.mlir", valid), Ok(()));
}
