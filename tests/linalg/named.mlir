// Each named op, with another length for each loop.

func.func @abs(%x: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.abs
      ins(%x : memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @add(%x: tensor<3x4xf32>, %y: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.add
      ins(%x, %y : tensor<3x4xf32>, tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @batch_matmul(%a: memref<2x3x5xf32>, %b: memref<2x5x2xf32>, %out: memref<2x3x2xf32>) {
  linalg.batch_matmul
      ins(%a, %b : memref<2x3x5xf32>, memref<2x5x2xf32>) outs(%out : memref<2x3x2xf32>)
  return
}

func.func @batch_matvec(%a: tensor<2x3x5xf32>, %b: tensor<2x5xf32>, %out: tensor<2x3xf32>) {
  %0 = linalg.batch_matvec
      ins(%a, %b : tensor<2x3x5xf32>, tensor<2x5xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @batch_mmt4d(%a: memref<2x3x5x4x7xf32>, %b: memref<2x2x5x6x7xf32>, %out: memref<2x3x2x4x6xf32>) {
  linalg.batch_mmt4d
      ins(%a, %b : memref<2x3x5x4x7xf32>, memref<2x2x5x6x7xf32>) outs(%out : memref<2x3x2x4x6xf32>)
  return
}

func.func @batch_reduce_matmul(%a: tensor<2x3x5xf32>, %b: tensor<2x5x2xf32>, %out: tensor<3x2xf32>) {
  %0 = linalg.batch_reduce_matmul
      ins(%a, %b : tensor<2x3x5xf32>, tensor<2x5x2xf32>) outs(%out : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

func.func @batch_vecmat(%a: memref<2x5xf32>, %b: memref<2x5x2xf32>, %out: memref<2x2xf32>) {
  linalg.batch_vecmat
      ins(%a, %b : memref<2x5xf32>, memref<2x5x2xf32>) outs(%out : memref<2x2xf32>)
  return
}

func.func @ceil(%x: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.ceil
      ins(%x : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @conv_1d(%a: memref<6xf32>, %b: memref<3xf32>, %out: memref<4xf32>) {
  linalg.conv_1d
      ins(%a, %b : memref<6xf32>, memref<3xf32>) outs(%out : memref<4xf32>)
  return
}

func.func @conv_1d_ncw_fcw(%a: tensor<2x5x9xf32>, %b: tensor<7x5x3xf32>, %out: tensor<2x7x4xf32>) {
  %0 = linalg.conv_1d_ncw_fcw {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : tensor<2x5x9xf32>, tensor<7x5x3xf32>) outs(%out : tensor<2x7x4xf32>) -> tensor<2x7x4xf32>
  return
}

func.func @conv_1d_nwc_wcf(%a: memref<2x9x5xf32>, %b: memref<3x5x7xf32>, %out: memref<2x4x7xf32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : memref<2x9x5xf32>, memref<3x5x7xf32>) outs(%out : memref<2x4x7xf32>)
  return
}

func.func @conv_2d(%a: tensor<4x6xf32>, %b: tensor<2x3xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.conv_2d
      ins(%a, %b : tensor<4x6xf32>, tensor<2x3xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @conv_2d_nchw_fchw(%a: memref<2x5x6x10xf32>, %b: memref<7x5x2x3xf32>, %out: memref<2x7x3x4xf32>) {
  linalg.conv_2d_nchw_fchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x5x6x10xf32>, memref<7x5x2x3xf32>) outs(%out : memref<2x7x3x4xf32>)
  return
}

func.func @conv_2d_nchw_fchw_q(%a: tensor<2x5x6x10xi8>, %b: tensor<7x5x2x3xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<2x7x3x4xi32>) {
  %0 = linalg.conv_2d_nchw_fchw_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : tensor<2x5x6x10xi8>, tensor<7x5x2x3xi8>, i32, i32) outs(%out : tensor<2x7x3x4xi32>) -> tensor<2x7x3x4xi32>
  return
}

func.func @conv_2d_ngchw_fgchw(%a: memref<2x6x5x6x10xf32>, %b: memref<7x6x5x2x3xf32>, %out: memref<2x6x7x3x4xf32>) {
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x5x6x10xf32>, memref<7x6x5x2x3xf32>) outs(%out : memref<2x6x7x3x4xf32>)
  return
}

func.func @conv_2d_ngchw_gfchw(%a: tensor<2x6x5x6x10xf32>, %b: tensor<6x7x5x2x3xf32>, %out: tensor<2x6x7x3x4xf32>) {
  %0 = linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : tensor<2x6x5x6x10xf32>, tensor<6x7x5x2x3xf32>) outs(%out : tensor<2x6x7x3x4xf32>) -> tensor<2x6x7x3x4xf32>
  return
}

func.func @conv_2d_ngchw_gfchw_q(%a: memref<2x6x5x6x10xi8>, %b: memref<6x7x5x2x3xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x6x7x3x4xi32>) {
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x5x6x10xi8>, memref<6x7x5x2x3xi8>, i32, i32) outs(%out : memref<2x6x7x3x4xi32>)
  return
}

func.func @conv_2d_nhwc_fhwc(%a: tensor<2x6x10x5xf32>, %b: tensor<7x2x3x5xf32>, %out: tensor<2x3x4x7xf32>) {
  %0 = linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : tensor<2x6x10x5xf32>, tensor<7x2x3x5xf32>) outs(%out : tensor<2x3x4x7xf32>) -> tensor<2x3x4x7xf32>
  return
}

func.func @conv_2d_nhwc_fhwc_q(%a: memref<2x6x10x5xi8>, %b: memref<7x2x3x5xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x4x7xi32>) {
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x10x5xi8>, memref<7x2x3x5xi8>, i32, i32) outs(%out : memref<2x3x4x7xi32>)
  return
}

func.func @conv_2d_nhwc_hwcf(%a: tensor<2x6x10x5xf32>, %b: tensor<2x3x5x7xf32>, %out: tensor<2x3x4x7xf32>) {
  %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : tensor<2x6x10x5xf32>, tensor<2x3x5x7xf32>) outs(%out : tensor<2x3x4x7xf32>) -> tensor<2x3x4x7xf32>
  return
}

func.func @conv_2d_nhwc_hwcf_q(%a: memref<2x6x10x5xi8>, %b: memref<2x3x5x7xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x4x7xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x10x5xi8>, memref<2x3x5x7xi8>, i32, i32) outs(%out : memref<2x3x4x7xi32>)
  return
}

func.func @conv_2d_nhwgc_gfhwc(%a: tensor<2x6x10x6x5xf32>, %b: tensor<6x7x2x3x5xf32>, %out: tensor<2x3x4x6x7xf32>) {
  %0 = linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : tensor<2x6x10x6x5xf32>, tensor<6x7x2x3x5xf32>) outs(%out : tensor<2x3x4x6x7xf32>) -> tensor<2x3x4x6x7xf32>
  return
}

func.func @conv_2d_nhwgc_gfhwc_q(%a: memref<2x6x10x6x5xi8>, %b: memref<6x7x2x3x5xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x4x6x7xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x10x6x5xi8>, memref<6x7x2x3x5xi8>, i32, i32) outs(%out : memref<2x3x4x6x7xi32>)
  return
}

