//! Random projects keep each verifier through `opsmith migrate`, and a second run changes nothing.

use fastrand::Rng;

use crate::scratch::{Scratch, assert_has};

const CLASSES: usize = 4;
const OPS: usize = 8;

/// What a class or op says of `verifier`.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Inherited,
    Unset,
    Trivial,
    Overload,
    Shared,
    Inline,
}

impl Field {
    fn random(rng: &mut Rng) -> Self {
        use Field::*;
        rng.choice([Inherited, Inherited, Inherited, Unset, Trivial, Overload, Shared, Inline])
            .unwrap()
    }

    /// A class or op that sets the field, in one of the ways to write that.
    fn declare(self, head: &str, rng: &mut Rng) -> String {
        let body = match self {
            Self::Inherited => return format!("{head};\n"),
            Self::Unset => return format!("{head} {{\n  let verifier = ?;\n}}\n"),
            Self::Trivial => "return success();",
            Self::Overload => "return ::verify(*this);",
            Self::Shared => "return verifyAny(getOperation());",
            Self::Inline => "if (odd()) return emitError(); return success();",
        };
        let value = if rng.bool() { format!("[{{ {body} }}]") } else { format!("\"{body}\"") };
        match rng.u8(..3) {
            0 => format!("let verifier = {value} in\n{head};\n"),
            1 => format!("{head} {{ let verifier = {value}; }}\n"),
            _ => format!("{head} {{\n  // Checks it.\n  let verifier = {value};\n}}\n"),
        }
    }
}

/// Writes a project, and tells for each op whether it has a verifier that can fail.
fn write_project(scratch: &Scratch, rng: &mut Rng) -> Vec<bool> {
    let mut definitions = String::from(
        "class Dialect { string name; string cppNamespace; }
class Op<Dialect dialect, string mnemonic> {
  Dialect opDialect = dialect;
  code verifier = ?;
  bit hasVerifier = 0;
}
def Made_Dialect : Dialect { let name = \"made\"; let cppNamespace = \"made\"; }
class Base0<string mnemonic> : Op<Made_Dialect, mnemonic>;\n",
    );
    let mut code = String::from(
        "using namespace made;\n
static LogicalResult verifyAny(Operation *op) { return op->emitError(); }\n",
    );
    let mut classes = vec![Field::Unset];
    let (mut verified, mut has_code) = (Vec::new(), false);
    for index in 1..=CLASSES + OPS {
        // Each class gets an op, since one with none is left alone.
        let is_first_op_of_class = (CLASSES + 1..=2 * CLASSES).contains(&index);
        let parent =
            if is_first_op_of_class { index - CLASSES } else { rng.usize(..classes.len()) };
        let own = Field::random(rng);
        let field = if own == Field::Inherited { classes[parent] } else { own };
        let op = verified.len();
        let head = if index <= CLASSES {
            classes.push(field);
            format!("class Base{index}<string mnemonic> : Base{parent}<mnemonic>")
        } else {
            verified.push(!matches!(field, Field::Unset | Field::Trivial));
            has_code |= matches!(field, Field::Overload | Field::Shared);
            if field == Field::Overload {
                code += &format!(
                    "\nstatic LogicalResult verify(N{op}Op op) {{ return op.emitError(); }}\n"
                );
            }
            format!("def Made_N{op}Op : Base{parent}<\"n{op}\">")
        };
        definitions += &own.declare(&head, rng);
    }
    if !has_code {
        code += "\nvoid N0Op::print() {}\n";
    }
    scratch.write("Ops.td", definitions);
    scratch.write("Ops.cpp", code);
    verified
}

#[test]
fn no_verifier_is_lost_and_a_second_run_changes_nothing() {
    for seed in 0..60 {
        let scratch = Scratch::new("migrate-random");
        let verified = write_project(&scratch, &mut Rng::with_seed(seed));
        let migrate = || {
            let ended = scratch.opsmith(&["migrate", "--write", "."]).assert().success();
            assert_has(str::from_utf8(&ended.get_output().stderr).unwrap(), "left alone: 0");
            (scratch.read("Ops.td"), scratch.read("Ops.cpp"))
        };
        let (definitions, code) = migrate();
        let records = scratch.opsmith(&["records", "Ops.td"]).assert().success();
        let records: serde_json::Value =
            serde_json::from_slice(&records.get_output().stdout).unwrap();
        for (op, &verified) in verified.iter().enumerate() {
            let record = &records[format!("Made_N{op}Op")];
            let bodies = code.matches(&format!("LogicalResult N{op}Op::verify()")).count();
            let context = format!("op {op} of seed {seed}:\n{definitions}\n{code}");
            assert!(record["verifier"].is_null(), "{context}");
            assert_eq!(record["hasVerifier"], u8::from(verified), "{context}");
            assert_eq!(bodies, usize::from(verified), "{context}");
        }
        assert_eq!(migrate(), (definitions, code), "seed {seed}");
    }
}
