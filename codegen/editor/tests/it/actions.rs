use serde_json::{Value, json};

use crate::client::{BASE, Client, OPS, list, string};

#[test]
fn a_quick_fix_undoes_each_slip() {
    let mut client = Client::toy();
    for (right, slip) in [
        ("\"$angle", "\"$an|lge"),
        ("attr-dict", "attr-|dcit"),
        ("`degrees` attr-dict\"", "`degrees`|\""),
        ("hasFolder", "has|Fodler"),
        ("AnyInteger:$lhs", "Any|Intger:$lhs"),
        ("Binary<\"sub", "Bin|ray<\"sub"),
        ("\"base.ops\"", "\"ba|ses.ops\""),
        ("include", "|#include"),
        ("cost = 2;", "cost = 2|"),
        ("let cost", "|cost"),
        ("I32:$lhs,", "I32:$lhs|"),
        ("I32:$lhs", "I32| $lhs"),
        ("I32:$lhs", "I32:|lhs"),
        ("I32:$rhs)", "I32:$rhs|,)"),
        ("(ins I32", "(ou|ts I32"),
        ("(ins I32", "(ins|, I32"),
        ("\"turn\">", "\"turn\">|, Toy_Op<\"turn\">"),
    ] {
        client.set("toy.ops", &OPS.replacen(right, &slip.replace('|', ""), 1));
        let actions = client.ask("codeAction", "toy.ops", slip);
        client.apply(&actions[0]["edit"]);
        assert_eq!(client.text("toy.ops"), OPS, "{slip}: {actions}");
    }
}

#[test]
fn stubs_are_written_for_one_op_and_then_found() {
    let ops = OPS.replace("let cost = 2;", "let hasVerifier = 1;");
    let mut client = Client::with(&[("src/toy.ops", &ops), ("src/base.ops", BASE)]);
    let write_stubs = |client: &mut Client, place| {
        let actions = list(&client.ask("codeAction", "src/toy.ops", place));
        actions.iter().for_each(|action| client.apply(&action["edit"]));
        actions.iter().map(|action| string(&action["title"])).collect::<Vec<_>>()
    };
    let impls = |client: &Client| {
        let text = client.text("src/hooks.rs");
        text.lines().filter(|it| it.starts_with("impl")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(
        write_stubs(&mut client, "Sub|Op"),
        ["write the missing stubs of `SubOp` in hooks.rs"]
    );
    assert_eq!(impls(&client), ["impl Verify for SubOp<'_> {"]);
    let first = client.text("src/hooks.rs");
    write_stubs(&mut client, "let |summary");
    assert!(client.text("src/hooks.rs").starts_with(&first));
    assert_eq!(impls(&client)[1..], ["impl Verify for AddOp<'_> {", "impl Fold for AddOp<'_> {"]);
    assert_eq!(write_stubs(&mut client, "Add|Op"), [""; 0]);

    let text = client.text("src/hooks.rs");
    let line = text.lines().position(|it| it.starts_with("impl Verify for AddOp")).unwrap() + 1;
    for what in ["definition", "implementation"] {
        assert_eq!(
            client.locate(what, "src/toy.ops", "has|Verifier"),
            [format!("src/hooks.rs:{line}:Verify")]
        );
    }
    assert_eq!(client.locate("implementation", "src/toy.ops", "Add|Op").len(), 2);
}

#[test]
fn a_document_is_formatted_unless_it_is_broken() {
    let mut client = Client::with(&[("a.td", "def  A;\r\ndef B;\r\n\r\n\r\n/* 😀 */  def C ;")]);
    let format = |client: &mut Client| {
        let options = json!({ "options": { "tabSize": 8, "insertSpaces": false } });
        client.try_ask("formatting", "a.td", "|def", options).unwrap()
    };
    let edits = format(&mut client);
    client.apply_to("a.td", &edits);
    assert_eq!(client.text("a.td"), "def A;\r\ndef B;\r\n\r\n/* 😀 */ def C;\r\n");
    assert_eq!(format(&mut client), json!([]));
    client.set("a.td", "def  A");
    assert_eq!(format(&mut client), Value::Null);
}
