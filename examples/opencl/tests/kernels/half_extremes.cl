#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

void f16_extremes_body(uchar, half, half, half, half *result0, half *result1, half *result2, half *result3);
void f16_zeros_body(half, half *result0, half *result1);

void f16_extremes_body(uchar v0, half v1, half v2, half v3, half *result0, half *result1, half *result2, half *result3) {
    half v4 = v0 ? v1 : v2;
    half v5 = fmin((half)v4, (half)v3);
    half v6 = fmax((half)v4, (half)v3);
    half v7 = isunordered(v4, v3) ? v4 + v3 : v4 == v3 ? (signbit(v4) ? v4 : v3) : fmin((half)v4, (half)v3);
    half v8 = isunordered(v4, v3) ? v4 + v3 : v4 == v3 ? (signbit(v4) ? v3 : v4) : fmax((half)v4, (half)v3);
    *result0 = v5;
    *result1 = v6;
    *result2 = v7;
    *result3 = v8;
}

kernel void f16_extremes_kernel(global const uchar *in0, global const half *in1, global const half *in2, global const half *in3, global half *out0, global half *out1, global half *out2, global half *out3) {
    size_t item = get_global_id(0);
    half result0;
    half result1;
    half result2;
    half result3;
    f16_extremes_body(in0[item], in1[item], in2[item], in3[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}

void f16_zeros_body(half v0, half *result0, half *result1) {
    half v1 = as_half((ushort)0x8000ul);
    half v2 = isunordered(v0, v1) ? v0 + v1 : v0 == v1 ? (signbit(v0) ? v0 : v1) : fmin((half)v0, (half)v1);
    half v3 = isunordered(v1, v0) ? v1 + v0 : v1 == v0 ? (signbit(v1) ? v0 : v1) : fmax((half)v1, (half)v0);
    *result0 = v2;
    *result1 = v3;
}

kernel void f16_zeros_kernel(global const half *in0, global half *out0, global half *out1) {
    size_t item = get_global_id(0);
    half result0;
    half result1;
    f16_zeros_body(in0[item], &result0, &result1);
    out0[item] = result0;
    out1[item] = result1;
}
