// Pyodide as a stand-in for `python` in the current folder, for anywhere.py.
//     node anywhere_pyodide.mjs FOLDER (-m MODULE | -c CODE) [ARGUMENT ...]
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...words] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "node_modules", "pyodide", "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/mounted", process.cwd());
pyodide.globals.set("words", pyodide.toPy(words));

process.exitCode = pyodide.runPython(`
import os, runpy, sys

os.chdir("/mounted")
sys.path.insert(0, "/mounted")
option, target, *sys.argv[1:] = words
status = 0
try:
    if option == "-m":
        runpy.run_module(target, run_name="__main__")
    else:
        exec(target, {})
except SystemExit as stop:
    status = stop.code
status
`);
