import { frames, load, urlsEnding } from './common.js';

export async function draw(scene) {
  await load('link', { rel: 'stylesheet', href: urlsEnding(scene, '.css')[0] });
  const regions = scene.items.map(({ name, x, y }) => {
    const sprite = document.body.appendChild(Object.assign(document.createElement('span'), { className: name }));
    // The sheet's lengths are those of 100%, so a zoom brings each pixel of the page to one of the screen.
    Object.assign(sprite.style, { zoom: scene.factor, left: `${x / scene.factor}px`, top: `${y / scene.factor}px` });
    const style = getComputedStyle(sprite);
    return { page: style.backgroundImage, x: style.backgroundPositionX, y: style.backgroundPositionY };
  });
  await Promise.all(urlsEnding(scene, '.png').map((src) => Object.assign(new Image(), { src }).decode()));
  await frames(2);
  return { regions };
}
