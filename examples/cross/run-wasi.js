// Runs a WASI program under Node: node run-wasi.js PROGRAM [ARGUMENT]...
// The program sees the environment, and the files of the current folder.
process.removeAllListeners("warning"); // Node calls WASI experimental.
const { readFileSync } = require("node:fs");
const { WASI } = require("node:wasi");

const args = process.argv.slice(2);
const wasi = new WASI({
  version: "preview1",
  args,
  env: process.env,
  preopens: { ".": "." },
  returnOnExit: true,
});
const code = new WebAssembly.Module(readFileSync(args[0]));
process.exit(wasi.start(new WebAssembly.Instance(code, { wasi_snapshot_preview1: wasi.wasiImport })));