func.func @conv_3d(%a: tensor<5x4x6xf32>, %b: tensor<4x2x3xf32>, %out: tensor<2x3x4xf32>) {
  %0 = linalg.conv_3d
      ins(%a, %b : tensor<5x4x6xf32>, tensor<4x2x3xf32>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return
}

func.func @conv_3d_ncdhw_fcdhw(%a: memref<2x5x6x6x14xf32>, %b: memref<7x5x4x2x3xf32>, %out: memref<2x7x2x3x4xf32>) {
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : memref<2x5x6x6x14xf32>, memref<7x5x4x2x3xf32>) outs(%out : memref<2x7x2x3x4xf32>)
  return
}

func.func @conv_3d_ndhwc_dhwcf(%a: tensor<2x6x6x14x5xf32>, %b: tensor<4x2x3x5x7xf32>, %out: tensor<2x2x3x4x7xf32>) {
  %0 = linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : tensor<2x6x6x14x5xf32>, tensor<4x2x3x5x7xf32>) outs(%out : tensor<2x2x3x4x7xf32>) -> tensor<2x2x3x4x7xf32>
  return
}

func.func @conv_3d_ndhwc_dhwcf_q(%a: memref<2x6x6x14x5xi8>, %b: memref<4x2x3x5x7xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x2x3x4x7xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b, %a_zero, %b_zero : memref<2x6x6x14x5xi8>, memref<4x2x3x5x7xi8>, i32, i32) outs(%out : memref<2x2x3x4x7xi32>)
  return
}

