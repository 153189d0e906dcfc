"""Playing matches: in chunks, on threads or a cluster, with progress shown."""
