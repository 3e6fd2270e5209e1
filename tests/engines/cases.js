// The engines that npm has.
import assert from 'node:assert/strict';
import { atEachScale, drawMixed, exportMixed, exportWalk, nineSliceCases, withoutExtension } from './kinds.js';
import { drawAndCompare } from './scene.js';

const asClass = (name) => withoutExtension(name).replaceAll('/', '-');

// Draws each step of the clip that the engine found, not the frame of that name.
const asSteps = (items) => items.map((item, step) => ({ ...item, name: 'walk', step }));

export const cases = {
  ...atEachScale('Cocos2d-html5 draws cocos2d', 'cocos', { target: 'cocos2d' }, { turns: true }),
  ...atEachScale('Cocos2d-html5 draws cocos2d-2', 'cocos', { target: 'cocos2d-2' }, { turns: true }),
  async 'Cocos2d-html5 plays a clip'(stage) {
    const { exported, items } = exportWalk(stage, { target: 'cocos2d' });
    const steps = asSteps(items).map((item) => ({ ...item, pivot: undefined }));
    const { seconds } = await drawAndCompare(stage, 'cocos', exported, steps);
    assert.equal(seconds.toFixed(4), (3 / 12).toFixed(4));
  },

  ...atEachScale('PixiJS draws pixi', 'pixi', { target: 'pixi' }, { turns: true }),
  ...nineSliceCases('PixiJS', 'pixi', { target: 'pixi' }, 'panel.png'),
  'PixiJS plays a clip on its pivot'(stage) {
    const { exported, items } = exportWalk(stage, { target: 'pixi' });
    return drawAndCompare(stage, 'pixi', exported, asSteps(items));
  },
  'PixiJS draws WebP pages': (stage) =>
    drawMixed(stage, 'pixi', exportMixed(stage, { target: 'pixi', texture: 'webp' }), { turns: true }),

  ...atEachScale('Phaser draws phaser', 'phaser', { target: 'phaser' }),
  ...nineSliceCases('Phaser', 'phaser', { target: 'phaser' }, 'panel.png'),
  'Phaser places sprites by their pivots'(stage) {
    const { exported, items } = exportWalk(stage, { target: 'phaser' });
    return drawAndCompare(stage, 'phaser', exported, items);
  },
  'Phaser draws json-array, if nothing is turned': (stage) =>
    drawMixed(stage, 'phaser', exportMixed(stage, { target: 'json-array', rotate: false }), { separate: true }),

  ...atEachScale('spine-core reads spine', 'spine', { target: 'spine' }, { spell: withoutExtension, turns: true }),
  ...atEachScale('Chromium draws css', 'css', { target: 'css' }, { spell: asClass, trims: false }),
};
