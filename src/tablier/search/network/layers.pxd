# header only

# The arithmetic of a network, all in integers, so that every processor gives the same answer and
# adding a change gives the same sums as starting afresh. Sums are unsigned so that they may wrap.
cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <string.h>

    enum { TABLIER_BLOCK = 32, TABLIER_SECOND = 32, TABLIER_MOST_HIDDEN = 512 };
    enum { TABLIER_INPUT_UNIT = 256, TABLIER_LARGEST_INPUT = 32, TABLIER_SHIFT = 10 };

    typedef struct {
        int count, hidden;      /* multiples of TABLIER_BLOCK */
        const float *scales;    /* by input */
        const int16_t *first;   /* by input, then by hidden unit */
        const int16_t *second;  /* by pair of hidden units, then by second unit, then in the pair */
        const int32_t *biases;  /* by second unit */
        int32_t *changed;       /* scratch: for each changed input, its number and then its step */
    } tablier_net;

    static inline int tablier_whole(float input) {
        float within = input < TABLIER_LARGEST_INPUT ? input : TABLIER_LARGEST_INPUT;
        within = within > -TABLIER_LARGEST_INPUT ? within : -TABLIER_LARGEST_INPUT;
        return (int)(within * (2 * TABLIER_INPUT_UNIT)) / 2;
    }

    static inline int32_t *tablier_note(
            const tablier_net *net, int32_t *changed, float *seen, const float *inputs, int i) {
        changed[0] = i;
        changed[1] = tablier_whole(inputs[i] * net->scales[i]) - tablier_whole(seen[i] * net->scales[i]);
        seen[i] = inputs[i];
        return changed + 2;
    }

    static void tablier_portable(
            const tablier_net *net, uint32_t *sums, float *seen, float *inputs, int32_t *out) {
        int32_t *end = net->changed, hidden = net->hidden;
        uint32_t totals[TABLIER_SECOND];
        for (int block = 0; block < net->count; block += 8)
            if (memcmp(seen + block, inputs + block, 8 * sizeof *seen))
                for (int i = block; i < block + 8; i++)
                    if (seen[i] != inputs[i]) end = tablier_note(net, end, seen, inputs, i);
        memset(inputs, 0, net->count * sizeof *inputs);
        for (const int32_t *each = net->changed; each < end; each += 2) {
            const int16_t *row = net->first + (size_t)each[0] * hidden, step = (int16_t)each[1];
            for (int j = 0; j < hidden; j++) sums[j] += (uint32_t)(step * row[j]);
        }
        memcpy(totals, net->biases, sizeof totals);
        for (int j = 0; j < hidden; j++) {
            const int16_t *row = net->second + (j & ~1) * TABLIER_SECOND + (j & 1);
            int32_t sum = (int32_t)sums[j] > 0 ? (int32_t)sums[j] >> TABLIER_SHIFT : 0;
            int16_t unit = (int16_t)(sum < INT16_MAX ? sum : INT16_MAX);
            if (unit) for (int k = 0; k < TABLIER_SECOND; k++) totals[k] += (uint32_t)(unit * row[2 * k]);
        }
        memcpy(out, totals, sizeof totals);
    }

    static inline int64_t tablier_plain_output(const int16_t *weights, const int32_t *units) {
        int64_t output = 0;
        for (int k = 0; k < TABLIER_SECOND; k++) output += (int64_t)weights[k] * (units[k] > 0 ? units[k] : 0);
        return output;
    }
    #define tablier_output(weights, units, wide) ((wide) ? tablier_wide_output : tablier_plain_output)(weights, units)

    #if defined(__x86_64__) && defined(__GNUC__)
    #include <immintrin.h>
    __attribute__((target("avx2"))) static int64_t tablier_wide_output(const int16_t *weights, const int32_t *units) {
        return tablier_plain_output(weights, units);
    }
    #define tablier_has_wide() (__builtin_cpu_supports("avx2") != 0)
    #define TABLIER_LOAD(from, n) _mm256_loadu_si256((const __m256i *)(from) + (n))
    #define TABLIER_STORE(to, n, value) _mm256_storeu_si256((__m256i *)(to) + (n), value)

    /* It takes the changes two at a time, and keeps `sums` in the order that unpacking leaves. */
    __attribute__((target("avx2"))) static void tablier_wide(
            const tablier_net *net, uint32_t *sums, float *seen, float *inputs, int32_t *out) {
        const __m256i zero = _mm256_setzero_si256();
        int32_t *end = net->changed, hidden = net->hidden, pairs[TABLIER_MOST_HIDDEN / 2];
        __m256i totals[4];
        for (int block = 0; block < net->count; block += TABLIER_BLOCK) {
            uint32_t same = 0;
            for (int n = 0; n < 4; n++)
                same |= (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(
                    TABLIER_LOAD(seen + block, n), TABLIER_LOAD(inputs + block, n)))) << 8 * n;
            for (uint32_t left = ~same; left; left &= left - 1)
                end = tablier_note(net, end, seen, inputs, block + __builtin_ctz(left));
            for (int n = 0; n < 4; n++) TABLIER_STORE(inputs + block, n, zero);
        }
        end[0] = end[1] = 0;
        for (int j = 0; j < hidden; j += TABLIER_BLOCK) {
            for (int n = 0; n < 4; n++) totals[n] = TABLIER_LOAD(sums + j, n);
            for (const int32_t *each = net->changed; each < end; each += 4) {
                const int16_t *one = net->first + (size_t)each[0] * hidden + j;
                const int16_t *other = net->first + (size_t)each[2] * hidden + j;
                __m256i steps = _mm256_set1_epi32((int)((uint32_t)each[3] << 16 | (uint16_t)each[1]));
                for (int n = 0; n < 2; n++) {
                    __m256i a = TABLIER_LOAD(one, n), b = TABLIER_LOAD(other, n), *into = totals + 2 * n;
                    into[0] = _mm256_add_epi32(into[0], _mm256_madd_epi16(_mm256_unpacklo_epi16(a, b), steps));
                    into[1] = _mm256_add_epi32(into[1], _mm256_madd_epi16(_mm256_unpackhi_epi16(a, b), steps));
                }
            }
            for (int n = 0; n < 4; n++) TABLIER_STORE(sums + j, n, totals[n]);
            for (int n = 0; n < 2; n++)
                TABLIER_STORE(pairs + j / 2, n, _mm256_max_epi16(zero, _mm256_packs_epi32(
                    _mm256_srai_epi32(totals[2 * n], TABLIER_SHIFT),
                    _mm256_srai_epi32(totals[2 * n + 1], TABLIER_SHIFT))));
        }
        for (int n = 0; n < 4; n++) totals[n] = TABLIER_LOAD(net->biases, n);
        for (int pair = 0; pair < hidden / 2; pair++)
            for (int n = 0; n < 4; n++)
                totals[n] = _mm256_add_epi32(totals[n], _mm256_madd_epi16(
                    _mm256_set1_epi32(pairs[pair]), TABLIER_LOAD(net->second, 4 * pair + n)));
        for (int n = 0; n < 4; n++) TABLIER_STORE(out, n, totals[n]);
    }
    #elif defined(__wasm_simd128__)
    #include <wasm_simd128.h>
    #define tablier_wide_output tablier_plain_output
    #define tablier_has_wide() 1
    #define TABLIER_LOAD(from, n) wasm_v128_load((const v128_t *)(from) + (n))
    #define TABLIER_STORE(to, n, value) wasm_v128_store((v128_t *)(to) + (n), value)
    #define TABLIER_ADD_DOT(to, a, b) to = wasm_i32x4_add(to, wasm_i32x4_dot_i16x8(a, b))

    static void tablier_wide(
            const tablier_net *net, uint32_t *sums, float *seen, float *inputs, int32_t *out) {
        const v128_t zero = wasm_i32x4_splat(0);
        int32_t *end = net->changed, hidden = net->hidden, pairs[TABLIER_MOST_HIDDEN / 2];
        v128_t totals[8];
        for (int block = 0; block < net->count; block += TABLIER_BLOCK) {
            uint32_t same = 0;
            for (int n = 0; n < 8; n++)
                same |= (uint32_t)wasm_i32x4_bitmask(wasm_i32x4_eq(
                    TABLIER_LOAD(seen + block, n), TABLIER_LOAD(inputs + block, n))) << 4 * n;
            for (uint32_t left = ~same; left; left &= left - 1)
                end = tablier_note(net, end, seen, inputs, block + __builtin_ctz(left));
            for (int n = 0; n < 8; n++) TABLIER_STORE(inputs + block, n, zero);
        }
        end[0] = end[1] = 0;
        for (int j = 0; j < hidden; j += TABLIER_BLOCK) {
            for (int n = 0; n < 8; n++) totals[n] = TABLIER_LOAD(sums + j, n);
            for (const int32_t *each = net->changed; each < end; each += 4) {
                const int16_t *one = net->first + (size_t)each[0] * hidden + j;
                const int16_t *other = net->first + (size_t)each[2] * hidden + j;
                v128_t steps = wasm_i32x4_splat((int)((uint32_t)each[3] << 16 | (uint16_t)each[1]));
                for (int n = 0; n < 4; n++) {
                    v128_t a = TABLIER_LOAD(one, n), b = TABLIER_LOAD(other, n), *into = totals + 2 * n;
                    TABLIER_ADD_DOT(into[0], wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11), steps);
                    TABLIER_ADD_DOT(into[1], wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15), steps);
                }
            }
            for (int n = 0; n < 8; n++) TABLIER_STORE(sums + j, n, totals[n]);
            for (int n = 0; n < 4; n++)
                TABLIER_STORE(pairs + j / 2, n, wasm_i16x8_max(zero, wasm_i16x8_narrow_i32x4(
                    wasm_i32x4_shr(totals[2 * n], TABLIER_SHIFT),
                    wasm_i32x4_shr(totals[2 * n + 1], TABLIER_SHIFT))));
        }
        for (int n = 0; n < 8; n++) totals[n] = TABLIER_LOAD(net->biases, n);
        for (int pair = 0; pair < hidden / 2; pair++)
            for (int n = 0; n < 8; n++)
                TABLIER_ADD_DOT(totals[n], wasm_i32x4_splat(pairs[pair]), TABLIER_LOAD(net->second, 8 * pair + n));
        for (int n = 0; n < 8; n++) TABLIER_STORE(out, n, totals[n]);
    }
    #else
    #define tablier_wide tablier_portable
    #define tablier_wide_output tablier_plain_output
    #define tablier_has_wide() 0
    #endif
    """
    enum:
        SECOND "TABLIER_SECOND"

    ctypedef struct Net "tablier_net":
        int count, hidden
        const float* scales
        const short* first
        const short* second
        const int* biases
        int* changed

    int whole "tablier_whole" (float input)
    bint has_wide "tablier_has_wide" ()
    long long output "tablier_output" (const short* weights, const int* units, bint wide)
    # Both bring `sums` and `seen` up to `inputs`, clear `inputs`, and write the second layer's sums.
    void portable "tablier_portable" (Net* net, unsigned int* sums, float* seen, float* inputs, int* out)
    void wide "tablier_wide" (Net* net, unsigned int* sums, float* seen, float* inputs, int* out)
