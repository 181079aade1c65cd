"""What pyproject.toml cannot say: a wheel carries the `ASSETS` inside the `config` package."""

from setuptools import find_namespace_packages, setup

APPS = ["config", "home", "stats", "leagues", "games", "clubs", "accounts"]
ASSETS = {"config.templates": "templates", "config.static": "static", "config.locale": "locale"}

setup(
    packages=[
        *find_namespace_packages(include=[*APPS, *(f"{app}.*" for app in APPS)], exclude=["*.__pycache__"]),
        *ASSETS,
    ],
    package_dir=ASSETS,
    package_data={package: ["**/*"] for package in ASSETS},
)
