use serde_json::json;

use crate::client::{Client, list, string};

#[test]
fn a_broken_document_has_an_outline() {
    let text = "class A { int n; }\nlet n = 1 in { def B : A; }\ndef : A;\ndef C : A { let";
    let mut client = Client::with(&[("a.td", text)]);
    let symbols = list(&client.ask("documentSymbol", "a.td", "|class"));
    assert_eq!(symbols.iter().map(|it| string(&it["name"])).collect::<Vec<_>>(), ["A", "B", "C"]);
    assert_eq!(symbols[0]["children"][0]["name"], "n");
}

#[test]
fn the_workspace_is_searched() {
    let mut client = Client::toy();
    let found = client.request("workspace/symbol", json!({ "query": "top" })).unwrap();
    let locations = list(&found).iter().map(|it| it["location"].clone()).collect();
    assert_eq!(client.show(&locations), ["base.ops:4:Toy_Op", "toy.ops:12:TurnOp"]);
}
