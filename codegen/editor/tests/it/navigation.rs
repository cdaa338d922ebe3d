use serde_json::json;

use crate::client::{BASE, Client, OPS};

fn rename(client: &mut Client, place: &str, new: &str) -> Result<(), String> {
    let edit = client.try_ask("rename", "toy.ops", place, json!({ "newName": new }));
    client.apply(&edit.map_err(|error| error.message)?);
    assert_eq!(client.diagnostics("toy.ops"), [""; 0]);
    Ok(())
}

#[test]
fn definitions() {
    let mut client = Client::toy();
    for (place, expected) in [
        ("Bin|ary<\"add\"", "base.ops:7:Binary"),
        ("let |cost", "base.ops:5:cost"),
        ("\"ba|se.ops", "base.ops:1:"),
        ("\"$an|gle", "toy.ops:13:angle"),
        ("`by` |$lhs", "toy.ops:13:lhs"),
    ] {
        assert_eq!(client.locate("definition", "toy.ops", place), [expected], "{place}");
    }
    client.open("base.ops");
    assert_eq!(client.locate("definition", "base.ops", "Toy, mne|monic"), ["base.ops:4:mnemonic"]);
    assert_eq!(client.locate("definition", "toy.ops", "Adds two num|bers"), [""; 0]);
}

#[test]
fn a_built_in_definition_is_in_a_file_that_opens() {
    let mut client = Client::toy();
    let [found] = &client.locate("definition", "toy.ops", "Any|Integer")[..] else { panic!() };
    let (file, _) = found.split_once(':').unwrap();
    assert!(file.ends_with("/prelude/types.ops") && found.ends_with(":AnyInteger"), "{found}");
    client.open(file);
    let inner = client.locate("definition", file, "Type|Constraint<");
    assert!(inner[0].contains("/prelude/predicates.ops:"), "{inner:?}");
}

#[test]
fn definitions_are_found_in_a_broken_statement() {
    let mut client = Client::toy();
    client.replace("toy.ops", "Binary<\"sub\">", "Binary<\"sub");
    assert_eq!(client.locate("definition", "toy.ops", "Bin|ary<\"sub"), ["base.ops:7:Binary"]);
    assert_eq!(client.locate("definition", "toy.ops", "\"$an|gle"), ["toy.ops:13:angle"]);
}

#[test]
fn references_reach_files_that_are_not_open() {
    let other = "\u{feff}include \"base.ops\" def MulOp : Toy_Op<\"mul\">;\r\n";
    let unrelated = "class Toy_Op; def X : Toy_Op;";
    let mut client = Client::with(&[
        ("toy.ops", OPS),
        ("base.ops", BASE),
        ("more.ops", other),
        ("x.td", unrelated),
    ]);
    assert_eq!(
        client.locate("references", "toy.ops", "Toy_|Op"),
        ["base.ops:4:Toy_Op", "base.ops:7:Toy_Op", "more.ops:1:Toy_Op", "toy.ops:12:Toy_Op"]
    );
    assert_eq!(
        client.locate("references", "toy.ops", "\"ba|se.ops"),
        ["more.ops:1:\"base.ops\"", "toy.ops:1:\"base.ops\""]
    );
}

#[test]
fn renaming_an_operand_takes_all_that_share_its_format_and_no_other() {
    let mut client = Client::toy();
    rename(&mut client, "I32:$l|hs", "$left").unwrap();
    assert_eq!(client.text("base.ops"), BASE.replace("lhs", "left"));
    assert_eq!(client.text("toy.ops"), OPS.replacen("$lhs", "$left", 2));
}

#[test]
fn renaming_follows_scopes() {
    let text = r#"
        class A<int n> { int size = n; string who = NAME; }
        class B { int size = 0; }
        class Unrelated { int size = 1; }
        multiclass M<int n> { def _x : A<n = n>; }
        let size = 3 in defm Y : M<1>;
        def Both : A<1>, B { let size = !foldl(0, [1], size, n, !add(size, n)); }
        defvar total = Both.size;
        def op;
        class Pat<dag from, dag to>;
        def : Pat<(op:$whole $x), (op $whole__1, $x)>;
        def : Pat<(op $x), (op $x)>;
    "#;
    let mut client = Client::with(&[("toy.ops", text)]);
    rename(&mut client, "B { int si|ze", "width").unwrap();
    rename(&mut client, "A<int |n", "count").unwrap();
    rename(&mut client, "class |A", "First").unwrap();
    rename(&mut client, "(op $who|le__1", "all").unwrap();
    rename(&mut client, "(op $|x)", "y").unwrap();
    let expected = r#"
        class First<int count> { int width = count; string who = NAME; }
        class B { int width = 0; }
        class Unrelated { int size = 1; }
        multiclass M<int n> { def _x : First<count = n>; }
        let width = 3 in defm Y : M<1>;
        def Both : First<1>, B { let width = !foldl(0, [1], size, n, !add(size, n)); }
        defvar total = Both.width;
        def op;
        class Pat<dag from, dag to>;
        def : Pat<(op:$all $x), (op $all__1, $x)>;
        def : Pat<(op $y), (op $y)>;
    "#;
    snapbox::assert_data_eq!(client.text("toy.ops"), expected);
}

#[test]
fn a_rename_that_cannot_be_whole_is_refused() {
    let text = "include \"prelude.ops\"\ninclude \"../outside.td\"\n\
        foreach i = [1] in def X#i;\ndef Mine { Type t = I32; string a = !repr(X1); Far b; }";
    let mut client = Client::with(&[("toy.ops", text), ("../outside.td", "class Far;")]);
    let mut refusal = |place, new| rename(&mut client, place, new).unwrap_err();
    assert_eq!(refusal("I|32", "x"), "cannot rename `I32`: it is built in");
    assert_eq!(refusal("(X|1", "x"), "cannot rename `X1`: it is computed");
    assert!(refusal("F|ar", "x").ends_with("outside the workspace"));
    assert_eq!(refusal("Mi|ne", "let"), "`let` cannot be a name");
    assert_eq!(refusal("Mi|ne", "a b"), "`a b` cannot be a name");
}

#[test]
fn a_rename_that_would_merge_two_names_is_refused() {
    let text = "def op; class Pat<dag from, dag to>;
        def : Pat<(op $a, $b), (op $b, $a)>;
        def : Pat<(op $c), (op $c)>;
        class C<int n> { int m = 0; int k = n; }";
    let mut client = Client::with(&[("toy.ops", text)]);
    for (place, new, start, end) in [
        ("(op $|a", "b", "cannot rename `a`: `$b` is already in use at ", "toy.ops:2"),
        ("C<int |n", "m", "cannot rename `n`: `m` is already in use at ", "toy.ops:4"),
    ] {
        let refusal = rename(&mut client, place, new).unwrap_err();
        assert!(refusal.starts_with(start) && refusal.ends_with(end), "{refusal}");
    }
    rename(&mut client, "(op $|c", "c").unwrap();
    rename(&mut client, "(op $|c", "a").unwrap();
    assert_eq!(client.text("toy.ops"), text.replace("$c", "$a"));
}
