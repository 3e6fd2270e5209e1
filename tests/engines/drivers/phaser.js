import { addCanvas, filesEnding, loadScripts } from './common.js';

function loadSheets(loader, scene) {
  loader.setPath(scene.root);
  for (const file of filesEnding(scene, '.json'))
    if (scene.separate)
      loader.atlas(file, file.replace(/json$/, 'png'), file);
    else
      loader.multiatlas(file, file, scene.root);
}

function addSprite(world, key, { name, x, y, width, height, stretched }) {
  // A nine-slice takes the sheet's borders only together with its size.
  const sprite = stretched ? world.add.nineslice(x, y, key, name).setSize(width, height)
                           : world.add.image(x, y, key, name);
  if (!sprite.frame.customPivot) sprite.setOrigin(0);
  const { source, cutX, cutY, rotated, trimmed } = sprite.frame;
  return { page: source.image.src, x: cutX, y: cutY, turned: rotated, trimmed };
}

export async function draw(scene) {
  await loadScripts(['/engines/phaser/dist/phaser.min.js']);
  const world = await new Promise((resolve) => new Phaser.Game({
    type: Phaser.WEBGL, canvas: addCanvas(scene), width: scene.width, height: scene.height,
    backgroundColor: scene.background, antialias: false, antialiasGL: false, audio: { noAudio: true },
    preserveDrawingBuffer: true,
    scene: { preload() { loadSheets(this.load, scene); }, create() { resolve(this); } },
  }));
  const keyOf = (name) => filesEnding(scene, '.json').find((key) => world.textures.get(key).has(name));
  const regions = scene.items.map((item) => addSprite(world, keyOf(item.name), item));
  await new Promise((resolve) => world.events.once('render', resolve));
  world.game.loop.stop();
  return { regions };
}
