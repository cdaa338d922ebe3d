sample.attrs 1
sample.attrs 2 scale 0.5 strides [1, 1]
sample.attrs 3 inline note <"n"> access <read|run> level top strides [2] mode <fast> scale 2.0 label "l"
    {tags = ["a", "b"], tile = !sample.tile<f32[1]>, extra}
sample.props 4 "a b" exact [1, 2]
sample.props 0 "" fast [] <{checked = false}>

// -----

// expected-error @+1 {{attribute 'count' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive}}
sample.attrs 0

// -----

// expected-error @+1 {{Invalid attribute `level`}}
"sample.attrs"() <{count = 1, level = 2 : i32}> : () -> ()

// -----

// expected-error @+1 {{property 'value' failed to satisfy constraint: a count}}
sample.props -1 "" fast []
