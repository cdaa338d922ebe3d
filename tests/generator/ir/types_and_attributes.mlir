func.func private @types(!sample.token, !sample.tile<f32[2, 3]>, !sample.tile<f16[4], exact>,
                         !sample.tile<f16[4], fast>, !sample.percent<20 pc>,
                         !sample.queue<blocking = true, item = i32>,
                         !sample.queue<item = !sample.token, depth = 4, blocking = false>)

func.func private @attributes() attributes {
  a = #sample.note<"a b \"c\"">, b = #sample.port<3>, c = #sample.port<3 @peer>,
  d = #sample.ratio<0.25 of "m", "s"> : f32, e = #sample.mode<exact>,
  f = #sample.access<read|write|run>, g = #sample.access<none>
}

// -----

// expected-error @+1 {{the sizes of a tile are positive}}
func.func private @verified(!sample.tile<f32[0]>)

// -----

// expected-error @+1 {{invalid kind of type specified}}
func.func private @constrained(!sample.tile<i32[2]>)
