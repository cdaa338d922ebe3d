module attributes {flow.span = #flow.span<1 to 2>} {
  kit.scope @here {}
  %token = flow.peek @here {mode = #kit.mode<fast>, volatile}
  func.func @f(%x: i8, %ticket: !legacy.ticket<owner = "me", number = 7, prize = f32>) -> f32 {
    %one = flow.number 1
    %sum = flow.once {
      %two = flow.plus %one + %one {note}
      flow.give %two : i32
    } -> i32
    %packed = legacy.pack %x : i8
    "flow.old"() <{value = 1 : i32}> : () -> ()
    flow.goto ^end(%sum : i32)
  ^end(%y: i32):
    %z = flow.twice %y
    %bits = flow.bits %z : i32 to f32
    return %bits : f32
  }
}
