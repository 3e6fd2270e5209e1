// The kinds of scene that several engines draw.
import assert from 'node:assert/strict';
import { cellPixels, mixedSprites, noise, panel } from './art.js';
import { drawAndCompare, exportArt, itemsOf } from './scene.js';

const SCALES = [50, 100, 200];
const PAGE_CELLS = 32;
const BORDERS = [2, 3, 4, 1];

export const withoutExtension = (name) => name.replace(/\.png$/, '');

export function exportMixed(stage, settings) {
  const scale = settings.scale ?? 100, side = PAGE_CELLS * cellPixels(scale);
  return exportArt(stage, mixedSprites(), { ...settings, scale: `${scale}`, 'max-size': `${side}` });
}

// A driver reports each item's region as the engine understood it, which shows that the scene was a hard one.
export async function drawMixed(stage, driver, exported, { spell, turns = false, trims = true, ...extras } = {}) {
  const items = itemsOf(mixedSprites(), spell);
  const { regions } = await drawAndCompare(stage, driver, exported, items, extras);
  const places = new Set(regions.map(({ page, x, y }) => `${page} ${x} ${y}`));
  assert(new Set(regions.map(({ page }) => page)).size > 1, 'there are several pages');
  assert.equal(regions.some(({ turned }) => turned), turns, 'some sprites are turned');
  assert.equal(regions.some(({ trimmed }) => trimmed), trims, 'some sprites are trimmed');
  assert.equal(items.length - places.size, trims ? 1 : 0, 'twins are merged once they are trimmed');
}

// A case for each scale.
export function atEachScale(title, driver, settings, options) {
  return Object.fromEntries(SCALES.map((scale) => [
    `${title} at ${scale}%`,
    (stage) => drawMixed(stage, driver, exportMixed(stage, { ...settings, scale }), options),
  ]));
}

export function nineSliceCases(engine, driver, settings, name) {
  const edits = { 'ui/panel.png': { 'nine-slice': BORDERS.map((cells) => cells * cellPixels(200)).join() } };
  return Object.fromEntries(SCALES.map((scale) => [`${engine} stretches nine-slices at ${scale}%`, (stage) => {
    const sprites = { 'panel.png': panel(10, 8, BORDERS), 'other.png': noise(2, 9, 9) };
    const exported = exportArt(stage, sprites, { ...settings, scale: `${scale}` }, { edits });
    const items = [[10, 8], [30, 20], [46, 12]]
      .map((size) => ({ name, looks: panel(...size, BORDERS), stretched: true }));
    return drawAndCompare(stage, driver, exported, items);
  }]));
}

// Three frames on one canvas, each trimmed differently, standing on a pivot that is off centre.
export function exportWalk(stage, settings, atlas) {
  const frames = [noise(3, 9, 4, [1, 2, 6, 6]), noise(4, 3, 10, [5, 1, 8, 1]), noise(5, 12, 6, [4, 6, 0, 0])];
  const sprites = Object.fromEntries(frames.map((looks, i) => [`walk_${i + 1}.png`, looks]));
  const pivot = [0.25, 0.75];
  const exported = exportArt(stage, sprites, { ...settings, pivot: pivot.join() }, atlas);
  return { exported, items: itemsOf(sprites).map((item) => ({ ...item, pivot })) };
}
