"""The schema, batched writes, GDS calls and the local server."""
