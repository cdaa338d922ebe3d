#pragma OPENCL FP_CONTRACT OFF

void i1_extremes_body(uchar, uchar, uchar, uchar, uchar *result0, uchar *result1, uchar *result2, uchar *result3);
void i8_extremes_body(uchar, uchar, uchar, uchar, uchar *result0, uchar *result1, uchar *result2, uchar *result3);
void i16_extremes_body(uchar, ushort, ushort, ushort, ushort *result0, ushort *result1, ushort *result2, ushort *result3);
void i32_extremes_body(uchar, uint, uint, uint, uint *result0, uint *result1, uint *result2, uint *result3);
void i64_extremes_body(uchar, ulong, ulong, ulong, ulong *result0, ulong *result1, ulong *result2, ulong *result3);

void i1_extremes_body(uchar v0, uchar v1, uchar v2, uchar v3, uchar *result0, uchar *result1, uchar *result2, uchar *result3) {
    uchar v4 = (v0 ? v1 : v2) & 1;
    uchar v5 = (min((char)-v4, (char)-v3)) & 1;
    uchar v6 = (max((char)-v4, (char)-v3)) & 1;
    uchar v7 = (min((uchar)v4, (uchar)v3)) & 1;
    uchar v8 = (max((uchar)v4, (uchar)v3)) & 1;
    *result0 = v5;
    *result1 = v6;
    *result2 = v7;
    *result3 = v8;
}

kernel void i1_extremes_kernel(global const uchar *in0, global const uchar *in1, global const uchar *in2, global const uchar *in3, global uchar *out0, global uchar *out1, global uchar *out2, global uchar *out3) {
    size_t item = get_global_id(0);
    uchar result0;
    uchar result1;
    uchar result2;
    uchar result3;
    i1_extremes_body(in0[item], in1[item], in2[item], in3[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}

void i8_extremes_body(uchar v0, uchar v1, uchar v2, uchar v3, uchar *result0, uchar *result1, uchar *result2, uchar *result3) {
    uchar v4 = v0 ? v1 : v2;
    uchar v5 = min((char)v4, (char)v3);
    uchar v6 = max((char)v4, (char)v3);
    uchar v7 = min((uchar)v4, (uchar)v3);
    uchar v8 = max((uchar)v4, (uchar)v3);
    *result0 = v5;
    *result1 = v6;
    *result2 = v7;
    *result3 = v8;
}

kernel void i8_extremes_kernel(global const uchar *in0, global const uchar *in1, global const uchar *in2, global const uchar *in3, global uchar *out0, global uchar *out1, global uchar *out2, global uchar *out3) {
    size_t item = get_global_id(0);
    uchar result0;
    uchar result1;
    uchar result2;
    uchar result3;
    i8_extremes_body(in0[item], in1[item], in2[item], in3[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}

void i16_extremes_body(uchar v0, ushort v1, ushort v2, ushort v3, ushort *result0, ushort *result1, ushort *result2, ushort *result3) {
    ushort v4 = v0 ? v1 : v2;
    ushort v5 = min((short)v4, (short)v3);
    ushort v6 = max((short)v4, (short)v3);
    ushort v7 = min((ushort)v4, (ushort)v3);
    ushort v8 = max((ushort)v4, (ushort)v3);
    *result0 = v5;
    *result1 = v6;
    *result2 = v7;
    *result3 = v8;
}

kernel void i16_extremes_kernel(global const uchar *in0, global const ushort *in1, global const ushort *in2, global const ushort *in3, global ushort *out0, global ushort *out1, global ushort *out2, global ushort *out3) {
    size_t item = get_global_id(0);
    ushort result0;
    ushort result1;
    ushort result2;
    ushort result3;
    i16_extremes_body(in0[item], in1[item], in2[item], in3[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}

void i32_extremes_body(uchar v0, uint v1, uint v2, uint v3, uint *result0, uint *result1, uint *result2, uint *result3) {
    uint v4 = v0 ? v1 : v2;
    uint v5 = min((int)v4, (int)v3);
    uint v6 = max((int)v4, (int)v3);
    uint v7 = min((uint)v4, (uint)v3);
    uint v8 = max((uint)v4, (uint)v3);
    *result0 = v5;
    *result1 = v6;
    *result2 = v7;
    *result3 = v8;
}

kernel void i32_extremes_kernel(global const uchar *in0, global const uint *in1, global const uint *in2, global const uint *in3, global uint *out0, global uint *out1, global uint *out2, global uint *out3) {
    size_t item = get_global_id(0);
    uint result0;
    uint result1;
    uint result2;
    uint result3;
    i32_extremes_body(in0[item], in1[item], in2[item], in3[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}

void i64_extremes_body(uchar v0, ulong v1, ulong v2, ulong v3, ulong *result0, ulong *result1, ulong *result2, ulong *result3) {
    ulong v4 = v0 ? v1 : v2;
    ulong v5 = min((long)v4, (long)v3);
    ulong v6 = max((long)v4, (long)v3);
    ulong v7 = min((ulong)v4, (ulong)v3);
    ulong v8 = max((ulong)v4, (ulong)v3);
    *result0 = v5;
    *result1 = v6;
    *result2 = v7;
    *result3 = v8;
}

kernel void i64_extremes_kernel(global const uchar *in0, global const ulong *in1, global const ulong *in2, global const ulong *in3, global ulong *out0, global ulong *out1, global ulong *out2, global ulong *out3) {
    size_t item = get_global_id(0);
    ulong result0;
    ulong result1;
    ulong result2;
    ulong result3;
    i64_extremes_body(in0[item], in1[item], in2[item], in3[item], &result0, &result1, &result2, &result3);
    out0[item] = result0;
    out1[item] = result1;
    out2[item] = result2;
    out3[item] = result3;
}
