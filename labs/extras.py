"""Optional packages: whether they are here, and how to get them."""

from importlib.util import find_spec

from labs.errors import InputError


def install_command(extra: str) -> str:
    """Name the place this copy came from, because the project is not on PyPI."""
    import json
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        origin = json.loads(distribution("vegas-labs").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        origin = {}
    if "url" not in origin:
        return f'python -m pip install ".[{extra}]"   (in the vegas-labs folder)'
    scheme = "git+" if "vcs_info" in origin else ""
    return f'python -m pip install "vegas-labs[{extra}] @ {scheme}{origin["url"]}"'


def require(extra: str, *modules: str) -> None:
    """Stop with the command that installs `extra`, unless all of `modules` can be imported."""
    if any(find_spec(module) is None for module in modules):
        raise InputError(
            f"This needs the '{extra}' extra. Install it with:\n  {install_command(extra)}"
        )
