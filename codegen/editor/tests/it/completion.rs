use crate::client::{Client, OPS, list, string};

/// The labels on offer at the `|` of `more`, which is typed at the end of the toy dialect.
fn offers(client: &mut Client, more: &str) -> Vec<String> {
    client.set("toy.ops", &format!("{OPS}// More.\n{}", more.replace('|', "")));
    let found = client.ask("completion", "toy.ops", &format!("// More.\n{more}"));
    list(&found["items"]).iter().map(|item| string(&item["label"])).collect()
}

#[test]
fn each_place_gets_its_kind_of_name() {
    let op = "def X : Toy_Op<\"x\"> { let arguments = (ins I32:$first);";
    let mut client = Client::toy();
    for (more, wanted, unwanted) in [
        ("de|", "defvar", "AddOp"),
        ("def X : |", "Toy_Op", "AddOp"),
        ("def X : Bin|\ndef Y;", "Binary", "Toy_Op"),
        ("multiclass Many { def a; } defm X : |", "Many", "AddOp"),
        ("def X : Toy_Op<\"x\", [Pu|", "Pure", "push"),
        ("def X : Toy_Op<\"x\"> {\n  let |", "hasVerifier", "AddOp"),
        ("def X : Toy_Op<\"x\"> {\n  let co|\n  let summary = \"\";\n}", "cost", "Commutative"),
        ("let has| in def X : Toy_Op<\"x\">;", "hasFolder", "HasParent"),
        ("def X : Toy_Op<\"x\"> { let arguments = (ins |); }", "AnyInteger", "defvar"),
        ("class C<int width> { int a = wi|", "width", "AddOp"),
        ("class C<int width>; def X { int a = wi|", "TypesMatchWith", "width"),
        ("defvar x = AddOp.|", "cost", "AddOp"),
        ("class C<Type t> { string s = t.|; }", "summary", "cost"),
        ("include \"|", "base.ops", "arith.ops"),
        ("include \"dialects/ar|\"", "arith.ops", "base.ops"),
        (&format!("{op} let assemblyFormat = \"$|\"; }}"), "first", "angle"),
        (&format!("{op} let assemblyFormat = \"$f|\n}}"), "first", "attr-dict"),
        (&format!("{op} let assemblyFormat = [{{ $first attr-d| }}]; }}"), "attr-dict", "type"),
        (&format!("{op} let assemblyFormat = \"type(|)\"; }}"), "$first", "params"),
        ("def T : TypeDef<Toy, \"T\"> { let assemblyFormat = \"|\"; }", "params", "attr-dict"),
        (
            "def X : Toy_Op<\"x\", [AllTypesMatch<[\"|\"]>]> { let results = (outs I1:$out); }",
            "out",
            "lhs",
        ),
        ("def : Pat<(AddOp $a, $b), (SubOp $|", "b", "lhs"),
    ] {
        let found = offers(&mut client, more);
        let has = |label| found.iter().any(|it| it == label);
        assert!(has(wanted) && !has(unwanted), "{more}: {found:?}");
    }
}

#[test]
fn prose_gets_nothing() {
    let mut client = Client::toy();
    for more in ["// Any|", "/* Any| */", "def X : Toy_Op<\"x\"> { let summary = \"Any|\"; }"] {
        assert_eq!(offers(&mut client, more), [""; 0], "{more}");
    }
}
