// Usage: node packers_free_tex.js FOLDER OUTPUT
// Packs with free-tex-packer-core: trimmed, turned, merged, 2 px between frames, pages up to 2048.
"use strict";

const fs = require("fs");
const path = require("path");
const { packAsync } = require("free-tex-packer-core");

const [folder, output] = process.argv.slice(2);

function images(inside) {
  return fs.readdirSync(path.join(folder, inside), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(inside, entry.name);
    return entry.isDirectory() ? images(name) : { path: name, contents: fs.readFileSync(path.join(folder, name)) };
  });
}

// Its padding is on each side of a frame.
const options = { textureName: "atlas", packer: "MaxRectsPacker", padding: 1, exporter: "JsonHash" };

packAsync(images(""), options).then((files) => {
  for (const file of files) {
    fs.writeFileSync(path.join(output, file.name), file.buffer);
  }
});
