kit.attrs 1
kit.attrs 2 scale 0.5 strides [1, 1]
kit.attrs 3 inline note <"n"> access <read|run> level top strides [2] mode <fast> scale 2.0 label "l"
    {tags = ["a", "b"], tile = !kit.tile<f32[1]>, extra}
kit.props 4 "a b" exact [1, 2]
kit.props 0 "" fast [] <{checked = false}>

// -----

func.func @groups(%a: i32, %x: f32, %t: !kit.token) {
  kit.segments()
  %0:3 = kit.segments(%a, %a) after %t into %x, %a : f32, i32 -> i1, i2 signals !kit.token
  %1 = kit.segments() into %t : !kit.token signals !kit.token
  kit.pairs[%a, %a] [%x, %x]
  kit.rows (%a), (), (%a, %a)
  return
}

// -----

func.func @inferred(%x: f32, %v: vector<2x4xf16>, %n: i8) -> (f32, vector<2x4xi1>, i16, i8) {
  %plain = kit.add %x, %x fastmath<none> : f32
  %sum = kit.add %x, %plain fastmath<nnan,ninf> : f32
  %mask = kit.mask %v : vector<2x4xf16>
  %wide = kit.widen %n : i8
  %made = kit.make {bits = 8 : i32}
  return %sum, %mask, %wide, %made : f32, vector<2x4xi1>, i16, i8
}

// -----

func.func @holds(%input: tensor<2xi7>, %tile: !kit.tile<f32[1]>) {
  "kit.odd"(%input, %tile) <{limits = [1 : i32]}> : (tensor<2xi7>, !kit.tile<f32[1]>) -> ()
  return
}

// -----

func.func @syntax(%tile: !kit.tile<f32[2, 2]>, %i: index) {
  kit.load volatile %tile[%i, 1] : <f32[2, 2]>
  kit.load plain %tile[] : !kit.tile<f32[2, 2]>
  %same = kit.copy %i : index as index
  %other = kit.copy %i : index as i64
  kit.jump ^one or ^two, ^one
^one:
  kit.jump ^two
^two:
  return
}

kit.scope @bare {}
kit.scope @full attributes {extra} { kit.end } catch {}, { kit.end {kept} }

// -----

func.func private @types(!kit.token, !kit.tile<f32[2, 3]>, !kit.tile<f16[4], exact>,
                         !kit.tile<f16[4], fast>, !kit.percent<20 pc>,
                         !kit.queue<blocking = true, item = i32>,
                         !kit.queue<item = !kit.token, depth = 4, blocking = false>)

func.func private @attributes() attributes {
  a = #kit.note<"a b \"c\"">, b = #kit.port<3>, c = #kit.port<3 @peer>,
  d = #kit.ratio<0.25 of "m", "s"> : f32, e = #kit.mode<exact>,
  f = #kit.access<read|write|run>, g = #kit.access<none>
}
