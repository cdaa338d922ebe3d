// A pass as MLIR's files spell it.
include "mlir/Pass/PassBase.td"

def SpelledPass : Pass<"spelled", "::mlir::func::FuncOp"> {
  let constructor = "mlir::createSpelledPass()";
  let options = [
    Option<"depth", "depth", "unsigned", /*default=*/"-1", "">,
    Option<"name", "name", "std::string", "\"x\"", "">,
    ListOption<"sizes", "sizes", "int64_t", "">
  ];
}