func.func @copy(%x: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.copy
      ins(%x : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @depthwise_conv_1d_ncw_cw(%a: memref<2x5x9xf32>, %b: memref<5x3xf32>, %out: memref<2x5x4xf32>) {
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : memref<2x5x9xf32>, memref<5x3xf32>) outs(%out : memref<2x5x4xf32>)
  return
}

func.func @depthwise_conv_1d_nwc_wc(%a: tensor<2x9x5xf32>, %b: tensor<3x5xf32>, %out: tensor<2x4x5xf32>) {
  %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : tensor<2x9x5xf32>, tensor<3x5xf32>) outs(%out : tensor<2x4x5xf32>) -> tensor<2x4x5xf32>
  return
}

func.func @depthwise_conv_1d_nwc_wcm(%a: memref<2x9x5xf32>, %b: memref<3x5x3xf32>, %out: memref<2x4x5x3xf32>) {
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a, %b : memref<2x9x5xf32>, memref<3x5x3xf32>) outs(%out : memref<2x4x5x3xf32>)
  return
}

func.func @depthwise_conv_2d_nchw_chw(%a: tensor<2x5x6x10xf32>, %b: tensor<5x2x3xf32>, %out: tensor<2x5x3x4xf32>) {
  %0 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : tensor<2x5x6x10xf32>, tensor<5x2x3xf32>) outs(%out : tensor<2x5x3x4xf32>) -> tensor<2x5x3x4xf32>
  return
}

func.func @depthwise_conv_2d_nhwc_hwc(%a: memref<2x6x10x5xf32>, %b: memref<2x3x5xf32>, %out: memref<2x3x4x5xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x10x5xf32>, memref<2x3x5xf32>) outs(%out : memref<2x3x4x5xf32>)
  return
}

func.func @depthwise_conv_2d_nhwc_hwc_q(%a: tensor<2x6x10x5xi8>, %b: tensor<2x3x5xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<2x3x4x5xi32>) {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : tensor<2x6x10x5xi8>, tensor<2x3x5xi8>, i32, i32) outs(%out : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  return
}

func.func @depthwise_conv_2d_nhwc_hwcm(%a: memref<2x6x10x5xf32>, %b: memref<2x3x5x3xf32>, %out: memref<2x3x4x5x3xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : memref<2x6x10x5xf32>, memref<2x3x5x3xf32>) outs(%out : memref<2x3x4x5x3xf32>)
  return
}

func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: tensor<2x6x10x5xi8>, %b: tensor<2x3x5x3xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<2x3x4x5x3xi32>) {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b, %a_zero, %b_zero : tensor<2x6x10x5xi8>, tensor<2x3x5x3xi8>, i32, i32) outs(%out : tensor<2x3x4x5x3xi32>) -> tensor<2x3x4x5x3xi32>
  return
}

