"""Playing up to a typed position in one call, where the stepper would take many."""
