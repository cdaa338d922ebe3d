//! The builtin types and attributes that instances are made of, the simplest first.

use opsmith_spec::{Expr, Function};

use crate::context::Context;
use crate::declared::Dynamic;
use crate::declared::eval::{EvalScope, mentions};
use crate::interned::{Attr, MemRefType, RankedTensorType, Type, VectorType};

/// These are also the elements of containers.
const ELEMENTS: &[&str] = &["i32", "f32", "index", "i1", "i64", "i8", "f64", "f16"];

const OTHER_TYPES: &[&str] = &[
    "i16",
    "si32",
    "ui8",
    "i128",
    "bf16",
    "f8E5M2",
    "f8E8M0FNU",
    "none",
    "complex<f32>",
    "tuple<>",
    "tuple<i32, f32>",
    "() -> ()",
    "(i32) -> i32",
    "(i1, f32) -> (f32, i1)",
    "!any.type",
    "!any.type<1>",
    "tensor<*xf32>",
    "memref<*xf32>",
    "memref<4xf32, strided<[2]>>",
    "memref<4xf32, 1>",
    "memref<vector<4xf32>>",
    "memref<4xvector<4xf32>>",
    "vector<[4]xf32>",
    "vector<[4]xi1>",
    "vector<[4]xindex>",
];

const ANY_SIZE: i64 = crate::interned::DYNAMIC;

const SHAPES: &[&[i64]] = &[
    &[4],
    &[],
    &[1],
    &[2],
    &[8],
    &[ANY_SIZE],
    &[4, 4],
    &[2, 4],
    &[4, 2],
    &[ANY_SIZE, ANY_SIZE],
    &[2, 4, 8],
];

const ATTRS: &[&str] = &[
    "0",
    "1",
    "2",
    "-1",
    "1 : i32",
    "0 : index",
    "1 : i8",
    "true",
    "false",
    "1.5 : f32",
    "-0.0",
    "unit",
    r#""a""#,
    r#""a" : i32"#,
    "@a",
    "@a::@b",
    "i32",
    "() -> ()",
    "!any.type",
    "[]",
    "[0, 1]",
    "{}",
    "{a = 1}",
    "#any.attr",
    "#any.attr<1> : i32",
    "array<i64: 1, -2>",
    "loc(unknown)",
    "affine_map<(i) -> (i)>",
    "affine_map<(i) -> ()>",
    "affine_map<(i, j) -> (i, j)>",
    "affine_map<(i, j) -> (j)>",
    "affine_set<(i) : (i == 0)>",
    "strided<[1]>",
    "dense<1> : vector<4xi32>",
    "dense<[1, 2]> : tensor<2xindex>",
    "dense<[0, 1]> : vector<2xi32>",
    "dense<1> : vector<1xi32>",
    "dense<0.5> : tensor<2x4xf32>",
    "dense<[1, 2]> : tensor<2xi64>",
    "sparse<[[0]], [1]> : tensor<4xi32>",
    "distinct[0]<1>",
];

const INTEGERS: &[i64] = &[0, 1, 2, 4, -1, i64::MIN, i64::MAX];

const STRINGS: &[&str] = &["a", "", "private", "two \"words\"\n"];

/// Values to try: a fixed list, and those that the subject's constraints name.
pub(super) struct Vocabulary<'c> {
    pub(super) types: Vec<Type<'c>>,
    pub(super) attrs: Vec<Attr<'c>>,
    pub(super) integers: Vec<i64>,
    pub(super) strings: Vec<&'static str>,
}

impl<'c> Vocabulary<'c> {
    pub(super) fn new(context: &'c Context, tests: &[Expr<'static>]) -> Self {
        let types = |texts: &[&'static str]| -> Vec<_> {
            texts.iter().filter_map(|text| context.spelled_type(text)).collect()
        };
        let mut words = Self {
            types: types(ELEMENTS),
            attrs: ATTRS.iter().filter_map(|text| context.spelled_attr(text)).collect(),
            integers: INTEGERS.to_vec(),
            strings: STRINGS.to_vec(),
        };
        for test in tests {
            words.add_from(context, test);
        }
        let elements = words.types.clone();
        words.types.extend(types(OTHER_TYPES));
        words.add_containers(context, &elements);
        words
    }

    fn add_from(&mut self, context: &'c Context, test: &Expr<'static>) {
        let scope = EvalScope { context, dialect: None, owner: "", parts: &() };
        mentions(test, &mut |part| {
            match *part {
                Expr::Int(number) => add(&mut self.integers, number),
                Expr::Str(text) => add(&mut self.strings, text),
                Expr::Call(Function::ParseType | Function::ParseAttr | Function::Integer, _) => {
                    match scope.eval(part) {
                        Ok(Dynamic::Type(ty)) => add(&mut self.types, ty),
                        Ok(Dynamic::Attr(attr)) => add(&mut self.attrs, attr),
                        _ => {}
                    }
                }
                _ => {}
            }
            false
        });
    }

    fn add_containers(&mut self, context: &'c Context, elements: &[Type<'c>]) {
        let mut shapes: Vec<_> = SHAPES.iter().map(|shape| shape.to_vec()).collect();
        // A number in a constraint may be a size or a rank.
        for &number in self.integers[INTEGERS.len()..].iter().filter(|it| (1..=1024).contains(*it))
        {
            add(&mut shapes, vec![number]);
            if number <= 6 {
                add(&mut shapes, vec![2; number as usize]);
            }
        }
        for shape in &shapes {
            for &element in elements {
                self.types.extend(VectorType::get(context, shape, element).map(|ty| *ty));
                self.types.extend(RankedTensorType::get(context, shape, element).map(|ty| *ty));
                self.types.extend(MemRefType::get(context, shape, element).map(|ty| *ty));
            }
        }
    }
}

fn add<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
