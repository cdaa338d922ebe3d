//! Inputs of any size, which MLIR's tools accept too.

const DIALECT: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Made_Dialect : Dialect { let name = "made"; let cppNamespace = "::made"; }
"#;

pub(super) fn repeat(count: usize, item: impl FnMut(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// A dialect of this many ops. No two of them name their operands alike.
pub(super) fn dialect(ops: usize) -> String {
    const SCALARS: [&str; 7] = ["I8", "I16", "I32", "I64", "F32", "F64", "Index"];
    let op = |n: usize| {
        let [first, second] = [n, n / 7].map(|index| SCALARS[index % SCALARS.len()]);
        let ty = match n % 3 {
            0 => first.to_owned(),
            1 => format!("AnyTypeOf<[{first}, {second}]>"),
            _ => format!("TensorOf<[{first}, {second}]>"),
        };
        let x = format!("$x{n}");
        let (traits, arguments, format) = match n % 4 {
            0 => (
                "SameOperandsAndResultType",
                format!("{ty}:{x}, {ty}:$y"),
                format!("{x} `,` $y attr-dict `:` type($out)"),
            ),
            1 => (
                "Pure",
                format!("{ty}:{x}"),
                format!("{x} attr-dict `:` type({x}) `to` type($out)"),
            ),
            2 => (
                "Pure",
                format!("{ty}:{x}, I64Attr:$axis, OptionalAttr<StrAttr>:$label"),
                format!("{x} `axis` $axis attr-dict `:` functional-type(operands, results)"),
            ),
            _ => (
                "AttrSizedOperandSegments",
                format!("Variadic<Index>:{x}, Optional<I1>:$mask"),
                format!("`[` {x} `]` (`if` $mask^)? attr-dict `:` type($out)"),
            ),
        };
        format!(
            "def Made_Number{n}Op : Op<Made_Dialect, \"number{n}\", [{traits}]> {{\n  \
               let summary = \"op number {n}\";\n  let arguments = (ins {arguments});\n  \
               let results = (outs {ty}:$out);\n  let assemblyFormat = \"{format}\";\n}}\n"
        )
    };
    DIALECT.to_owned() + &repeat(ops, op)
}

/// Functions of about this many ops in all, with something to fold and to share in each.
pub(super) fn program(ops: usize) -> String {
    const STEPS: usize = 10;
    const OPS_IN_A_STEP: usize = 15;
    let function = |f: usize| {
        let step = |s: usize| {
            let (factor, next) = (2 + (f * 31 + s * 7) % 200, s + 1);
            format!(
                "  %k{s} = arith.constant {factor} : i32
  %square{s} = arith.muli %k{s}, %k{s} : i32
  %a{s} = arith.muli %x{s}, %square{s} : i32
  %b{s} = arith.muli %x{s}, %square{s} : i32
  %splat{s} = vector.broadcast %a{s} : i32 to vector<8xi32>
  %lanes{s} = arith.addi %splat{s}, %v : vector<8xi32>
  %sum{s} = vector.reduction <add>, %lanes{s} : vector<8xi32> into i32
  %less{s} = arith.cmpi slt, %sum{s}, %b{s} : i32
  %x{next} = scf.if %less{s} -> i32 {{
    %real = arith.sitofp %sum{s} : i32 to f32
    %scaled = arith.mulf %real, %y : f32
    %whole = arith.fptosi %scaled : f32 to i32
    scf.yield %whole : i32
  }} else {{
    %mixed = arith.xori %b{s}, %k{s} : i32
    scf.yield %mixed : i32
  }}\n"
            )
        };
        let signature = "(%x0: i32, %y: f32, %v: vector<8xi32>) -> i32";
        format!(
            "func.func @f{f}{signature} {{\n{}  return %x{STEPS} : i32\n}}\n",
            repeat(STEPS, step)
        )
    };
    repeat(ops / (STEPS * OPS_IN_A_STEP + 2), function)
}

/// So many constants of 16 MiB, no two alike.
pub(super) fn weights(count: usize, as_resources: bool) -> String {
    const TYPE: &str = "tensor<4194304xf32>";
    let hex = |n: usize| format!("{n:08X}{}", "0000803F".repeat((1 << 22) - 1));
    if !as_resources {
        return repeat(count, |n| format!("arith.constant dense<\"0x{}\"> : {TYPE}\n", hex(n)));
    }
    let ops = repeat(count, |n| format!("arith.constant dense_resource<w{n}> : {TYPE}\n"));
    let blobs: Vec<_> = (0..count).map(|n| format!("w{n}: \"0x04000000{}\"", hex(n))).collect();
    format!("{ops}{{-# dialect_resources: {{builtin: {{{}}}}} #-}}", blobs.join(", "))
}

type Maker = fn(usize) -> String;

/// Each way in which an input can grow, and the smaller of the two sizes to try.
pub(super) const GROWTH: &[(&str, usize, Maker)] = &[
    ("ops in one block", 50_000, |n| {
        let op = |i| format!("%v{} = arith.muli %v{i}, %v{} : i32\n", i + 1, i / 2);
        format!("func.func @f(%v0: i32) -> i32 {{\n{}return %v{n} : i32\n}}", repeat(n, op))
    }),
    ("blocks in one region", 20_000, |n| {
        let block = |i| format!("^b{i}:\ncf.cond_br %c, ^b{}, ^b{}\n", i + 1, i / 2);
        format!("func.func @f(%c: i1) {{\ncf.br ^b0\n{}^b{n}:\nreturn\n}}", repeat(n, block))
    }),
    ("functions", 20_000, |n| {
        repeat(n, |i| format!("func.func @f{i}(%x: i32) -> i32 {{ return %x : i32 }}\n"))
    }),
    ("uses of one value", 50_000, |n| {
        let op = |i| format!("%v{} = arith.divsi %v{i}, %v0 : i32\n", i + 1);
        format!("func.func @f(%v0: i32) -> i32 {{\n{}return %v{n} : i32\n}}", repeat(n, op))
    }),
    ("symbols", 20_000, |n| {
        let calls = repeat(n, |i| format!("call @g{i}() : () -> ()\n"));
        format!(
            "{}func.func @f() {{\n{calls}return\n}}",
            repeat(n, |i| format!("func.func private @g{i}()\n"))
        )
    }),
    ("distinct types", 20_000, |n| {
        repeat(n, |i| format!("func.func private @g{i}(tensor<{i}x?xf32>)\n"))
    }),
    ("a dense constant", 300_000, |n| {
        let (ty, elements) = (format!("tensor<{}xi32>", n + 1), repeat(n, |i| format!("{i}, ")));
        format!(
            "func.func @f() -> {ty} {{\n%c = arith.constant dense<[{elements}0]> : {ty}\nreturn %c : {ty}\n}}"
        )
    }),
    ("records", 1000, dialect),
    ("fields", 20_000, |n| {
        let fields = repeat(n, |i| format!("int f{} = !add(f{i}, 1);\n", i + 1));
        format!("{DIALECT}class Wide {{\nint f0 = 0;\n{fields}}}\ndef Instance : Wide;\n")
    }),
];
