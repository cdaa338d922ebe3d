//! Types, attributes and enums.

use opsmith_ir::{Attr, Type, TypeId};
use released::kit::*;

use released::TOOL;

#[test]
fn a_made_type_is_the_parsed_one() {
    let context = TOOL.context();
    let made = QueueType::get(&context, TypeId::I32, Some(4), true).unwrap();
    let text = "!kit.queue<item = i32, depth = 4, blocking = true>";
    assert_eq!(Type::parse(&context, text).unwrap().cast::<QueueType>(), Some(made));
    assert_eq!((made.item().id(), made.depth(), made.blocking()), (TypeId::I32, Some(4), true));
    assert!(!made.is::<TileType>());
}

#[test]
fn making_a_type_runs_its_checks() {
    let context = TOOL.context();
    let message = |element, shape| {
        TileType::get(&context, element, shape, Mode::Fast).unwrap_err().message().to_owned()
    };
    assert_eq!(message(TypeId::F32, &[0]), "the sizes of a tile are positive");
    assert!(TileType::get(&context, TypeId::I32, &[1], Mode::Fast).is_err());
}

#[test]
fn parameters_read_as_plain_values() {
    let context = TOOL.context();
    let attr = Attr::parse(&context, r#"#kit.ratio<0.25 of "m", "s"> : f32"#).unwrap();
    let ratio = attr.cast::<RatioAttr>().unwrap();
    assert_eq!((ratio.value(), ratio.units().to_vec()), (0.25, vec!["m", "s"]));
    assert_eq!(ratio.r#type(), TypeId::F32);
}

#[test]
fn enums_convert_to_and_from_values_and_text() {
    assert_eq!(Level::ALL, [Level::Low, Level::Top]);
    assert_eq!((Level::Top.value(), Level::from_value(2)), (0x8000_0000, None));
    assert_eq!(
        (Mode::from_text("exact"), Mode::Fast.to_string()),
        (Some(Mode::Exact), "fast".into())
    );

    let all = Access::from_text("run|read|write").unwrap();
    assert!(all.contains(Access::BOTH) && !all.without(Access::READ).contains(Access::BOTH));
    assert_eq!(
        (all.to_string(), Access::default().to_string()),
        ("both|run".into(), "none".into())
    );
    assert_eq!(Access::from_value(8), None);
}
