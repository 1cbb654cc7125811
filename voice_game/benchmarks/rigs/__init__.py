"""Drives the unmodified program from outside, for benchmarks, soaks and tests."""
