"""Compiles Pyodide's standard library. `tools.py` runs this under Pyodide itself, once.

npm's copy is source only. Compiling it in the browser would double the start, and a program's
first `import statistics` would count against its time limit.
"""

import importlib.util
import marshal
import re
import zipfile

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # PEP 552: there is no source to compare with
_NEVER_IMPORTED = (
    r"asyncio/(windows|proactor)_"  # for Windows
    r"|_pydatetime|_pyio"  # the Python twins of modules that are built in
    r"|xmlrpc/|wsgiref/|(imap|ftp|smtp|pop)lib"  # a browser has no sockets
)

with (
    zipfile.ZipFile("node_modules/pyodide/python_stdlib.zip") as sources,
    zipfile.ZipFile("python_stdlib.zip", "w") as compiled,
):
    for name in sources.namelist():
        if re.match(_NEVER_IMPORTED, name):
            continue
        data = sources.read(name)
        if name.endswith(".py"):
            # Pyodide reads its own docstrings. The others are a sixth of the download.
            level = 0 if "pyodide" in name else 2
            code = compile(data, f"/lib/{name}", "exec", dont_inherit=True, optimize=level)
            name, data = f"{name}c", importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
        compiled.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
