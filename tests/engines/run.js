// Usage: SNUG_CLI=PROGRAM [EGRET_DIR=CHECKOUT] node run.js [WORD]
// Draws Snugsheet's exports in real engines, and reports as TAP. WORD picks the cases whose names hold it.
import { cases as egretCases } from './cases-egret.js';
import { cases as packagedCases } from './cases.js';
import { openStage } from './stage.js';

const cases = Object.entries({ ...packagedCases, ...egretCases })
  .filter(([name]) => name.includes(process.argv[2] ?? ''));
const stage = await openStage();
console.log(`1..${cases.length}`);
for (const [index, [name, run]] of cases.entries()) {
  const title = `${index + 1} ${name}`;
  if (name in egretCases && !process.env.EGRET_DIR) {
    console.log(`ok ${title} # SKIP EGRET_DIR does not name a checkout of egret-labs/egret-core`);
    continue;
  }
  try {
    await run(stage);
    console.log(`ok ${title}`);
  } catch (error) {
    console.log(`not ok ${title}\n${String(error.stack ?? error).replace(/^/gm, '# ')}`);
    process.exitCode = 1;
  }
}
await stage.close();
