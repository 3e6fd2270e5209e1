// A driver runs in the page. Its draw(scene) shows the scene's items as a game would, and returns some facts.

export function load(tag, properties) {
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })));
}

export async function loadScripts(urls) {
  await Promise.all(urls.map((src) => load('script', { src, async: false })));
}

export function addCanvas({ width, height }) {
  return document.body.appendChild(Object.assign(document.createElement('canvas'), { width, height, id: 'game' }));
}

export const filesEnding = (scene, end) => scene.files.filter((name) => name.endsWith(end));
export const urlsEnding = (scene, end) => filesEnding(scene, end).map((name) => scene.root + name);

export async function frames(count) {
  while (count-- > 0) await new Promise(requestAnimationFrame);
}
