// A dialect as projects in C++ write theirs. It is compiled three times: with each hook written
// once, with the hooks that the first release asked for, and with none.
include "mlir/IR/OpBase.td"

def Ported_Dialect : Dialect { let name = "ported"; }

def Handle : TypeDef<Ported_Dialect, "Handle"> {
  let mnemonic = "handle";
  let parameters = (ins "::mlir::Type":$target);
  let hasCustomAssemblyFormat = 1;
}

def DistinctOperands : NativeOpTrait<"DistinctOperands">;

def Lucky
    : Type<
        CPred<[{
  isa<IntegerType>($_self) && ::ported::isLucky($_self.getIntOrFloatBitWidth())
}]>,
        "an integer of a lucky width">;

class PlainOp<string mnemonic, string name, int count>
    : Op<Ported_Dialect, mnemonic, [DistinctOperands]> {
  let arguments = !dag(ins, !listsplat(AnyType, count), ?);
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = [{
    ParseResult }] # name #
      [{::parse(OpAsmParser &parser, OperationState &result) {
      return parsePlain(parser, result, }] # count #
      [{);
    }
    void }] # name # [{::print(OpAsmPrinter &printer) { printPlain(printer, *this); }
  }];
}
def OneOp : PlainOp<"one", "OneOp", 1>;
def TwoOp : PlainOp<"two", "TwoOp", 2>;

def NegOp : Op<Ported_Dialect, "neg"> {
  let arguments = (ins Lucky:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input attr-dict `:` custom<OneType>(type($input), type($result))";
}

def AddOp : Op<Ported_Dialect, "add"> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<OneType>(type($lhs), type($rhs), type($result))
  }];
}
