// Runs a module that is in two files, as the page's worker does: run.cjs WASM_EXEC CODE IMAGE.
const { readFileSync } = require("node:fs");
const [support, code, image] = process.argv.slice(2);
require(support);
const go = new Go();
go.exit = () => {};
WebAssembly.instantiate(readFileSync(code), go.importObject).then(({ instance }) => {
  new Uint8Array(instance.exports.mem.buffer).set(readFileSync(image));
  go.run(instance);
});
