// Each named op, with an operand that is too small for its loops.

func.func @abs(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.abs
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @add(%x: memref<3x3xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.add
      ins(%x, %y : memref<3x3xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @batch_matmul(%a: memref<2x3x4xf32>, %b: memref<2x5x2xf32>, %out: memref<2x3x2xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 4, but found 5}}
  linalg.batch_matmul
      ins(%a, %b : memref<2x3x4xf32>, memref<2x5x2xf32>) outs(%out : memref<2x3x2xf32>)
  return
}

// -----

func.func @batch_matvec(%a: memref<2x3x4xf32>, %b: memref<2x5xf32>, %out: memref<2x3xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 4, but found 5}}
  linalg.batch_matvec
      ins(%a, %b : memref<2x3x4xf32>, memref<2x5xf32>) outs(%out : memref<2x3xf32>)
  return
}

// -----

func.func @batch_mmt4d(%a: memref<2x3x5x4x6xf32>, %b: memref<2x2x5x6x7xf32>, %out: memref<2x3x2x4x6xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #4 to be 6, but found 7}}
  linalg.batch_mmt4d
      ins(%a, %b : memref<2x3x5x4x6xf32>, memref<2x2x5x6x7xf32>) outs(%out : memref<2x3x2x4x6xf32>)
  return
}

// -----

func.func @batch_reduce_matmul(%a: memref<2x3x4xf32>, %b: memref<2x5x2xf32>, %out: memref<3x2xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 4, but found 5}}
  linalg.batch_reduce_matmul
      ins(%a, %b : memref<2x3x4xf32>, memref<2x5x2xf32>) outs(%out : memref<3x2xf32>)
  return
}

// -----

func.func @batch_vecmat(%a: memref<2x4xf32>, %b: memref<2x5x2xf32>, %out: memref<2x2xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 4, but found 5}}
  linalg.batch_vecmat
      ins(%a, %b : memref<2x4xf32>, memref<2x5x2xf32>) outs(%out : memref<2x2xf32>)
  return
}

// -----

func.func @ceil(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.ceil
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @conv_1d(%a: memref<5xf32>, %b: memref<3xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 6, but found 5}}
  linalg.conv_1d
      ins(%a, %b : memref<5xf32>, memref<3xf32>) outs(%out : memref<4xf32>)
  return
}

// -----

func.func @conv_1d_ncw_fcw(%a: memref<2x5x8xf32>, %b: memref<7x5x3xf32>, %out: memref<2x7x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 9, but found 8}}
  linalg.conv_1d_ncw_fcw {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : memref<2x5x8xf32>, memref<7x5x3xf32>) outs(%out : memref<2x7x4xf32>)
  return
}

// -----

func.func @conv_1d_nwc_wcf(%a: memref<2x8x5xf32>, %b: memref<3x5x7xf32>, %out: memref<2x4x7xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 8}}
  linalg.conv_1d_nwc_wcf {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : memref<2x8x5xf32>, memref<3x5x7xf32>) outs(%out : memref<2x4x7xf32>)
  return
}

// -----

func.func @conv_2d(%a: memref<4x5xf32>, %b: memref<2x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 6, but found 5}}
  linalg.conv_2d
      ins(%a, %b : memref<4x5xf32>, memref<2x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @conv_2d_nchw_fchw(%a: memref<2x5x6x9xf32>, %b: memref<7x5x2x3xf32>, %out: memref<2x7x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_nchw_fchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x5x6x9xf32>, memref<7x5x2x3xf32>) outs(%out : memref<2x7x3x4xf32>)
  return
}

// -----

func.func @conv_2d_nchw_fchw_q(%a: memref<2x5x6x9xi8>, %b: memref<7x5x2x3xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x7x3x4xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x5x6x9xi8>, memref<7x5x2x3xi8>, i32, i32) outs(%out : memref<2x7x3x4xi32>)
  return
}

// -----

func.func @conv_2d_ngchw_fgchw(%a: memref<2x6x5x6x9xf32>, %b: memref<7x6x5x2x3xf32>, %out: memref<2x6x7x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #4 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x5x6x9xf32>, memref<7x6x5x2x3xf32>) outs(%out : memref<2x6x7x3x4xf32>)
  return
}

// -----

