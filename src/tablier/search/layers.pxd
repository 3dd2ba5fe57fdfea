# header only

# The arithmetic of a network, all in integers, so that every processor gives the same answer and
# adding a change gives the same sums as starting afresh. Compilers vectorise these loops.
cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <string.h>

    #define TABLIER_BLOCK 16
    #define TABLIER_INPUT_UNIT 64
    #define TABLIER_LARGEST_INPUT 16

    static inline int tablier_whole(float input) {
        float within = input > TABLIER_LARGEST_INPUT ? TABLIER_LARGEST_INPUT
            : input > -TABLIER_LARGEST_INPUT ? input : -TABLIER_LARGEST_INPUT;
        return (int)(within * TABLIER_INPUT_UNIT + (within < 0 ? -0.5f : 0.5f));
    }

    #define TABLIER_LAYERS(NAME, TARGET) \\
    TARGET static long long NAME(uint32_t *sums, float *seen, float *inputs, int count, \\
            const int16_t *first, const int16_t *last, int hidden) { \\
        long long output = 0; \\
        for (int block = 0; block < count; block += TABLIER_BLOCK) { \\
            uint32_t old[TABLIER_BLOCK], new_[TABLIER_BLOCK], changed = 0; \\
            memcpy(old, seen + block, sizeof old); \\
            memcpy(new_, inputs + block, sizeof new_); \\
            for (int i = 0; i < TABLIER_BLOCK; i++) changed |= old[i] ^ new_[i]; \\
            for (int i = block; changed && i < block + TABLIER_BLOCK; i++) { \\
                if (old[i - block] == new_[i - block]) continue; \\
                int16_t step = (int16_t)(tablier_whole(inputs[i]) - tablier_whole(seen[i])); \\
                const int16_t *row = first + (size_t)i * hidden; \\
                seen[i] = inputs[i]; \\
                if (step) for (int j = 0; j < hidden; j++) sums[j] += (uint32_t)(step * row[j]); \\
            } \\
        } \\
        memset(inputs, 0, count * sizeof *inputs); \\
        for (int j = 0; j < hidden; j++) { \\
            int32_t sum = (int32_t)sums[j]; \\
            output += (long long)(sum > 0 ? sum : 0) * last[j]; \\
        } \\
        return output; \\
    }

    TABLIER_LAYERS(tablier_portable, )
    #if defined(__x86_64__) && defined(__GNUC__)
    TABLIER_LAYERS(tablier_wide, __attribute__((target("avx2"))))
    #define tablier_has_wide() (__builtin_cpu_supports("avx2") != 0)
    #else
    #define tablier_wide tablier_portable
    #define tablier_has_wide() 0
    #endif
    """
    enum:
        BLOCK "TABLIER_BLOCK"
        INPUT_UNIT "TABLIER_INPUT_UNIT"

    int whole "tablier_whole" (float input)
    bint has_wide "tablier_has_wide" ()
    # Both bring `sums` and `seen` up to `inputs`, clear `inputs`, and return the output.
    long long portable "tablier_portable" (
        unsigned int* sums, float* seen, float* inputs, int count,
        const short* first, const short* last, int hidden)
    long long wide "tablier_wide" (
        unsigned int* sums, float* seen, float* inputs, int count,
        const short* first, const short* last, int hidden)
