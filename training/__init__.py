"""The programs that produce the experts' parameters. They are not part of the package."""