func.func @conv_2d_ngchw_gfchw(%a: memref<2x6x5x6x9xf32>, %b: memref<6x7x5x2x3xf32>, %out: memref<2x6x7x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #4 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x5x6x9xf32>, memref<6x7x5x2x3xf32>) outs(%out : memref<2x6x7x3x4xf32>)
  return
}

// -----

func.func @conv_2d_ngchw_gfchw_q(%a: memref<2x6x5x6x9xi8>, %b: memref<6x7x5x2x3xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x6x7x3x4xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #4 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x5x6x9xi8>, memref<6x7x5x2x3xi8>, i32, i32) outs(%out : memref<2x6x7x3x4xi32>)
  return
}

// -----

func.func @conv_2d_nhwc_fhwc(%a: memref<2x6x9x5xf32>, %b: memref<7x2x3x5xf32>, %out: memref<2x3x4x7xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x9x5xf32>, memref<7x2x3x5xf32>) outs(%out : memref<2x3x4x7xf32>)
  return
}

// -----

func.func @conv_2d_nhwc_fhwc_q(%a: memref<2x6x9x5xi8>, %b: memref<7x2x3x5xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x4x7xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x9x5xi8>, memref<7x2x3x5xi8>, i32, i32) outs(%out : memref<2x3x4x7xi32>)
  return
}

// -----

func.func @conv_2d_nhwc_hwcf(%a: memref<2x6x9x5xf32>, %b: memref<2x3x5x7xf32>, %out: memref<2x3x4x7xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x9x5xf32>, memref<2x3x5x7xf32>) outs(%out : memref<2x3x4x7xf32>)
  return
}

// -----

func.func @conv_2d_nhwc_hwcf_q(%a: memref<2x6x9x5xi8>, %b: memref<2x3x5x7xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x4x7xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x9x5xi8>, memref<2x3x5x7xi8>, i32, i32) outs(%out : memref<2x3x4x7xi32>)
  return
}

// -----

func.func @conv_2d_nhwgc_gfhwc(%a: memref<2x6x9x6x5xf32>, %b: memref<6x7x2x3x5xf32>, %out: memref<2x3x4x6x7xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x9x6x5xf32>, memref<6x7x2x3x5xf32>) outs(%out : memref<2x3x4x6x7xf32>)
  return
}

// -----

func.func @conv_2d_nhwgc_gfhwc_q(%a: memref<2x6x9x6x5xi8>, %b: memref<6x7x2x3x5xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x4x6x7xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x9x6x5xi8>, memref<6x7x2x3x5xi8>, i32, i32) outs(%out : memref<2x3x4x6x7xi32>)
  return
}

// -----

func.func @conv_3d(%a: memref<5x4x5xf32>, %b: memref<4x2x3xf32>, %out: memref<2x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 6, but found 5}}
  linalg.conv_3d
      ins(%a, %b : memref<5x4x5xf32>, memref<4x2x3xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// -----

func.func @conv_3d_ncdhw_fcdhw(%a: memref<2x5x6x6x13xf32>, %b: memref<7x5x4x2x3xf32>, %out: memref<2x7x2x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #4 to be greater than or equal to 14, but found 13}}
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : memref<2x5x6x6x13xf32>, memref<7x5x4x2x3xf32>) outs(%out : memref<2x7x2x3x4xf32>)
  return
}

// -----

func.func @conv_3d_ndhwc_dhwcf(%a: memref<2x6x6x13x5xf32>, %b: memref<4x2x3x5x7xf32>, %out: memref<2x2x3x4x7xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 14, but found 13}}
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : memref<2x6x6x13x5xf32>, memref<4x2x3x5x7xf32>) outs(%out : memref<2x2x3x4x7xf32>)
  return
}

// -----

func.func @conv_3d_ndhwc_dhwcf_q(%a: memref<2x6x6x13x5xi8>, %b: memref<4x2x3x5x7xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x2x3x4x7xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 14, but found 13}}
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x6x13x5xi8>, memref<4x2x3x5x7xi8>, i32, i32) outs(%out : memref<2x2x3x4x7xi32>)
  return
}

// -----

func.func @copy(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.copy
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @depthwise_conv_1d_ncw_cw(%a: memref<2x5x8xf32>, %b: memref<5x3xf32>, %out: memref<2x5x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 9, but found 8}}
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : memref<2x5x8xf32>, memref<5x3xf32>) outs(%out : memref<2x5x4xf32>)
  return
}

// -----

