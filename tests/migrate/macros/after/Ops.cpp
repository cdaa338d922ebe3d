#include "Checks.h"

LogicalResult DirectOp::verify() {
  DirectOp op = *this;
  check(isFine);
  return success();
}

LogicalResult NestedOp::verify() {
  NestedOp op = *this;
  CHECK_ALL;
  return success();
}

LogicalResult PassedOp::verify() {
  PassedOp op = *this;
  return success(IS_FINE(op));
}

LogicalResult UnseenOp::verify() {
  UnseenOp op = *this;
  FROM_ANOTHER_HEADER(1);
  return success();
}

LogicalResult HarmlessOp::verify() {
  LLVM_DEBUG(dump());
  return success(IS_FINE(other) && size() < LIMIT);
}
