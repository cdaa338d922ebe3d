func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant -7 : i8
  %2 = arith.constant 42 : index
  %3 = arith.constant 36893488147419103232 : i128
  %4 = arith.constant 0.5 : bf16
  %5 = arith.constant dense<[1, 2]> : vector<2xi32>
  %6 = arith.constant dense<0.0> : vector<[4]xf32>
  %7 = arith.constant {note = "kept"} 1 : i32
  return
}

// -----

func.func @integers(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.muli %a, %b : i32
  %3 = arith.divui %a, %b : i32
  %4 = arith.divsi %a, %b : i32
  %5 = arith.ceildivui %a, %b : i32
  %6 = arith.ceildivsi %a, %b : i32
  %7 = arith.floordivsi %a, %b : i32
  %8 = arith.remui %a, %b : i32
  %9 = arith.remsi %a, %b : i32
  %10 = arith.maxsi %a, %b : i32
  %11 = arith.maxui %a, %b : i32
  %12 = arith.minsi %a, %b : i32
  %13 = arith.minui %a, %b : i32
  %14 = arith.andi %a, %b : i32
  %15 = arith.ori %a, %b : i32
  %16 = arith.xori %a, %b : i32
  %17 = arith.shli %a, %b : i32
  %18 = arith.shrui %a, %b : i32
  %19 = arith.shrsi %a, %b : i32
  return
}

// -----

func.func @flags(%i: index, %v: vector<[4]xi8>, %t: tensor<?xi64>) {
  %0 = arith.addi %i, %i overflow<nuw, nsw> : index
  %1 = arith.subi %v, %v overflow<nsw> : vector<[4]xi8>
  %2 = arith.muli %t, %t overflow<none> : tensor<?xi64>
  %3 = arith.shli %i, %i overflow<nuw> {note} : index
  %4 = arith.divui %i, %i exact : index
  %5 = arith.divsi %i, %i exact : index
  %6 = arith.shrui %i, %i exact : index
  %7 = arith.shrsi %i, %i exact : index
  return
}

// -----

func.func @two_results(%a: i32, %v: vector<4xi8>) {
  %0:2 = arith.addui_extended %v, %v : vector<4xi8>, vector<4xi1>
  %1:2 = arith.mulsi_extended %a, %a : i32
  %2:2 = arith.mului_extended %a, %a : i32
  return
}

// -----

func.func @floats(%f: f32, %t: tensor<*xf16>) {
  %0 = arith.addf %f, %f : f32
  %1 = arith.subf %f, %f : f32
  %2 = arith.mulf %f, %f : f32
  %3 = arith.divf %f, %f : f32
  %4 = arith.remf %f, %f : f32
  %5 = arith.maximumf %f, %f : f32
  %6 = arith.minimumf %f, %f : f32
  %7 = arith.maxnumf %f, %f : f32
  %8 = arith.minnumf %f, %f : f32
  %9 = arith.negf %t fastmath<ninf, nnan> : tensor<*xf16>
  %10 = arith.addf %f, %f fastmath<reassoc, nnan, ninf, nsz, arcp, contract, afn> : f32
  return
}

// -----

func.func @casts(%a: i32, %f: f32, %h: f16, %m: memref<?xi32>, %scale: f8E8M0FNU) {
  %0 = arith.extui %a : i32 to i64
  %1 = arith.extsi %a : i32 to i33
  %2 = arith.trunci %a overflow<nsw> : i32 to i1
  %3 = arith.extf %h fastmath<contract> : f16 to f32
  %4 = arith.truncf %f toward_zero : f32 to bf16
  %5 = arith.truncf %f fastmath<fast> : f32 to f16
  %6 = arith.scaling_extf %h, %scale : f16, f8E8M0FNU to f32
  %7 = arith.scaling_truncf %f, %scale upward : f32, f8E8M0FNU to f4E2M1FN
  %8 = arith.uitofp %a : i32 to f64
  %9 = arith.sitofp %a : i32 to f16
  %10 = arith.fptoui %f : f32 to i8
  %11 = arith.fptosi %f : f32 to i64
  %12 = arith.index_cast %m : memref<?xi32> to memref<?xindex>
  %13 = arith.index_castui %a : i32 to index
  %14 = arith.bitcast %f : f32 to i32
  return
}

// -----

func.func @comparisons(%a: i32, %v: vector<4xf32>) {
  %0 = arith.cmpi ule, %a, %a : i32
  %1 = arith.cmpi "sgt", %a, %a : i32
  %2 = arith.cmpf une, %v, %v fastmath<nnan> : vector<4xf32>
  %3 = arith.cmpf true, %v, %v : vector<4xf32>
  %4 = arith.select %0, %v, %v : vector<4xf32>
  %5 = arith.select %2, %v, %v : vector<4xi1>, vector<4xf32>
  return
}