func.func @depthwise_conv_1d_nwc_wc(%a: memref<2x8x5xf32>, %b: memref<3x5xf32>, %out: memref<2x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 8}}
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : memref<2x8x5xf32>, memref<3x5xf32>) outs(%out : memref<2x4x5xf32>)
  return
}

// -----

func.func @depthwise_conv_1d_nwc_wcm(%a: memref<2x8x5xf32>, %b: memref<3x5x3xf32>, %out: memref<2x4x5x3xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 8}}
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : memref<2x8x5xf32>, memref<3x5x3xf32>) outs(%out : memref<2x4x5x3xf32>)
  return
}

// -----

func.func @depthwise_conv_2d_nchw_chw(%a: memref<2x5x6x9xf32>, %b: memref<5x2x3xf32>, %out: memref<2x5x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 10, but found 9}}
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x5x6x9xf32>, memref<5x2x3xf32>) outs(%out : memref<2x5x3x4xf32>)
  return
}

// -----

func.func @depthwise_conv_2d_nhwc_hwc(%a: memref<2x6x9x5xf32>, %b: memref<2x3x5xf32>, %out: memref<2x3x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x9x5xf32>, memref<2x3x5xf32>) outs(%out : memref<2x3x4x5xf32>)
  return
}

// -----

func.func @depthwise_conv_2d_nhwc_hwc_q(%a: memref<2x6x9x5xi8>, %b: memref<2x3x5xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x4x5xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x9x5xi8>, memref<2x3x5xi8>, i32, i32) outs(%out : memref<2x3x4x5xi32>)
  return
}

// -----

func.func @depthwise_conv_2d_nhwc_hwcm(%a: memref<2x6x9x5xf32>, %b: memref<2x3x5x3xf32>, %out: memref<2x3x4x5x3xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x9x5xf32>, memref<2x3x5x3xf32>) outs(%out : memref<2x3x4x5x3xf32>)
  return
}

// -----

func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: memref<2x6x9x5xi8>, %b: memref<2x3x5x3xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x4x5x3xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x9x5xi8>, memref<2x3x5x3xi8>, i32, i32) outs(%out : memref<2x3x4x5x3xi32>)
  return
}

// -----

func.func @depthwise_conv_3d_ncdhw_cdhw(%a: memref<2x5x6x6x13xf32>, %b: memref<5x4x2x3xf32>, %out: memref<2x5x2x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #4 to be greater than or equal to 14, but found 13}}
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : memref<2x5x6x6x13xf32>, memref<5x4x2x3xf32>) outs(%out : memref<2x5x2x3x4xf32>)
  return
}

// -----

func.func @depthwise_conv_3d_ndhwc_dhwc(%a: memref<2x6x6x13x5xf32>, %b: memref<4x2x3x5xf32>, %out: memref<2x2x3x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 14, but found 13}}
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : memref<2x6x6x13x5xf32>, memref<4x2x3x5xf32>) outs(%out : memref<2x2x3x4x5xf32>)
  return
}

// -----

func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: memref<2x6x6x13x5xf32>, %b: memref<4x2x3x5x3xf32>, %out: memref<2x2x3x4x5x3xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 14, but found 13}}
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : memref<2x6x6x13x5xf32>, memref<4x2x3x5x3xf32>) outs(%out : memref<2x2x3x4x5x3xf32>)
  return
}

// -----

