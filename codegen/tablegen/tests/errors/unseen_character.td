class A;
