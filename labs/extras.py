"""Optional packages: whether they are here, and how to get them."""

from importlib.util import find_spec
from pathlib import Path

from labs.errors import InputError


def install_command(extra: str) -> str:
    """Name the place this copy came from, because the project is not on PyPI."""
    import json
    from importlib.metadata import PackageNotFoundError, distribution
    from urllib.parse import urlparse
    from urllib.request import url2pathname

    try:
        installed = distribution("vegas-labs")
    except PackageNotFoundError:
        return f'python -m pip install ".[{extra}]"   (in the vegas-labs folder)'
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    url = urlparse(origin.get("url", ""))
    scheme = "git+" if "vcs_info" in origin else ""
    is_still_here = not scheme and Path(url2pathname(url.path)).exists()
    if url.scheme and (url.scheme != "file" or is_still_here):
        return f'python -m pip install "vegas-labs[{extra}] @ {scheme}{origin["url"]}"'
    # The wheel has been deleted, or this is a git+file address, which older pips cannot read after
    # a name. So list what the extra would bring.
    needs = (line.partition(";") for line in installed.requires or ())
    wanted = [f'"{name.strip()}"' for name, _, marker in needs if f"'{extra}'" in marker]
    return f"python -m pip install {' '.join(wanted)}"


def require(extra: str, *modules: str) -> None:
    """Stop with the command that installs `extra`, unless all of `modules` can be imported."""
    if any(find_spec(module) is None for module in modules):
        raise InputError(
            f"This needs the '{extra}' extra. Install it with:\n  {install_command(extra)}"
        )
