#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

void f64_extremes_body(uchar, double, double, double, double *result0, double *result1, double *result2, double *result3);
void f64_zeros_body(double, double *result0, double *result1);

void f64_extremes_body(uchar v0, double v1, double v2, double v3, double *result0, double *result1, double *result2, double *result3) {
    double v4 = v0 ? v1 : v2;
    double v5 = fmin((double)v4, (double)v3);
    double v6 = fmax((double)v4, (double)v3);
    double v7 = isunordered(v4, v3) ? v4 + v3 : v4 == v3 ? (signbit(v4) ? v4 : v3) : fmin((double)v4, (double)v3);
    double v8 = isunordered(v4, v3) ? v4 + v3 : v4 == v3 ? (signbit(v4) ? v3 : v4) : fmax((double)v4, (double)v3);
    *result0 = v5;
    *result1 = v6;
    *result2 = v7;
    *result3 = v8;
}

kernel void f64_extremes_kernel(global const uchar *in0, global const double *in1, global const double *in2, global const double *in3, global double *out0, global double *out1, global double *out2, global double *out3) {
    size_t item = get_global_id(0);
    double result0;
    double result1;
    double result2;
    double result3;
    f64_extremes_body(in0[item], in1[item], in2[item], in3[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}

void f64_zeros_body(double v0, double *result0, double *result1) {
    double v1 = as_double((ulong)0x8000000000000000ul);
    double v2 = isunordered(v0, v1) ? v0 + v1 : v0 == v1 ? (signbit(v0) ? v0 : v1) : fmin((double)v0, (double)v1);
    double v3 = isunordered(v1, v0) ? v1 + v0 : v1 == v0 ? (signbit(v1) ? v0 : v1) : fmax((double)v1, (double)v0);
    *result0 = v2;
    *result1 = v3;
}

kernel void f64_zeros_kernel(global const double *in0, global double *out0, global double *out1) {
    size_t item = get_global_id(0);
    double result0;
    double result1;
    f64_zeros_body(in0[item], &result0, &result1);
    out0[item] = result0;
    out1[item] = result1;
}
