// Runs a freestanding WebAssembly program: node run-wasm.js PROGRAM
const fs = require("fs");

const bytesAt = (address, size) =>
  new Uint8Array(instance.exports.memory.buffer, address, size);
const instance = new WebAssembly.Instance(
  new WebAssembly.Module(fs.readFileSync(process.argv[2])),
  {
    env: {
      read: (file, address, size) => fs.readSync(file, bytesAt(address, size)),
      write: (file, address, size) => fs.writeSync(file, bytesAt(address, size)),
    },
  },
);
instance.exports.start();
