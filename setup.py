"""What pyproject.toml cannot say: a wheel carries notebooks/ and seeds/ inside the package."""

from setuptools import find_packages, setup

SHIPPED = {f"analysis.studies.{folder}": folder for folder in ("notebooks", "seeds")}

setup(
    packages=[
        *find_packages(include=["analysis*", "simcore*"]),
        *SHIPPED,
        "analysis.studies.seeds.strategies",
    ],
    package_dir=SHIPPED,
)
