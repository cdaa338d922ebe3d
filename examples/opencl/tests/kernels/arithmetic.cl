#pragma OPENCL FP_CONTRACT OFF

void wraps_body(ushort, ushort, ushort *result0, ushort *result1, ushort *result2);
void divides_body(uchar, uchar, uchar *result0, uchar *result1, uchar *result2, uchar *result3, uchar *result4, uchar *result5);
void shifts_body(uchar, uchar, uchar *result0, uchar *result1, uchar *result2);
void casts_body(uchar, uchar, uint *result0, uint *result1, float *result2, ulong *result3, uchar *result4, ushort *result5, uint *result6);
void compares_body(uchar, uchar, float, uchar *result0, uchar *result1, uchar *result2, uchar *result3);

void wraps_body(ushort v0, ushort v1, ushort *result0, ushort *result1, ushort *result2) {
    ushort v2 = (uint)v0 + v1;
    ushort v3 = (uint)v0 - v1;
    ushort v4 = (uint)v0 * v1;
    *result0 = v2;
    *result1 = v3;
    *result2 = v4;
}

kernel void wraps_kernel(global const ushort *in0, global const ushort *in1, global ushort *out0, global ushort *out1, global ushort *out2) {
    size_t item = get_global_id(0);
    ushort result0;
    ushort result1;
    ushort result2;
    wraps_body(in0[item], in1[item], &result0, &result1, &result2);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
}

void divides_body(uchar v0, uchar v1, uchar *result0, uchar *result1, uchar *result2, uchar *result3, uchar *result4, uchar *result5) {
    uchar v2 = (char)v0 / (char)v1;
    uchar v3 = (char)v0 % (char)v1;
    uchar v4 = (char)v0 / (char)v1 + ((char)v0 % (char)v1 != 0 && ((char)v0 ^ (char)v1) >= 0);
    uchar v5 = (char)v0 / (char)v1 - ((char)v0 % (char)v1 != 0 && ((char)v0 ^ (char)v1) < 0);
    uchar v6 = v0 / v1;
    uchar v7 = v0 / v1 + (v0 % v1 != 0);
    *result0 = v2;
    *result1 = v3;
    *result2 = v4;
    *result3 = v5;
    *result4 = v6;
    *result5 = v7;
}

kernel void divides_kernel(global const uchar *in0, global const uchar *in1, global uchar *out0, global uchar *out1, global uchar *out2, global uchar *out3, global uchar *out4, global uchar *out5) {
    size_t item = get_global_id(0);
    uchar result0;
    uchar result1;
    uchar result2;
    uchar result3;
    uchar result4;
    uchar result5;
    divides_body(in0[item], in1[item], &result0, &result1, &result2, &result3, &result4, &result5);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
    out4[item] = result4;
    out5[item] = result5;
}

void shifts_body(uchar v0, uchar v1, uchar *result0, uchar *result1, uchar *result2) {
    uchar v2 = (uint)v0 << v1;
    uchar v3 = v0 >> v1;
    uchar v4 = (char)v0 >> (char)v1;
    *result0 = v2;
    *result1 = v3;
    *result2 = v4;
}

kernel void shifts_kernel(global const uchar *in0, global const uchar *in1, global uchar *out0, global uchar *out1, global uchar *out2) {
    size_t item = get_global_id(0);
    uchar result0;
    uchar result1;
    uchar result2;
    shifts_body(in0[item], in1[item], &result0, &result1, &result2);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
}

void casts_body(uchar v0, uchar v1, uint *result0, uint *result1, float *result2, ulong *result3, uchar *result4, ushort *result5, uint *result6) {
    uint v2 = (uint)(char)v0;
    uint v3 = (uint)v0;
    float v4 = (float)(char)v0;
    ulong v5 = (ulong)(long)v4;
    uchar v6 = ((uchar)v0) & 1;
    ushort v7 = (ushort)(char)-v1;
    uint v8 = as_uint(v4);
    *result0 = v2;
    *result1 = v3;
    *result2 = v4;
    *result3 = v5;
    *result4 = v6;
    *result5 = v7;
    *result6 = v8;
}

kernel void casts_kernel(global const uchar *in0, global const uchar *in1, global uint *out0, global uint *out1, global float *out2, global ulong *out3, global uchar *out4, global ushort *out5, global uint *out6) {
    size_t item = get_global_id(0);
    uint result0;
    uint result1;
    float result2;
    ulong result3;
    uchar result4;
    ushort result5;
    uint result6;
    casts_body(in0[item], in1[item], &result0, &result1, &result2, &result3, &result4, &result5, &result6);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
    out4[item] = result4;
    out5[item] = result5;
    out6[item] = result6;
}

void compares_body(uchar v0, uchar v1, float v2, uchar *result0, uchar *result1, uchar *result2, uchar *result3) {
    float v3 = as_float((uint)0x3f800000ul);
    uchar v4 = ((char)v0 < (char)v1) & 1;
    uchar v5 = (v0 < v1) & 1;
    uchar v6 = (v2 < v3) & 1;
    uchar v7 = (!(v2 >= v3)) & 1;
    *result0 = v4;
    *result1 = v5;
    *result2 = v6;
    *result3 = v7;
}

kernel void compares_kernel(global const uchar *in0, global const uchar *in1, global const float *in2, global uchar *out0, global uchar *out1, global uchar *out2, global uchar *out3) {
    size_t item = get_global_id(0);
    uchar result0;
    uchar result1;
    uchar result2;
    uchar result3;
    compares_body(in0[item], in1[item], in2[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}
