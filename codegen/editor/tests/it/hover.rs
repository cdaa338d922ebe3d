use snapbox::{assert_data_eq, str};

use crate::client::{Client, string};

fn hover(client: &mut Client, place: &str) -> String {
    string(&client.ask("hover", "toy.ops", place)["contents"]["value"])
}

#[test]
fn an_op_shows_its_summary_syntax_and_builder_even_in_a_broken_file() {
    let mut client = Client::toy();
    let shown = hover(&mut client, "Add|Op");
    assert_data_eq!(
        &shown,
        str![[r#"
```tablegen
def AddOp : Binary<"add">
```

Adds two numbers

```text
toy.add $lhs `,` $rhs attr-dict `:` type($lhs)
```

```rust
impl AddOp {
    fn build(builder: &mut Builder, lhs: ValueId, rhs: ValueId) -> Result<Id<Self>>;
}
```
"#]]
    );
    client.replace("toy.ops", "let cost = 2;", "let co");
    assert_eq!(hover(&mut client, "Add|Op"), shown);
}

#[test]
fn a_constraint_shows_its_summary() {
    let mut client = Client::toy();
    assert!(hover(&mut client, "I|32").contains("\n32-bit signless integer"));
    assert!(hover(&mut client, "Vari|adic").contains("\nvariadic of 32-bit float"));
    assert_eq!(hover(&mut client, "\"$an|gle"), "```tablegen\nF32:$angle\n```\n\n32-bit float");
}

#[test]
fn a_class_and_a_field_show_their_comments() {
    let mut client = Client::toy();
    assert!(hover(&mut client, "Toy_|Op").ends_with("traits>\n```\n\nAn op of the toy dialect."));
    assert_eq!(hover(&mut client, "let co|st"), "```tablegen\nint cost = 1;\n```\n\nIn cycles.");
}
