using namespace mlir;
using namespace pen;

ParseResult DrawOp::parse(OpAsmParser &parser, OperationState &state) {
  return parser.parseOptionalAttrDict(state.attributes);
}

void DrawOp::print(OpAsmPrinter &printer) {
  ::print(printer, colour(), 2);
  printer.printOptionalAttrDict((*this)->getAttrs());
}

void LiftOp::print(OpAsmPrinter &p) {
  p << " up";
}

static void print(OpAsmPrinter &printer, Colour colour, int depth);

ParseResult LiftOp::parse(OpAsmParser &parser, OperationState &result) {
  return failure(parser.parseKeyword("up") || DrawOp::parse(parser, result));
}
