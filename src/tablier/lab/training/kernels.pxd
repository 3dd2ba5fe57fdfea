cimport cython

# A position has few of its inputs, so the first layer is worked a row at a time. Each loop is also
# compiled for wider vectors, which are chosen at run time.
cdef extern from * nogil:
    """
    #include <math.h>
    #include <stdint.h>

    #if defined(__x86_64__) && defined(__GNUC__)
    #define TABLIER_BOTH(name, parameters, arguments) \\
        __attribute__((target("avx2,fma"))) static void name##_wide parameters { name##_body arguments; } \\
        static void name parameters { \\
            if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) name##_wide arguments; \\
            else name##_body arguments; }
    #define TABLIER_BODY __attribute__((always_inline)) static inline void
    #else
    #define TABLIER_BOTH(name, parameters, arguments) static void name parameters { name##_body arguments; }
    #define TABLIER_BODY static inline void
    #endif

    TABLIER_BODY tablier_gather_body(float *__restrict sums, const float *__restrict rows,
            const int16_t *inputs, int count, const int32_t *images, int width, float unit) {
        for (int j = 0; j < width; j++) sums[j] = 0;
        int i = 0;
        #define TABLIER_ROW(n) (rows + (size_t)images[(uint16_t)inputs[2 * (i + n)]] * width)
        #define TABLIER_VALUE(n) (unit * inputs[2 * (i + n) + 1])
        for (; i + 4 <= count; i += 4) {
            const float *a = TABLIER_ROW(0), *b = TABLIER_ROW(1), *c = TABLIER_ROW(2), *d = TABLIER_ROW(3);
            float p = TABLIER_VALUE(0), q = TABLIER_VALUE(1), r = TABLIER_VALUE(2), s = TABLIER_VALUE(3);
            for (int j = 0; j < width; j++) sums[j] += p * a[j] + q * b[j] + r * c[j] + s * d[j];
        }
        for (; i < count; i++) {
            const float *a = TABLIER_ROW(0), p = TABLIER_VALUE(0);
            for (int j = 0; j < width; j++) sums[j] += p * a[j];
        }
    }
    TABLIER_BOTH(tablier_gather, (float *sums, const float *rows, const int16_t *inputs, int count,
        const int32_t *images, int width, float unit), (sums, rows, inputs, count, images, width, unit))

    TABLIER_BODY tablier_scatter_body(const float *__restrict errors, float *__restrict rows,
            const int16_t *inputs, int count, const int32_t *images, int width, float unit) {
        for (int i = 0; i < count; i++) {
            float *a = TABLIER_ROW(0), p = TABLIER_VALUE(0);
            for (int j = 0; j < width; j++) a[j] += p * errors[j];
        }
    }
    TABLIER_BOTH(tablier_scatter, (const float *errors, float *rows, const int16_t *inputs, int count,
        const int32_t *images, int width, float unit), (errors, rows, inputs, count, images, width, unit))

    typedef struct { float momentum, steadiness, pace, shrinking, largest, memory; } tablier_pace;

    TABLIER_BODY tablier_adam_body(float *__restrict slopes, float *__restrict weights,
            float *__restrict mean, float *__restrict spread, float *__restrict average,
            size_t size, tablier_pace by) {
        for (size_t i = 0; i < size; i++) {
            /* Or an unused input's means would fade into numbers that are slow to add. */
            float slope = slopes[i] + 1e-15f, weight = weights[i];
            slopes[i] = 0;
            mean[i] += (1 - by.momentum) * (slope - mean[i]);
            spread[i] += (1 - by.steadiness) * (slope * slope - spread[i]);
            weight -= by.pace * mean[i] / (sqrtf(spread[i]) + 1e-7f) + by.shrinking * weight;
            weight = weight < by.largest ? weight : by.largest;
            weights[i] = weight = weight > -by.largest ? weight : -by.largest;
            average[i] += by.memory * (weight - average[i]);
        }
    }
    TABLIER_BOTH(tablier_adam, (float *slopes, float *weights, float *mean, float *spread,
        float *average, size_t size, tablier_pace by), (slopes, weights, mean, spread, average, size, by))
    """
    ctypedef struct Pace "tablier_pace":
        float momentum, steadiness, pace, shrinking, largest, memory

    void gather "tablier_gather" (float* sums, const float* rows, const short* inputs, int count,
                                  const int* images, int width, float unit)
    void scatter "tablier_scatter" (const float* errors, float* rows, const short* inputs, int count,
                                    const int* images, int width, float unit)
    void adam "tablier_adam" (float* slopes, float* weights, float* mean, float* spread,
                              float* average, size_t size, Pace by)

cdef void* address(array) except NULL

@cython.locals(width=int, place=Py_ssize_t, count=Py_ssize_t, unit=float)
cpdef void through(sums, rows, inputs, starts, part, images, bint backward) except *
@cython.locals(size=size_t, by=Pace)
cpdef void step(slopes, state, dict pace) except *
