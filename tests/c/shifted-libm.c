// Preloaded, this makes each inexact function of the platform's libm answer one ulp higher, as another platform may.
// Answers at 0, such as sin(0) and cos(0), stay: Annex F of the C standard fixes them for every platform, and the
// backend relies on that for hinge limits.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>

#define SHIFTED(type, name, next, params, args) \
  type name params { \
    type(*real) params; \
    *(void **)&real = dlsym(RTLD_NEXT, #name); \
    const type answer = real args; \
    return x == 0 && (answer == 0 || answer == 1) ? answer : next(answer, INFINITY); \
  }
#define UNARY(name) \
  SHIFTED(double, name, nextafter, (double x), (x)) \
  SHIFTED(float, name##f, nextafterf, (float x), (x))
#define BINARY(name) \
  SHIFTED(double, name, nextafter, (double x, double y), (x, y)) \
  SHIFTED(float, name##f, nextafterf, (float x, float y), (x, y))

UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh)
UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p) UNARY(cbrt)
BINARY(atan2) BINARY(pow) BINARY(hypot)

// Called through pointers, or the compiler would fuse each pair into the very function that is being defined.
void sincos(double x, double *sine, double *cosine) {
  double (*volatile both[])(double) = {sin, cos};
  *sine = both[0](x);
  *cosine = both[1](x);
}

void sincosf(float x, float *sine, float *cosine) {
  float (*volatile both[])(float) = {sinf, cosf};
  *sine = both[0](x);
  *cosine = both[1](x);
}
