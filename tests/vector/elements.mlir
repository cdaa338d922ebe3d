func.func @extract(%a: vector<2x3xf32>, %b: vector<i1>, %i: index) {
  %0 = vector.extract %a[%i, -1] : f32 from vector<2x3xf32>
  %1 = vector.extract %a[1] : vector<3xf32> from vector<2x3xf32>
  %2 = vector.extract %b[] : i1 from vector<i1>
  return
}

// -----

func.func @insert(%a: vector<2x3xf32>, %b: f32, %c: vector<3xf32>, %i: index) {
  %0 = vector.insert %b, %a[1, %i] : f32 into vector<2x3xf32>
  %1 = vector.insert %c, %a[0] : vector<3xf32> into vector<2x3xf32>
  return
}

// -----

func.func @elements(%a: vector<1x2xi8>) {
  %0:2 = vector.to_elements %a : vector<1x2xi8>
  %1 = vector.from_elements %0#1, %0#0, %0#1 : vector<3xi8>
  return
}

// -----

func.func @strided(%a: vector<4x[2]xi8>) {
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [3], strides = [1]} : vector<4x[2]xi8> to vector<3x[2]xi8>
  %1 = vector.insert_strided_slice %0, %a {offsets = [0, 0], strides = [1, 1]} : vector<3x[2]xi8> into vector<4x[2]xi8>
  return
}

// -----

func.func @scalable(%a: vector<[8]xi8>) {
  %0 = vector.scalable.extract %a[4] : vector<[2]xi8> from vector<[8]xi8>
  %1 = vector.scalable.insert %0, %a[6] : vector<[2]xi8> into vector<[8]xi8>
  return
}

// -----

func.func @print(%a: vector<2xi8>) {
  vector.print %a : vector<2xi8> punctuation <open>
  vector.print str "done"
  vector.print punctuation <close>
  return
}
