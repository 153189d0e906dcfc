"""From the engine's rows to the buffers of columns."""
