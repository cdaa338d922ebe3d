#include "Ops.h"

using namespace mlir;
using namespace acme::tile;


/// Checks a load.
LogicalResult LoadOp::verify() {
  auto mask = this->mask(); // op.mask() stays in a comment.
  if (getNumOperands() != 2 || !(*this)->hasAttr("op.x"))
    return emitError("bad");
  for (Operation *op : (*this)->getUsers())
    op->dump();
  Checker checker(*this);
  auto report = [&](Twine t) { return emitOpError(t); };
  auto both = [mask, this]() { return check(*this, mask); };
  return ::mlir::emitError(getLoc());
}

LogicalResult
tile::StoreOp::verify() {
  auto load = value().getDefiningOp<LoadOp>();
  return load ? load.verify() : ::verify(getOperation());
}

LogicalResult LoopOp::verify() {
  LoopOp op = *this;
  while (op.inside().empty())
    op = op->getParentOfType<LoopOp>();
  return success();
}

template <typename T>
static LogicalResult verifyPair(T op) {
  return success(op.lhs() != op.rhs());
}

LogicalResult AddOp::verify() {
  return verifyPair(*this);
}

LogicalResult SubOp::verify() {
  return verifyPair(*this);
}

LogicalResult CopyOp::verify() { return failure(); }

bool CopyOp::isValid() { return succeeded((*this).verify()); }

LogicalResult FillOp::verify() {
  return (*this)->getNumResults() ? note(getOperation()) : emitOpError("is empty");
}

LogicalResult HiddenOp::verify() { return check(); }

namespace {
LogicalResult verify(WrapOp op) { return op.check(); }
} // namespace

LogicalResult WrapOp::verify() {
  return ::verify(*this);
}

LogicalResult SizeOp::verify() {
  if (size() < 0)
    return emitOpError("is negative");

  return success();
}

#define GET_OP_CLASSES
#include "Ops.cpp.inc"
