"""The synthetic example corpus and its generator."""
