use lsp_server::ErrorCode;
use opsmith_editor::Ending;
use serde_json::{Value, json};

use crate::client::{BASE, Client, OPS, position};

const AT_A_PLACE: [&str; 10] = [
    "codeAction",
    "completion",
    "definition",
    "documentSymbol",
    "formatting",
    "hover",
    "implementation",
    "prepareRename",
    "references",
    "rename",
];

/// Asks everything about a position. An answer may be empty or a refusal, but one must come.
fn ask_everything(client: &mut Client, uri: &str, position: &Value) {
    let params = json!({
        "textDocument": { "uri": uri },
        "position": position,
        "range": { "start": position, "end": position },
        "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
        "options": { "tabSize": 2, "insertSpaces": true },
        "newName": "other",
    });
    for what in AT_A_PLACE {
        if let Err(error) = client.request(&format!("textDocument/{what}"), params.clone()) {
            assert_eq!(error.code, ErrorCode::RequestFailed as i32, "{what}: {error:?}");
        }
    }
}

#[test]
fn the_phases_are_kept() {
    let mut client = Client::start(&[]);
    let mut code = |method, params| client.request(method, params).err().map(|it| it.code);
    assert_eq!(code("shutdown", Value::Null), Some(ErrorCode::ServerNotInitialized as i32));
    assert_eq!(code("initialize", json!({ "capabilities": {} })), None);
    assert_eq!(code("shutdown", Value::Null), None);
    assert_eq!(
        code("workspace/symbol", json!({ "query": "" })),
        Some(ErrorCode::InvalidRequest as i32)
    );
    assert_eq!(client.exit(), Ending::Orderly);
    assert_eq!(Client::toy().exit(), Ending::Abrupt);
}

#[test]
fn bad_messages_are_survived() {
    let mut client = Client::toy();
    let mut code = |method, params| client.request(method, params).unwrap_err().code;
    assert_eq!(code("nothing", Value::Null), ErrorCode::MethodNotFound as i32);
    assert_eq!(code("textDocument/hover", json!([1])), ErrorCode::InvalidParams as i32);
    client.send_bytes(b"Content-Length: 3\r\n\r\n{\"\xff");
    client.send_bytes(b"Content-Length: 2\r\n\r\n[]");
    client.notify("textDocument/didChange", json!({ "textDocument": 1 }));

    let (open, far) = (client.uri("toy.ops"), json!({ "line": u32::MAX, "character": u32::MAX }));
    let in_a_character = json!({ "line": 12, "character": 6 });
    let changes = json!([{ "range": { "start": far, "end": in_a_character }, "text": "" }]);
    for uri in [open, client.uri("closed.ops"), "untitled:1".to_owned()] {
        let document = json!({ "uri": uri, "version": 2 });
        client.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
        ask_everything(&mut client, &uri, &far);
        ask_everything(&mut client, &uri, &in_a_character);
    }
    assert_eq!(client.messages.len(), 3, "{:?}", client.messages);
    assert_eq!(client.locate("definition", "toy.ops", "let |cost"), ["base.ops:5:cost"]);
}

#[test]
fn a_buffer_without_a_file_is_served() {
    let mut client = Client::toy();
    let document = json!({ "uri": client.uri("new/unsaved.ops"), "languageId": "tablegen", "version": 0, "text": "def A;" });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    client.set("new/unsaved.ops", "def A : B;");
    assert_eq!(client.diagnostics("new/unsaved.ops"), ["1:B: cannot find the class `B`"]);
}

#[test]
fn every_request_is_answered_whatever_is_half_typed() {
    const SCRAPS: [&str; 16] = [
        "",
        "\"",
        "$",
        "[{",
        "/*",
        "}",
        "{",
        "<",
        "😀",
        "\r\n",
        "def ",
        "let ",
        ".",
        "#",
        "include \"",
        "\n#ifdef ",
    ];
    let whole = OPS.replace("include \"base.ops\"", BASE);
    let mut client = Client::with(&[("toy.ops", &whole)]);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let start = whole.floor_char_boundary(random.usize(..whole.len()));
        let end = whole.floor_char_boundary(start + random.choice([0, 1, 5, 10_000]).unwrap());
        let scrap = random.choice(SCRAPS).unwrap();
        let text = [&whole[..start], scrap, &whole[end..]].concat();
        client.set("toy.ops", &text);
        let uri = client.uri("toy.ops");
        for offset in [start + scrap.len(), text.floor_char_boundary(random.usize(..=text.len()))] {
            ask_everything(&mut client, &uri, &position(&text, offset));
        }
    }
}
