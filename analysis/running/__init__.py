"""Playing many matches: seatings, threads, the cluster, and jobs that can be kept."""
