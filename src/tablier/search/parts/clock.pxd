cimport cython

cdef extern from * nogil:
    """
    #if defined(_WIN32)
    #include <windows.h>
    static double tablier_now(void) {
        LARGE_INTEGER ticks, rate;
        QueryPerformanceCounter(&ticks); QueryPerformanceFrequency(&rate);
        return (double)ticks.QuadPart / rate.QuadPart;
    }
    #else
    #include <time.h>
    static inline double tablier_now(void) {
        struct timespec time;
        clock_gettime(CLOCK_MONOTONIC, &time);
        return time.tv_sec + time.tv_nsec * 1e-9;
    }
    #endif
    """
    double now "tablier_now" ()

@cython.final
cdef class Clock:
    # The margins keep two threads' counters out of one cache line.
    cdef char[64] margin_before
    cdef readonly long long nodes
    cdef public bint stopped
    cdef long long next_look, most_nodes, stride
    cdef double seconds, deadline, last_look, next_call
    cdef object stop, error
    cdef char[64] margin_after

    cdef void restart(self) noexcept nogil
    cdef void look(self) noexcept nogil
    cdef void call_python(self) noexcept

    cdef inline bint tick(self) noexcept nogil:
        self.nodes += 1
        if self.nodes >= self.next_look:
            self.look()
        return self.stopped