func.func @div(%x: memref<3x3xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.div
      ins(%x, %y : memref<3x3xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @div_unsigned(%x: memref<3x3xi32>, %y: memref<3x4xi32>, %out: memref<3x4xi32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.div_unsigned
      ins(%x, %y : memref<3x3xi32>, memref<3x4xi32>) outs(%out : memref<3x4xi32>)
  return
}

// -----

func.func @dot(%a: memref<4xf32>, %b: memref<5xf32>, %out: memref<f32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.dot
      ins(%a, %b : memref<4xf32>, memref<5xf32>) outs(%out : memref<f32>)
  return
}

// -----

func.func @erf(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.erf
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @exp(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.exp
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @fill_rng_2d(%min: f64, %max: f64, %seed: i32, %out: memref<3xf32>) {
  // expected-error @+1 {{expected operand #3 rank (1) to match the result rank of indexing_map (2)}}
  linalg.fill_rng_2d
      ins(%min, %max, %seed : f64, f64, i32) outs(%out : memref<3xf32>)
  return
}

// -----

func.func @floor(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.floor
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @log(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.log
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @matmul(%a: memref<3x4xf32>, %b: memref<5x2xf32>, %out: memref<3x2xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.matmul
      ins(%a, %b : memref<3x4xf32>, memref<5x2xf32>) outs(%out : memref<3x2xf32>)
  return
}

// -----

func.func @matvec(%a: memref<3x4xf32>, %b: memref<5xf32>, %out: memref<3xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.matvec
      ins(%a, %b : memref<3x4xf32>, memref<5xf32>) outs(%out : memref<3xf32>)
  return
}

// -----

func.func @max(%x: memref<3x3xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.max
      ins(%x, %y : memref<3x3xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @min(%x: memref<3x3xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.min
      ins(%x, %y : memref<3x3xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @mmt4d(%a: memref<3x5x4x6xf32>, %b: memref<2x5x6x7xf32>, %out: memref<3x2x4x6xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #3 to be 6, but found 7}}
  linalg.mmt4d
      ins(%a, %b : memref<3x5x4x6xf32>, memref<2x5x6x7xf32>) outs(%out : memref<3x2x4x6xf32>)
  return
}

// -----

func.func @mul(%x: memref<3x3xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.mul
      ins(%x, %y : memref<3x3xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @negf(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.negf
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @pooling_nchw_max(%image: memref<2x5x6x9xf32>, %window: memref<2x3xf32>, %out: memref<2x5x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 10, but found 9}}
  linalg.pooling_nchw_max {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x5x6x9xf32>, memref<2x3xf32>) outs(%out : memref<2x5x3x4xf32>)
  return
}

// -----

func.func @pooling_nchw_sum(%image: memref<2x5x6x9xf32>, %window: memref<2x3xf32>, %out: memref<2x5x3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 10, but found 9}}
  linalg.pooling_nchw_sum {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x5x6x9xf32>, memref<2x3xf32>) outs(%out : memref<2x5x3x4xf32>)
  return
}

// -----

func.func @pooling_ncw_max(%image: memref<2x5x8xf32>, %window: memref<3xf32>, %out: memref<2x5x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 9, but found 8}}
  linalg.pooling_ncw_max {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x5x8xf32>, memref<3xf32>) outs(%out : memref<2x5x4xf32>)
  return
}

// -----

func.func @pooling_ncw_sum(%image: memref<2x5x8xf32>, %window: memref<3xf32>, %out: memref<2x5x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 9, but found 8}}
  linalg.pooling_ncw_sum {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x5x8xf32>, memref<3xf32>) outs(%out : memref<2x5x4xf32>)
  return
}

// -----

func.func @pooling_ndhwc_max(%image: memref<2x6x6x13x5xf32>, %window: memref<4x2x3xf32>, %out: memref<2x2x3x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 14, but found 13}}
  linalg.pooling_ndhwc_max {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%image, %window : memref<2x6x6x13x5xf32>, memref<4x2x3xf32>) outs(%out : memref<2x2x3x4x5xf32>)
  return
}

// -----

func.func @pooling_ndhwc_min(%image: memref<2x6x6x13x5xf32>, %window: memref<4x2x3xf32>, %out: memref<2x2x3x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 14, but found 13}}
  linalg.pooling_ndhwc_min {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%image, %window : memref<2x6x6x13x5xf32>, memref<4x2x3xf32>) outs(%out : memref<2x2x3x4x5xf32>)
  return
}

// -----

func.func @pooling_ndhwc_sum(%image: memref<2x6x6x13x5xf32>, %window: memref<4x2x3xf32>, %out: memref<2x2x3x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #3 to be greater than or equal to 14, but found 13}}
  linalg.pooling_ndhwc_sum {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%image, %window : memref<2x6x6x13x5xf32>, memref<4x2x3xf32>) outs(%out : memref<2x2x3x4x5xf32>)
  return
}

// -----

func.func @pooling_nhwc_max(%image: memref<2x6x9x5xf32>, %window: memref<2x3xf32>, %out: memref<2x3x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.pooling_nhwc_max {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x6x9x5xf32>, memref<2x3xf32>) outs(%out : memref<2x3x4x5xf32>)
  return
}

// -----

func.func @pooling_nhwc_max_unsigned(%image: memref<2x6x9x5xi32>, %window: memref<2x3xi32>, %out: memref<2x3x4x5xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x6x9x5xi32>, memref<2x3xi32>) outs(%out : memref<2x3x4x5xi32>)
  return
}

// -----

