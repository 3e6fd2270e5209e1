// Seeded sprites, and what they should look like once drawn. Sizes here are in cells: a cell is four pixels
// across in the sources, which are drawn at 200%, so that every scale has one right answer.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';

const CLEAR = [0, 0, 0, 0];

export const cellPixels = (scale) => scale / 50;

function dice(seed) {
  return (count) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 8) % count;
  };
}

function paint(width, height, colourAt) {
  const row = (y) => Array.from({ length: width }, (_, x) => colourAt(x, y));
  return { width, height, cells: Array.from({ length: height }, (_, y) => row(y)) };
}

// Noise with holes and half-clear cells, inside clear margins.
export function noise(seed, width, height, [left, top, right, bottom] = [0, 0, 0, 0]) {
  const roll = dice(seed);
  return paint(left + width + right, top + height + bottom, (x, y) => {
    const isInside = x >= left && x < left + width && y >= top && y < top + height;
    return isInside ? [roll(256), roll(256), roll(256), [255, 255, 255, 128, 0][roll(5)]] : CLEAR;
  });
}

// Nine plain patches. Another size shows the same panel stretched.
export function panel(width, height, [left, top, right, bottom]) {
  const third = (at, start, end) => (at >= start) + (at >= end);
  return paint(width, height, (x, y) => {
    const column = third(x, left, width - right), row = third(y, top, height - bottom);
    return [40 + 100 * column, 30 + 100 * row, 250 - 50 * (column + row), 255];
  });
}

// Bars that pack best with some turned, margins that put the centre on half pixels, twins and a blank.
export function mixedSprites() {
  const roll = dice(7), sprites = {};
  for (const letter of 'abcdefghijklmnop') {
    const long = 11 + roll(12), short = 2 + roll(5), margins = [roll(4), roll(4), roll(4), roll(4)];
    const [width, height] = roll(2) ? [long, short] : [short, long];
    sprites[`bars/${letter}.png`] = noise(letter.charCodeAt(0), width, height, margins);
  }
  sprites['gem.png'] = noise(1, 6, 4, [2, 1, 5, 5]);
  sprites['twin.png'] = noise(1, 6, 4, [0, 3, 1, 0]);
  sprites['blank.png'] = paint(5, 3, () => CLEAR);
  return sprites;
}

export function toPixels(sprite, scale) {
  const cell = cellPixels(scale);
  const image = new PNG({ width: sprite.width * cell, height: sprite.height * cell });
  for (let y = 0; y < image.height; y++)
    for (let x = 0; x < image.width; x++)
      image.data.set(sprite.cells[Math.floor(y / cell)][Math.floor(x / cell)], 4 * (y * image.width + x));
  return image;
}

export function saveSprites(folder, sprites) {
  for (const [name, sprite] of Object.entries(sprites)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), PNG.sync.write(toPixels(sprite, 200)));
  }
}
