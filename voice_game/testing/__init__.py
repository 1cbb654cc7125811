"""Scripted audio tests, the simulated room and the benchmarks."""
