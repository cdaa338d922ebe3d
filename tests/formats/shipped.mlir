// RUN: --allow-unregistered-dialect

// Each of these is valid, and has something for which its custom syntax has no place.

"func.func"() <{sym_name = "idle", function_type = (i1) -> (), arg_attrs = [{}]}> ({
^bb0(%x: i1):
  func.return
}) : () -> ()

func.func @f(%i: index, %s: vector<[4]xf32>, %m: vector<4xi1>, %v: vector<4xf32>, %a: tensor<4xf32>, %b: tensor<?xf32>) {
  scf.parallel (%k) = (%i) to (%i) step (%i) {
    "scf.reduce"() {x.keep} : () -> ()
  }
  "scf.parallel"(%i) <{operandSegmentSizes = array<i32: 0, 0, 1, 0>}> ({
  ^bb0(%k: index):
    scf.reduce
  }) : (index) -> ()
  %0 = "vector.outerproduct"(%s, %s) : (vector<[4]xf32>, vector<[4]xf32>) -> vector<4x4xf32>
  %1 = "vector.mask"(%m) ({
    %sum = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield {x.keep} %sum : f32
  }) : (vector<4xi1>) -> f32
  %2 = "arith.addf"(%a, %b) : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
  return
}