func.func @pooling_nhwc_min(%image: memref<2x6x9x5xf32>, %window: memref<2x3xf32>, %out: memref<2x3x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.pooling_nhwc_min {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x6x9x5xf32>, memref<2x3xf32>) outs(%out : memref<2x3x4x5xf32>)
  return
}

// -----

func.func @pooling_nhwc_min_unsigned(%image: memref<2x6x9x5xi32>, %window: memref<2x3xi32>, %out: memref<2x3x4x5xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x6x9x5xi32>, memref<2x3xi32>) outs(%out : memref<2x3x4x5xi32>)
  return
}

// -----

func.func @pooling_nhwc_sum(%image: memref<2x6x9x5xf32>, %window: memref<2x3xf32>, %out: memref<2x3x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #2 to be greater than or equal to 10, but found 9}}
  linalg.pooling_nhwc_sum {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x6x9x5xf32>, memref<2x3xf32>) outs(%out : memref<2x3x4x5xf32>)
  return
}

// -----

func.func @pooling_nwc_max(%image: memref<2x8x5xf32>, %window: memref<3xf32>, %out: memref<2x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 8}}
  linalg.pooling_nwc_max {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x8x5xf32>, memref<3xf32>) outs(%out : memref<2x4x5xf32>)
  return
}

// -----

func.func @pooling_nwc_max_unsigned(%image: memref<2x8x5xi32>, %window: memref<3xi32>, %out: memref<2x4x5xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 8}}
  linalg.pooling_nwc_max_unsigned {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x8x5xi32>, memref<3xi32>) outs(%out : memref<2x4x5xi32>)
  return
}

// -----

func.func @pooling_nwc_min(%image: memref<2x8x5xf32>, %window: memref<3xf32>, %out: memref<2x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 8}}
  linalg.pooling_nwc_min {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x8x5xf32>, memref<3xf32>) outs(%out : memref<2x4x5xf32>)
  return
}

// -----

func.func @pooling_nwc_min_unsigned(%image: memref<2x8x5xi32>, %window: memref<3xi32>, %out: memref<2x4x5xi32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 8}}
  linalg.pooling_nwc_min_unsigned {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x8x5xi32>, memref<3xi32>) outs(%out : memref<2x4x5xi32>)
  return
}

// -----

func.func @pooling_nwc_sum(%image: memref<2x8x5xf32>, %window: memref<3xf32>, %out: memref<2x4x5xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 8}}
  linalg.pooling_nwc_sum {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x8x5xf32>, memref<3xf32>) outs(%out : memref<2x4x5xf32>)
  return
}

// -----

func.func @powf(%x: memref<3x3xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.powf
      ins(%x, %y : memref<3x3xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @quantized_batch_matmul(%a: memref<2x3x4xi8>, %b: memref<2x5x2xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x2xi32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 4, but found 5}}
  linalg.quantized_batch_matmul
      ins(%a, %b, %a_zero, %b_zero : memref<2x3x4xi8>, memref<2x5x2xi8>, i32, i32) outs(%out : memref<2x3x2xi32>)
  return
}

// -----

func.func @quantized_matmul(%a: memref<3x4xi8>, %b: memref<5x2xi8>, %a_zero: i32, %b_zero: i32, %out: memref<3x2xi32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.quantized_matmul
      ins(%a, %b, %a_zero, %b_zero : memref<3x4xi8>, memref<5x2xi8>, i32, i32) outs(%out : memref<3x2xi32>)
  return
}

// -----

func.func @reciprocal(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.reciprocal
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @round(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.round
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @rsqrt(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.rsqrt
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @select(%flag: memref<3x3xi1>, %x: memref<3x4xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.select
      ins(%flag, %x, %y : memref<3x3xi1>, memref<3x4xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @sqrt(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.sqrt
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @square(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.square
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @sub(%x: memref<3x3xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.sub
      ins(%x, %y : memref<3x3xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @tanh(%x: memref<3x3xf32>, %out: memref<3x4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #1 to be 3, but found 4}}
  linalg.tanh
      ins(%x : memref<3x3xf32>) outs(%out : memref<3x4xf32>)
  return
}

// -----

func.func @vecmat(%a: memref<4xf32>, %b: memref<5x2xf32>, %out: memref<2xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.vecmat
      ins(%a, %b : memref<4xf32>, memref<5x2xf32>) outs(%out : memref<2xf32>)
  return
}
