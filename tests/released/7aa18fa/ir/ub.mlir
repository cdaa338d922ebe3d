func.func @poison() {
  %0 = ub.poison : i32
  %1 = ub.poison <#ub.poison> : vector<4xf32>
  %2 = ub.poison {note} <#other.partly<[0, 1]>> : vector<4xf32>
  ub.unreachable
}
