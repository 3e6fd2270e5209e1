import { frames, loadScripts } from './common.js';

async function start({ width, height, loader = 'assetsmanager' }) {
  const modules = ['egret/egret', 'egret/egret.web', 'game/game', `${loader}/${loader}`];
  await loadScripts(modules.map((name) => `/egret/build/${name}.js`));
  const player = document.body.appendChild(document.createElement('div'));
  player.className = 'egret-player';
  Object.assign(player.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(player.dataset, { entryClass: 'egret.Sprite', scaleMode: 'noScale', frameRate: 60 });
  egret.runEgret({ renderMode: 'webgl' });
  while (!egret.lifecycle.stage?.numChildren) await frames(1);
  if (egret.Capabilities.renderMode !== 'webgl') throw new Error('Egret found no WebGL');
  return egret.lifecycle.stage;
}

// The older loader tells of its progress only through events.
function finished(type, begin) {
  return new Promise((resolve, reject) => {
    RES.addEventListener(type, resolve);
    begin()?.catch(reject);
  });
}

async function loadResources({ root, loader }) {
  const url = `${loader === 'res' ? root : ''}default.res.json`;
  await finished(RES.ResourceEvent.CONFIG_COMPLETE, () => RES.loadConfig(url, location.origin + root));
  await finished(RES.ResourceEvent.GROUP_COMPLETE, () => RES.loadGroup('preload'));
}

function makeBitmap({ name, stretched, width, height }, facts) {
  const texture = RES.getRes(name);
  if (!texture) throw new Error(`Egret has no ${name}`);
  const bitmap = Object.assign(new egret.Bitmap(texture), stretched && { width, height, smoothing: false });
  facts.regions.push({ page: texture.bitmapData.hashCode, x: texture.$bitmapX, y: texture.$bitmapY,
                       trimmed: texture.$bitmapWidth < texture.textureWidth });
  return bitmap;
}

function makeClip({ name, step }, facts) {
  const data = new egret.MovieClipDataFactory(RES.getRes('ui_json'), RES.getRes('ui_png')).generateMovieClipData(name);
  const clip = new egret.MovieClip(data);
  clip.gotoAndStop(step + 1);
  facts.clip = { ticks: clip.totalFrames, rate: clip.frameRate, events: { ...data.events },
                 labels: Object.fromEntries(data.labels.map((label) => [label.name, label.frame])) };
  return clip;
}

const makeText = ({ name }) => Object.assign(new egret.BitmapText(), { font: RES.getRes('ui_fnt'), text: name });

export async function draw(scene) {
  const stage = await start(scene), facts = { regions: [] };
  const make = 'step' in scene.items[0] ? makeClip : scene.files.includes('ui.fnt') ? makeText : makeBitmap;
  await loadResources(scene);
  for (const item of scene.items) stage.addChild(Object.assign(make(item, facts), { x: item.x, y: item.y }));
  await frames(4);
  return facts;
}
