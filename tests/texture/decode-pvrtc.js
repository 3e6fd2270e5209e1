// node decode-pvrtc.js BITS WIDTH HEIGHT < words > BGRA
const fs = require("fs");
const decoders = require("@arkntools/unity-js-tools-wasm");

const [bits, width, height] = process.argv.slice(2).map(Number);
process.stdout.write(decoders[`decodePvrtc${bits}bpp`](fs.readFileSync(0), width, height));
