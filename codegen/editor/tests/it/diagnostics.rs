use serde_json::json;

use crate::client::{BASE, Client, OPS};

const NONE: [&str; 0] = [];

#[test]
fn they_follow_the_typing_and_count_utf16() {
    let mut client = Client::toy();
    assert_eq!(client.diagnostics("toy.ops"), NONE);
    client.replace("toy.ops", "\"$angle", "\"$anlge");
    let [error] = &client.diagnostics("toy.ops")[..] else { panic!() };
    assert!(error.starts_with("14:$anlge: ") && error.contains("help: did you mean `"), "{error}");
    client.replace("toy.ops", "$anlge", "$angle");
    assert_eq!(client.diagnostics("toy.ops"), NONE);
}

#[test]
fn they_follow_an_included_file_in_the_editor_and_on_disk() {
    let mut client = Client::toy();
    client.open("base.ops");
    client.replace("base.ops", "int cost", "int price");
    assert!(client.diagnostics("toy.ops")[0].starts_with("10:cost: `SubOp` has no field `cost`"));
    client.close("base.ops");
    assert_eq!(client.diagnostics("toy.ops"), NONE);

    client.save("base.ops", &format!("{BASE}def : Nothing;"));
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    let [error] = &client.diagnostics("toy.ops")[..] else { panic!() };
    assert!(
        error.starts_with("1:\"base.ops\": in ") && error.contains("base.ops:10: cannot find"),
        "{error}"
    );
}

#[test]
fn a_part_is_read_through_the_file_that_includes_it() {
    let part = OPS.replace("include \"base.ops\"", "");
    let root = format!("{BASE}include \"parts/all.ops\"");
    let mut client = Client::with(&[
        ("parts/ops.ops", &part),
        ("parts/all.ops", "include \"ops.ops\""),
        ("toy.ops", &root),
    ]);
    assert_eq!(client.diagnostics("parts/ops.ops"), NONE);
    client.replace("parts/ops.ops", "I32:$lhs", "I33:$lhs");
    assert_eq!(client.diagnostics("parts/ops.ops").len(), 1);
}

#[test]
fn include_folders_come_from_the_settings() {
    let mut client = Client::with(&[("toy.ops", OPS), ("far/base.ops", BASE)]);
    assert!(client.diagnostics("toy.ops")[0].contains("cannot find `base.ops`"));
    let mut configure = |settings| {
        client.notify(
            "workspace/didChangeConfiguration",
            json!({ "settings": { "opsmith": settings } }),
        );
        client.diagnostics("toy.ops")
    };
    assert_eq!(configure(json!({ "includeDirs": ["far"] })), NONE);
    assert_eq!(configure(json!({ "includes": [] })), NONE);
    assert!(client.messages[0].contains("unknown field `includes`, expected one of `includeDirs`"));
}

#[test]
fn include_folders_come_from_a_compilation_database() {
    let database = r#"--- !FileInfo:
  filepath: "../src/toy.ops"
  includes: "/nowhere;../far"
--- !FileInfo:
  filepath: "../other/other.td"
  includes: "/nowhere"
"#;
    let mut client = Client::with(&[
        ("src/toy.ops", OPS),
        ("src/unlisted.ops", OPS),
        ("far/base.ops", BASE),
        ("build/tablegen_compile_commands.yml", database),
    ]);
    client.open("src/unlisted.ops");
    assert_eq!(client.diagnostics("src/toy.ops"), NONE);
    assert_eq!(client.diagnostics("src/unlisted.ops"), NONE);
}
