//! Declared passes, from Rust.

use opsmith_ir::Ir;
use opsmith_ir::passes::Transform;
use opsmith_transforms::{Pipeline, RunOptions};
use sampler::passes::Tally;

use crate::TOOL;

const INPUT: &str = "func.func @f() { return }\nfunc.func @g() { return }";

fn notices(ir: &mut Ir<'_>) -> Vec<String> {
    ir.take_notices().iter().map(|notice| notice.message().to_owned()).collect()
}

#[test]
fn a_pass_keeps_its_state_from_run_to_run() {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "input", INPUT).unwrap();
    let mut tally = Tally::default().scale(1.0).limit(Some(1)).names(["func.func".to_owned()]);
    tally.run(&mut ir, top).unwrap();
    tally.run(&mut ir, top).unwrap();
    assert_eq!(notices(&mut ir), ["run 1: 2 ops", "too many", "run 2: 2 ops"]);
    assert_eq!((tally.state, tally.statistics.num_seen), (2, 4));
}

#[test]
fn options_are_read_from_text_and_statistics_add_up() {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "input", INPUT).unwrap();
    let text =
        r#"any(func.func(tally{label="a, b} c" names={func.func,func.return} scale=2 loud}))"#;
    let mut pipeline = Pipeline::parse(text, &[Tally::PASS]).unwrap();
    let report = pipeline.run_with(&mut ir, top, &RunOptions::default(), &mut std::io::sink());
    assert_eq!(notices(&mut ir), ["run 1: 4 a, b} c"; 2]);
    let counted = report.steps[1].statistics.iter().map(|it| (it.name, it.summary, it.count));
    assert_eq!(counted.collect::<Vec<_>>(), [("num-seen", "Ops counted", 4)]);

    let error = Pipeline::parse("any(tally{limit=256})", &[Tally::PASS]).unwrap_err();
    assert_eq!(
        error.message(),
        "the option 'limit' of 'tally' takes an integer from 0 to 255, not '256'"
    );
}
