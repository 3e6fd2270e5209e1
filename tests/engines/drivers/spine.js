// spine-core only parses, so its regions are drawn here as its documentation describes them.
import { addCanvas, loadScripts, urlsEnding } from './common.js';

async function drawRegion(context, scene, region, item) {
  const page = Object.assign(new Image(), { src: scene.root + region.page.name });
  await page.decode();
  const { x, y, width, height, degrees } = region, turned = degrees === 90;
  const [across, down] = turned ? [height, width] : [width, height];
  context.save();
  context.translate(item.x + region.offsetX + width / 2, item.y + region.originalHeight - region.offsetY - height / 2);
  context.rotate(degrees * Math.PI / 180);
  context.drawImage(page, x, y, across, down, -across / 2, -down / 2, across, down);
  context.restore();
  return { page: page.src, x, y, turned, trimmed: width < region.originalWidth };
}

export async function draw(scene) {
  await loadScripts(['/engines/@esotericsoftware/spine-core/dist/iife/spine-core.min.js']);
  const atlas = new spine.TextureAtlas(await (await fetch(urlsEnding(scene, '.atlas')[0])).text());
  const context = addCanvas(scene).getContext('2d');
  context.imageSmoothingEnabled = false;
  const drawn = scene.items.map((item) => drawRegion(context, scene, atlas.findRegion(item.name), item));
  return { regions: await Promise.all(drawn) };
}
