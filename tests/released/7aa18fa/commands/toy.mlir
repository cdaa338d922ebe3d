%0 = arith.constant 1 : index
toy.move %0 : index
toy.rest
