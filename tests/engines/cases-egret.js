// Egret has no package, so these need a checkout of it.
import assert from 'node:assert/strict';
import { noise } from './art.js';
import { atEachScale, drawMixed, exportMixed, exportWalk, nineSliceCases } from './kinds.js';
import { drawAndCompare, exportArt } from './scene.js';

const spell = (name) => name.replace('.', '_');

// ETC1 stores a plain block's colour in five bits, nudged by a shared amount.
const ETC1_ERROR = 10;

// A game that preloads these [url, type] pairs.
function game(...entries) {
  const resources = entries.map(([url, type]) => ({ name: spell(url.split('/').at(-1)), type, url }));
  const groups = [{ name: 'preload', keys: resources.map(({ name }) => name).join() }];
  return { gameFiles: { 'default.res.json': { groups, resources } } };
}

// The game still loads one sprite as a loose image, and it is left to export to put the sheets in its place.
const sheetsFor = (image) =>
  ({ target: 'egret', 'egret-resources': 'out/default.res.json', ...game([`../ui/${image}`, 'image']) });

export const cases = {
  ...atEachScale('Egret draws egret through an updated default.res.json', 'egret', sheetsFor('gem.png'), { spell }),
  'Egret does so with its older res module': (stage) =>
    drawMixed(stage, 'egret', exportMixed(stage, sheetsFor('gem.png')), { spell, loader: 'res' }),
  ...nineSliceCases('Egret', 'egret', sheetsFor('panel.png'), 'panel_png'),
  'Egret draws ETC1 with alpha'(stage) {
    const cellsOnBlocks = { scale: 200, padding: 0 };
    const exported = exportMixed(stage, { ...sheetsFor('gem.png'), texture: 'etc1-alpha', ...cellsOnBlocks });
    return drawMixed(stage, 'egret', exported, { spell, tolerance: ETC1_ERROR });
  },

  async 'Egret plays a MovieClip'(stage) {
    const steps = [{ frame: 'ui/walk_1.png', hold: 2, label: 'start' }, { frame: 'ui/walk_2.png', event: '@step' },
                   { frame: 'ui/walk_3.png', label: 'end' }];
    const clips = [{ name: 'walk', rate: 8, playback: 'ping-pong', steps }];
    const settings = { target: 'egret-movieclip', ...game(['ui.json', 'json'], ['ui.png', 'image']) };
    const { exported, items } = exportWalk(stage, settings, { clips });
    const ticks = [0, 0, 1, 2, 1].map((frame, step) => ({ ...items[frame], name: 'walk', step }));
    const { clip } = await drawAndCompare(stage, 'egret', exported, ticks);
    assert.deepEqual(clip, { ticks: 5, rate: 8, labels: { start: 1, end: 4 }, events: { 3: '@step', 5: '@step' } });
  },

  'Egret sets text in a font'(stage) {
    const glyphs = { A: noise(6, 5, 6, [1, 1, 1, 2]), '.': noise(7, 2, 2, [1, 6, 2, 1]), 金: noise(8, 8, 9) };
    const sprites = { 'A.png': glyphs.A, 'dot.png': glyphs['.'], 'gold.png': glyphs.金 };
    const settings = { target: 'egret-font', ...game(['ui.fnt', 'font']) };
    const exported = exportArt(stage, sprites, settings, { edits: { 'ui/gold.png': { glyph: '金' } } });
    const text = 'A.金AA', row = (y) => [...text].flatMap((character) => glyphs[character].cells[y]);
    const looks = { width: row(0).length, height: 9, cells: Array.from({ length: 9 }, (_, y) => row(y)) };
    return drawAndCompare(stage, 'egret', exported, [{ name: text, looks }]);
  },
};
