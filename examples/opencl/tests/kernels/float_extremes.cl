#pragma OPENCL FP_CONTRACT OFF

void f32_extremes_body(uchar, float, float, float, float *result0, float *result1, float *result2, float *result3);
void f32_zeros_body(float, float *result0, float *result1);

void f32_extremes_body(uchar v0, float v1, float v2, float v3, float *result0, float *result1, float *result2, float *result3) {
    float v4 = v0 ? v1 : v2;
    float v5 = fmin((float)v4, (float)v3);
    float v6 = fmax((float)v4, (float)v3);
    float v7 = isunordered(v4, v3) ? v4 + v3 : v4 == v3 ? (signbit(v4) ? v4 : v3) : fmin((float)v4, (float)v3);
    float v8 = isunordered(v4, v3) ? v4 + v3 : v4 == v3 ? (signbit(v4) ? v3 : v4) : fmax((float)v4, (float)v3);
    *result0 = v5;
    *result1 = v6;
    *result2 = v7;
    *result3 = v8;
}

kernel void f32_extremes_kernel(global const uchar *in0, global const float *in1, global const float *in2, global const float *in3, global float *out0, global float *out1, global float *out2, global float *out3) {
    size_t item = get_global_id(0);
    float result0;
    float result1;
    float result2;
    float result3;
    f32_extremes_body(in0[item], in1[item], in2[item], in3[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}

void f32_zeros_body(float v0, float *result0, float *result1) {
    float v1 = as_float((uint)0x80000000ul);
    float v2 = isunordered(v0, v1) ? v0 + v1 : v0 == v1 ? (signbit(v0) ? v0 : v1) : fmin((float)v0, (float)v1);
    float v3 = isunordered(v1, v0) ? v1 + v0 : v1 == v0 ? (signbit(v1) ? v0 : v1) : fmax((float)v1, (float)v0);
    *result0 = v2;
    *result1 = v3;
}

kernel void f32_zeros_kernel(global const float *in0, global float *out0, global float *out1) {
    size_t item = get_global_id(0);
    float result0;
    float result1;
    f32_zeros_body(in0[item], &result0, &result1);
    out0[item] = result0;
    out1[item] = result1;
}
