"""Which release of cardlab, or of a library, is installed."""


def installed_version(package: str) -> str | None:
    from importlib import metadata  # slow to import, and `--help` needs none

    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None
