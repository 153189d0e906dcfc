"""Playing matches: in chunks, on threads, with progress shown."""
