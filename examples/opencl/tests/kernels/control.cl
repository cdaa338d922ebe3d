#pragma OPENCL FP_CONTRACT OFF

void fibonacci_body(uint, uint *result0);
void add_body(uint, uint, uint *result0);
void gcd_body(ulong, ulong, ulong *result0);
void choose_body(uchar, ulong, float *result0);

void fibonacci_body(uint v0, uint *result0) {
    uint v1 = 0ul;
    uint v2 = 1ul;
    uint v3;
    uint v4;
    uint v5;
    v4 = v1;
    v5 = v2;
    for (v3 = v1; (int)v3 < (int)v0; v3 += min((uint)v2, (uint)(v0 - v3))) {
        uint v6;
        add_body(v4, v5, &v6);
        uint next0 = v5;
        uint next1 = v6;
        v4 = next0;
        v5 = next1;
    }
    uint v7;
    uint v8;
    v7 = v4;
    v8 = v5;
    *result0 = v7;
}

kernel void fibonacci_kernel(global const uint *in0, global uint *out0) {
    size_t item = get_global_id(0);
    uint result0;
    fibonacci_body(in0[item], &result0);
    out0[item] = result0;
}

void add_body(uint v0, uint v1, uint *result0) {
    uint v2 = v0 + v1;
    *result0 = v2;
}

void gcd_body(ulong v0, ulong v1, ulong *result0) {
    ulong v2 = 0ul;
    ulong v3;
    ulong v4;
    ulong v5;
    ulong v6;
    v5 = v0;
    v6 = v1;
    for (;;) {
        uchar v7 = (v6 != v2) & 1;
        v3 = v5;
        v4 = v6;
        if (!v7) break;
        ulong v8;
        ulong v9;
        v8 = v3;
        v9 = v4;
        ulong v10 = v8 % v9;
        v5 = v9;
        v6 = v10;
    }
    *result0 = v3;
}

kernel void gcd_kernel(global const ulong *in0, global const ulong *in1, global ulong *out0) {
    size_t item = get_global_id(0);
    ulong result0;
    gcd_body(in0[item], in1[item], &result0);
    out0[item] = result0;
}

void choose_body(uchar v0, ulong v1, float *result0) {
    float v2 = as_float((uint)0x3fc00000ul);
    float v3;
    switch (v1) {
        case 2ul: {
            v3 = v2;
            break;
        }
        default: {
            float v4 = as_float((uint)0x40200000ul);
            v3 = v4;
            break;
        }
    }
    float v5;
    if (v0) {
        v5 = v3;
    } else {
        float v6 = -v3;
        v5 = v6;
    }
    *result0 = v5;
}

kernel void choose_kernel(global const uchar *in0, global const ulong *in1, global float *out0) {
    size_t item = get_global_id(0);
    float result0;
    choose_body(in0[item], in1[item], &result0);
    out0[item] = result0;
}
