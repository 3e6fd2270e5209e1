import { addCanvas, frames, loadScripts, urlsEnding } from './common.js';

const ENGINE = '/engines/cocos2d-html5/';
const CANVAS_MODE = 1;

async function start(scene) {
  document.ccConfig = { tag: addCanvas(scene).id, renderMode: CANVAS_MODE };
  await loadScripts([`${ENGINE}baseCfg.js`]);
  await loadScripts(baseCfg.baseJsList.filter((file) => file.startsWith('./lib')).map((file) => ENGINE + file));
  new (cc.Application.extend({ applicationDidFinishLaunching: () => true }))();
  cc.setup('game');
  cc.canvas.style.background = scene.background;
  cc.Director.getInstance().setAnimationInterval(1 / 60);
  cc.AppController.shareAppController().didFinishLaunchingWithOptions();
}

// On a canvas the engine copies each turned frame out of its page, so the frame itself no longer knows.
function findPlace(scene, name) {
  for (const page of urlsEnding(scene, '.plist')) {
    const entry = cc.FileUtils.getInstance().dictionaryWithContentsOfFileThreadSafe(page).frames?.[name];
    const rect = entry && cc.RectFromString(entry.textureRect ?? entry.frame);
    if (rect) return { page, x: rect.x, y: rect.y };
  }
}

export async function draw(scene) {
  await start(scene);
  const resources = scene.files.map((name) => ({ src: scene.root + name }));
  await new Promise((resolve) => cc.Loader.preload(resources, resolve, window));
  const cache = cc.SpriteFrameCache.getInstance(), clips = cc.AnimationCache.getInstance();
  const hasClips = 'step' in scene.items[0];
  if (hasClips)
    clips.addAnimations(urlsEnding(scene, '.plist').at(-1));
  else
    urlsEnding(scene, '.plist').forEach((url) => cache.addSpriteFrames(url));

  const world = cc.Scene.create();
  const regions = scene.items.map(({ name, step, x, y }) => {
    const frame = hasClips ? clips.getAnimation(name).getFrames()[step].getSpriteFrame() : cache.getSpriteFrame(name);
    const sprite = cc.Sprite.createWithSpriteFrame(frame);
    sprite.setAnchorPoint(cc.p(0, 1));
    sprite.setPosition(x, scene.height - y);
    world.addChild(sprite);
    return { ...findPlace(scene, name), turned: frame.isRotated(),
             trimmed: frame.getRect().width < frame.getOriginalSize().width };
  });
  cc.Director.getInstance().runWithScene(world);
  await frames(3);
  return { regions, seconds: hasClips && clips.getAnimation(scene.items[0].name).getDuration() };
}
