"""A seeded mutation fuzzer for all that Tablier reads. tests/test_fuzzing.py runs it."""
