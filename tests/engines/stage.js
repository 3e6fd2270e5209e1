// One headless Chromium, and a server on the loopback address that is all it may reach.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

const FLAGS = [
  '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
  '--disable-sync', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--force-color-profile=srgb',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
const TYPES = {
  '.css': 'text/css', '.html': 'text/html', '.js': 'text/javascript', '.json': 'application/json',
  '.png': 'image/png', '.webp': 'image/webp',
};
const PATIENCE_MS = 120000;

function findChromium() {
  const found = process.env.CHROMIUM ?? process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error('There is no chromium on PATH. Install it, or set CHROMIUM to a browser.');
  return found;
}

async function serve(folders) {
  const server = createServer(async (request, response) => {
    try {
      const [, folder, ...rest] = new URL(request.url, 'http://127.0.0.1').pathname.split('/');
      const body = await readFile(join(folders[folder], ...rest));
      response.writeHead(200, { 'Content-Type': TYPES[extname(rest.at(-1))] ?? 'text/plain' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
}

// An engine that cannot load a file tends to wait for ever, so the first sign of trouble ends the scene.
function trouble(page) {
  return new Promise((_, reject) => {
    page.on('pageerror', reject);
    page.on('response', (response) => response.ok() || reject(new Error(`${response.url()} is missing`)));
    setTimeout(reject, PATIENCE_MS, new Error('The engine did not finish drawing')).unref();
  });
}

async function render(page, driver, scene) {
  const facts = await page.evaluate(async ([module, what]) => {
    document.body.style.background = what.background;
    return (await import(module)).draw(what);
  }, [`./${driver}.js`, scene]);
  const clip = { x: 0, y: 0, width: scene.width, height: scene.height };
  return { facts, screen: PNG.sync.read(await page.screenshot({ clip })) };
}

export async function openStage() {
  const here = fileURLToPath(new URL('.', import.meta.url));
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  const context = await browser.newContext({ viewport: { width: 512, height: 512 } });
  const scratch = mkdtempSync(join(tmpdir(), 'snugsheet-engines-'));
  const server = await serve({
    scratch, drivers: join(here, 'drivers'), engines: join(here, 'node_modules'), egret: process.env.EGRET_DIR,
  });
  return {
    scratch,
    async draw(driver, scene) {
      const page = await context.newPage();
      try {
        await page.goto(`http://127.0.0.1:${server.address().port}/drivers/index.html`);
        return await Promise.race([trouble(page), render(page, driver, scene)]);
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(scratch, { recursive: true });
    },
  };
}
