"""Pages of single results, and reports of whole studies."""
