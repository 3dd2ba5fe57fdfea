# header only

# In a module that imports this, `inline` is an order rather than a hint: except in the browser,
# where the size of the download counts for more.
cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__wasm__)
    #undef CYTHON_INLINE
    #define CYTHON_INLINE __inline__ __attribute__((always_inline))
    #endif
    """
