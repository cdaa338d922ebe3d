/* 15 */

/* 16 */ LogicalResult AOp::verify(/* 17 */) {
  return // 18
  check();
}

LogicalResult BOp::verify() { return /* 19 */ check(); }

LogicalResult EOp::verify( // 20
) {
  return success(isFine());
}

LogicalResult DOp::verify() {
  // 9: moves with its code.
  return emitOpError("// not a comment");
}

bool isValid(AOp op) { return succeeded( /* 21 */ op /* 22 */ .verify()); }