func.func @depthwise_conv_3d_ncdhw_cdhw(%a: memref<2x5x6x6x14xf32>, %b: memref<5x4x2x3xf32>, %out: memref<2x5x2x3x4xf32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : memref<2x5x6x6x14xf32>, memref<5x4x2x3xf32>) outs(%out : memref<2x5x2x3x4xf32>)
  return
}

func.func @depthwise_conv_3d_ndhwc_dhwc(%a: tensor<2x6x6x14x5xf32>, %b: tensor<4x2x3x5xf32>, %out: tensor<2x2x3x4x5xf32>) {
  %0 = linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : tensor<2x6x6x14x5xf32>, tensor<4x2x3x5xf32>) outs(%out : tensor<2x2x3x4x5xf32>) -> tensor<2x2x3x4x5xf32>
  return
}

func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: memref<2x6x6x14x5xf32>, %b: memref<4x2x3x5x3xf32>, %out: memref<2x2x3x4x5x3xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a, %b : memref<2x6x6x14x5xf32>, memref<4x2x3x5x3xf32>) outs(%out : memref<2x2x3x4x5x3xf32>)
  return
}

func.func @div(%x: tensor<3x4xf32>, %y: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.div
      ins(%x, %y : tensor<3x4xf32>, tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @div_unsigned(%x: memref<3x4xi32>, %y: memref<3x4xi32>, %out: memref<3x4xi32>) {
  linalg.div_unsigned
      ins(%x, %y : memref<3x4xi32>, memref<3x4xi32>) outs(%out : memref<3x4xi32>)
  return
}

func.func @dot(%a: tensor<5xf32>, %b: tensor<5xf32>, %out: tensor<f32>) {
  %0 = linalg.dot
      ins(%a, %b : tensor<5xf32>, tensor<5xf32>) outs(%out : tensor<f32>) -> tensor<f32>
  return
}

func.func @erf(%x: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.erf
      ins(%x : memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @exp(%x: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.exp
      ins(%x : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @fill_rng_2d(%min: f64, %max: f64, %seed: i32, %out: memref<3x2xf32>) {
  linalg.fill_rng_2d
      ins(%min, %max, %seed : f64, f64, i32) outs(%out : memref<3x2xf32>)
  return
}

func.func @floor(%x: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.floor
      ins(%x : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @log(%x: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.log
      ins(%x : memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @matmul(%a: tensor<3x5xf32>, %b: tensor<5x2xf32>, %out: tensor<3x2xf32>) {
  %0 = linalg.matmul
      ins(%a, %b : tensor<3x5xf32>, tensor<5x2xf32>) outs(%out : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

func.func @matvec(%a: memref<3x5xf32>, %b: memref<5xf32>, %out: memref<3xf32>) {
  linalg.matvec
      ins(%a, %b : memref<3x5xf32>, memref<5xf32>) outs(%out : memref<3xf32>)
  return
}

func.func @max(%x: tensor<3x4xf32>, %y: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.max
      ins(%x, %y : tensor<3x4xf32>, tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @min(%x: memref<3x4xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.min
      ins(%x, %y : memref<3x4xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @mmt4d(%a: tensor<3x5x4x7xf32>, %b: tensor<2x5x6x7xf32>, %out: tensor<3x2x4x6xf32>) {
  %0 = linalg.mmt4d
      ins(%a, %b : tensor<3x5x4x7xf32>, tensor<2x5x6x7xf32>) outs(%out : tensor<3x2x4x6xf32>) -> tensor<3x2x4x6xf32>
  return
}

func.func @mul(%x: memref<3x4xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.mul
      ins(%x, %y : memref<3x4xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @negf(%x: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.negf
      ins(%x : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @pooling_nchw_max(%image: memref<2x5x6x10xf32>, %window: memref<2x3xf32>, %out: memref<2x5x3x4xf32>) {
  linalg.pooling_nchw_max {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x5x6x10xf32>, memref<2x3xf32>) outs(%out : memref<2x5x3x4xf32>)
  return
}

func.func @pooling_nchw_sum(%image: tensor<2x5x6x10xf32>, %window: tensor<2x3xf32>, %out: tensor<2x5x3x4xf32>) {
  %0 = linalg.pooling_nchw_sum {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : tensor<2x5x6x10xf32>, tensor<2x3xf32>) outs(%out : tensor<2x5x3x4xf32>) -> tensor<2x5x3x4xf32>
  return
}

func.func @pooling_ncw_max(%image: memref<2x5x9xf32>, %window: memref<3xf32>, %out: memref<2x5x4xf32>) {
  linalg.pooling_ncw_max {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x5x9xf32>, memref<3xf32>) outs(%out : memref<2x5x4xf32>)
  return
}

func.func @pooling_ncw_sum(%image: tensor<2x5x9xf32>, %window: tensor<3xf32>, %out: tensor<2x5x4xf32>) {
  %0 = linalg.pooling_ncw_sum {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : tensor<2x5x9xf32>, tensor<3xf32>) outs(%out : tensor<2x5x4xf32>) -> tensor<2x5x4xf32>
  return
}

func.func @pooling_ndhwc_max(%image: memref<2x6x6x14x5xf32>, %window: memref<4x2x3xf32>, %out: memref<2x2x3x4x5xf32>) {
  linalg.pooling_ndhwc_max {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%image, %window : memref<2x6x6x14x5xf32>, memref<4x2x3xf32>) outs(%out : memref<2x2x3x4x5xf32>)
  return
}

func.func @pooling_ndhwc_min(%image: tensor<2x6x6x14x5xf32>, %window: tensor<4x2x3xf32>, %out: tensor<2x2x3x4x5xf32>) {
  %0 = linalg.pooling_ndhwc_min {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%image, %window : tensor<2x6x6x14x5xf32>, tensor<4x2x3xf32>) outs(%out : tensor<2x2x3x4x5xf32>) -> tensor<2x2x3x4x5xf32>
  return
}

func.func @pooling_ndhwc_sum(%image: memref<2x6x6x14x5xf32>, %window: memref<4x2x3xf32>, %out: memref<2x2x3x4x5xf32>) {
  linalg.pooling_ndhwc_sum {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%image, %window : memref<2x6x6x14x5xf32>, memref<4x2x3xf32>) outs(%out : memref<2x2x3x4x5xf32>)
  return
}

func.func @pooling_nhwc_max(%image: tensor<2x6x10x5xf32>, %window: tensor<2x3xf32>, %out: tensor<2x3x4x5xf32>) {
  %0 = linalg.pooling_nhwc_max {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : tensor<2x6x10x5xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  return
}

func.func @pooling_nhwc_max_unsigned(%image: memref<2x6x10x5xi32>, %window: memref<2x3xi32>, %out: memref<2x3x4x5xi32>) {
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x6x10x5xi32>, memref<2x3xi32>) outs(%out : memref<2x3x4x5xi32>)
  return
}

func.func @pooling_nhwc_min(%image: tensor<2x6x10x5xf32>, %window: tensor<2x3xf32>, %out: tensor<2x3x4x5xf32>) {
  %0 = linalg.pooling_nhwc_min {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : tensor<2x6x10x5xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  return
}

func.func @pooling_nhwc_min_unsigned(%image: memref<2x6x10x5xi32>, %window: memref<2x3xi32>, %out: memref<2x3x4x5xi32>) {
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : memref<2x6x10x5xi32>, memref<2x3xi32>) outs(%out : memref<2x3x4x5xi32>)
  return
}

func.func @pooling_nhwc_sum(%image: tensor<2x6x10x5xf32>, %window: tensor<2x3xf32>, %out: tensor<2x3x4x5xf32>) {
  %0 = linalg.pooling_nhwc_sum {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%image, %window : tensor<2x6x10x5xf32>, tensor<2x3xf32>) outs(%out : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  return
}

func.func @pooling_nwc_max(%image: memref<2x9x5xf32>, %window: memref<3xf32>, %out: memref<2x4x5xf32>) {
  linalg.pooling_nwc_max {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x9x5xf32>, memref<3xf32>) outs(%out : memref<2x4x5xf32>)
  return
}

func.func @pooling_nwc_max_unsigned(%image: tensor<2x9x5xi32>, %window: tensor<3xi32>, %out: tensor<2x4x5xi32>) {
  %0 = linalg.pooling_nwc_max_unsigned {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : tensor<2x9x5xi32>, tensor<3xi32>) outs(%out : tensor<2x4x5xi32>) -> tensor<2x4x5xi32>
  return
}

func.func @pooling_nwc_min(%image: memref<2x9x5xf32>, %window: memref<3xf32>, %out: memref<2x4x5xf32>) {
  linalg.pooling_nwc_min {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x9x5xf32>, memref<3xf32>) outs(%out : memref<2x4x5xf32>)
  return
}

func.func @pooling_nwc_min_unsigned(%image: tensor<2x9x5xi32>, %window: tensor<3xi32>, %out: tensor<2x4x5xi32>) {
  %0 = linalg.pooling_nwc_min_unsigned {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : tensor<2x9x5xi32>, tensor<3xi32>) outs(%out : tensor<2x4x5xi32>) -> tensor<2x4x5xi32>
  return
}

func.func @pooling_nwc_sum(%image: memref<2x9x5xf32>, %window: memref<3xf32>, %out: memref<2x4x5xf32>) {
  linalg.pooling_nwc_sum {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%image, %window : memref<2x9x5xf32>, memref<3xf32>) outs(%out : memref<2x4x5xf32>)
  return
}

func.func @powf(%x: tensor<3x4xf32>, %y: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.powf
      ins(%x, %y : tensor<3x4xf32>, tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @quantized_batch_matmul(%a: memref<2x3x5xi8>, %b: memref<2x5x2xi8>, %a_zero: i32, %b_zero: i32, %out: memref<2x3x2xi32>) {
  linalg.quantized_batch_matmul
      ins(%a, %b, %a_zero, %b_zero : memref<2x3x5xi8>, memref<2x5x2xi8>, i32, i32) outs(%out : memref<2x3x2xi32>)
  return
}

func.func @quantized_matmul(%a: tensor<3x5xi8>, %b: tensor<5x2xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<3x2xi32>) {
  %0 = linalg.quantized_matmul
      ins(%a, %b, %a_zero, %b_zero : tensor<3x5xi8>, tensor<5x2xi8>, i32, i32) outs(%out : tensor<3x2xi32>) -> tensor<3x2xi32>
  return
}

func.func @reciprocal(%x: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.reciprocal
      ins(%x : memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @round(%x: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.round
      ins(%x : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @rsqrt(%x: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.rsqrt
      ins(%x : memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @select(%flag: tensor<3x4xi1>, %x: tensor<3x4xf32>, %y: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.select
      ins(%flag, %x, %y : tensor<3x4xi1>, tensor<3x4xf32>, tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @sqrt(%x: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.sqrt
      ins(%x : memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @square(%x: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.square
      ins(%x : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @sub(%x: memref<3x4xf32>, %y: memref<3x4xf32>, %out: memref<3x4xf32>) {
  linalg.sub
      ins(%x, %y : memref<3x4xf32>, memref<3x4xf32>) outs(%out : memref<3x4xf32>)
  return
}

func.func @tanh(%x: tensor<3x4xf32>, %out: tensor<3x4xf32>) {
  %0 = linalg.tanh
      ins(%x : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

func.func @vecmat(%a: memref<5xf32>, %b: memref<5x2xf32>, %out: memref<2xf32>) {
  linalg.vecmat
      ins(%a, %b : memref<5xf32>, memref<5x2xf32>) outs(%out : memref<2xf32>)
  return
}
