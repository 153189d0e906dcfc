"""A folder of its own, since its compiled code rests on that of two others."""
