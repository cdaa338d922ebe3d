func.func @syntax(%tile: !sample.tile<f32[2, 2]>, %i: index) {
  sample.load volatile %tile[%i, 1] : <f32[2, 2]>
  sample.load plain %tile[] : !sample.tile<f32[2, 2]>
  %same = sample.copy %i : index as index
  %other = sample.copy %i : index as i64
  sample.jump ^one or ^two, ^one
^one:
  sample.jump ^two
^two:
  return
}

sample.scope @bare {}
sample.scope @full attributes {extra} { sample.end } catch {}, { sample.end {kept} }

// -----

func.func @parent() {
  // expected-error @+1 {{'sample.end' op expects parent op 'sample.scope'}}
  sample.end
}
