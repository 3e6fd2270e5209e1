// Exports art, has an engine draw it, and compares every pixel of the screen with the sources.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cellPixels, saveSprites, toPixels } from './art.js';

const BACKGROUND = [32, 96, 64];
const ROW_CELLS = 120, GAP_CELLS = 2;

// Engines premultiply in eight bits, which can move a half-clear pixel by this much. The rest must be exact.
const BLENDING_ERROR = 2;

// `gameFiles` are in the output folder before the export, as JSON.
export function exportArt(stage, sprites, { gameFiles = {}, ...settings }, atlas = {}) {
  const folder = mkdtempSync(join(stage.scratch, 'export-')), project = join(folder, 'game.snug');
  saveSprites(join(folder, 'ui'), sprites);
  mkdirSync(join(folder, 'out'));
  for (const [name, value] of Object.entries(gameFiles))
    writeFileSync(join(folder, 'out', name), JSON.stringify(value));
  settings = { 'source-scale': '200', filter: 'nearest', ...settings };
  const atlases = [{ sources: ['ui'], ...atlas }];
  writeFileSync(project, JSON.stringify({ snugsheet: 1, output: 'out', settings, atlases }));
  execFileSync(process.env.SNUG_CLI, ['export', project, '--quiet'], { stdio: 'pipe' });
  const files = readdirSync(join(folder, 'out')).filter((name) => !name.startsWith('.'));
  files.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  return { scale: Number(settings.scale ?? 100), root: `/scratch/${basename(folder)}/out/`, files };
}

// Gives each item a place, in pixels. The engine puts the item's pivot, or else its top left, at (x, y).
function arrange(items, scale) {
  const cell = cellPixels(scale);
  let left = GAP_CELLS, top = GAP_CELLS, bottom = 0;
  const placed = items.map(({ looks, pivot = [0, 0], ...rest }) => {
    if (left + looks.width > ROW_CELLS) [left, top] = [GAP_CELLS, bottom];
    const image = toPixels(looks, scale), corner = [left * cell, top * cell];
    left += looks.width + GAP_CELLS;
    bottom = Math.max(bottom, top + looks.height + GAP_CELLS);
    const [x, y] = [corner[0] + pivot[0] * image.width, corner[1] + pivot[1] * image.height];
    return { image, corner, item: { ...rest, x, y, width: image.width, height: image.height } };
  });
  // On a canvas with an odd side, Phaser is half a pixel off.
  return { placed, width: (ROW_CELLS + GAP_CELLS) * cell, height: (bottom + bottom % 2) * cell };
}

function compare(screen, placed, tolerance) {
  const wanted = new Map();
  for (const { image, corner: [left, top], item } of placed)
    for (let y = 0; y < image.height; y++)
      for (let x = 0; x < image.width; x++)
        wanted.set((top + y) * screen.width + left + x, [item, image.data.subarray(4 * (y * image.width + x))]);
  for (let at = 0; at < screen.width * screen.height; at++) {
    const [item, source] = wanted.get(at) ?? [{ name: 'the background' }, [0, 0, 0, 0]];
    const cover = source[3] / 255, allowed = Math.max(tolerance, cover % 1 ? BLENDING_ERROR : 0);
    const due = BACKGROUND.map((behind, i) => Math.round(source[i] * cover + behind * (1 - cover)));
    if (due.some((value, i) => Math.abs(value - screen.data[4 * at + i]) > allowed))
      assert.fail(`${item.name} at ${at % screen.width},${Math.floor(at / screen.width)} of the screen is ` +
                  `${[...screen.data.subarray(4 * at, 4 * at + 3)]}, not ${due}`);
  }
}

// An item has the `name` to ask the engine for, and the sprite that it `looks` like. Returns what the driver
// has learnt from the engine.
export async function drawAndCompare(stage, driver, { root, files, scale }, items, { tolerance = 0, ...extras } = {}) {
  const { placed, width, height } = arrange(items, scale);
  const scene = { root, files, factor: scale / 100, width, height, background: `rgb(${BACKGROUND})`,
                  items: placed.map(({ item }) => item), ...extras };
  const { screen, facts } = await stage.draw(driver, scene);
  compare(screen, placed, tolerance);
  return facts;
}

export function itemsOf(sprites, spell = (name) => name) {
  return Object.entries(sprites).map(([name, looks]) => ({ name: spell(name), looks }));
}
