"""Reading score sheets: from files, typed entries or DataFrames to rows of cells."""
