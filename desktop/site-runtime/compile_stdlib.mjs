// Writes Python's library for the site, as a zip, to the path given. Pyodide ships it as source, and
// compiling what it imports takes over half of its start. Only its own Python can write the bytecode.

import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.runPython(`
import dataclasses, hashlib, json, pathlib, pkgutil, random, shutil  # The program's own imports.
import importlib.util, marshal, sys, zipfile

UNUSED = ("_pyrepl/", "multiprocessing/", "pydoc", "sqlite3/", "unittest/", "wsgiref/", "xml")
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + b"\\x01" + bytes(11)

library = next(path for path in sys.path if path.endswith(".zip"))
loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
with zipfile.ZipFile(library) as source, zipfile.ZipFile("/tmp/stdlib.zip", "w") as result:
    for name in source.namelist():
        content, path = source.read(name), f"{library}/{name}"
        if path in loaded:
            bytecode = marshal.dumps(compile(content, path, "exec"))
            result.writestr(zipfile.ZipInfo(name + "c"), UNCHECKED_HEADER + bytecode)
        elif not name.startswith(UNUSED):
            result.writestr(zipfile.ZipInfo(name), content)
`);
writeFileSync(process.argv[2], python.FS.readFile("/tmp/stdlib.zip"));
