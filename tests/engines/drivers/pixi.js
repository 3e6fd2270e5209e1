import { addCanvas, loadScripts, urlsEnding } from './common.js';

function makeSprite(sheet, { name, step, stretched, width, height }, factor) {
  if (step !== undefined) {
    const clip = new PIXI.AnimatedSprite({ textures: sheet.animations[name], updateAnchor: true });
    clip.gotoAndStop(step);
    return clip;
  }
  const texture = PIXI.Texture.from(name);
  return stretched ? new PIXI.NineSliceSprite({ texture, width: width / factor, height: height / factor })
                   : new PIXI.Sprite(texture);
}

export async function draw(scene) {
  await loadScripts(['/engines/pixi.js/dist/pixi.min.js']);
  const { width, height, background, factor } = scene, app = new PIXI.Application();
  PIXI.TextureStyle.defaultOptions.scaleMode = 'nearest';
  await app.init({ canvas: addCanvas(scene), width, height, background, preference: 'webgl', autoStart: false });
  // The first page's sheet leads to the others.
  const sheet = await PIXI.Assets.load(urlsEnding(scene, '.json')[0]);
  const regions = scene.items.map((item) => {
    const sprite = app.stage.addChild(makeSprite(sheet, item, factor));
    sprite.position.set(item.x, item.y);
    sprite.scale.set(factor); // PixiJS shows every scale at the size of 100%
    const { source, frame, rotate, trim } = sprite.texture;
    return { page: source.uid, x: frame.x, y: frame.y, turned: rotate !== 0, trimmed: Boolean(trim) };
  });
  app.render();
  return { regions };
}
