"""Benchmarks of Seamline beside bbook-maker, on the simulated endpoint."""
