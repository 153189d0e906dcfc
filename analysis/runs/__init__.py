"""Long runs: carried out, stopped, kept in a folder, loaded and resumed."""
