cimport cython
from cpython.pythread cimport PyThread_type_lock
from tablier.adapters.batch.worker cimport Errand, Worker

cdef enum:
    MOST_THREADS = 256

cdef int PORTIONS

@cython.final
cdef class Crew:
    cdef tuple workers
    cdef Errand errand
    cdef PyThread_type_lock guard, finished
    cdef PyThread_type_lock[MOST_THREADS] alarms
    cdef bint[MOST_THREADS] asleep
    cdef Py_ssize_t first, end, portion
    cdef int size, busy
    cdef bint awaited, dismissed

    @cython.locals(worker=Worker)
    cpdef void run(self, Errand errand, int threads) except *
    @cython.locals(worker=Worker)
    cpdef void serve(self, int number) except *
    cdef void wake(self, int threads) noexcept nogil
    @cython.locals(first=Py_ssize_t, end=Py_ssize_t)
    cdef void work(self, Worker worker, bint from_front) noexcept nogil
