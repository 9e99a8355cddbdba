"""Files for other tools: networks, tables and the Bloom perspective."""
