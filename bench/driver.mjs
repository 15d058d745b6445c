// Runs the peers for the Go program: a job a line on stdin, a reply a line on stdout.
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlaywrightAgent } from '@midscene/web/playwright/agent';
import { chromium } from 'playwright-core';

console.log = console.error; // stdout is for replies
// Each new agent repeats a notice that it cannot wait for the network under Playwright.
console.warn = (...args) => args.join().includes('waitForNetworkIdle is skipped') || console.error(...args);
const reply = value => process.stdout.write(JSON.stringify(value) + '\n');

function byRole(page, { role, name, row }) {
  const scope = row ? page.getByRole('row', { name: row }) : page;
  return scope.getByRole(role, { name, exact: true });
}

// run clicks each step in a fresh tab, and returns how long it took and what the page says was hit.
async function run(context, { url, midscene, cache, steps, restMs }) {
  const page = await context.newPage();
  let agent;
  try {
    await page.goto(url);
    if (midscene) {
      agent = new PlaywrightAgent(page, { generateReport: false, autoPrintReportMsg: false, cache: cache ? { id: 'bench' } : false });
    }
    await sleep(restMs);
    const clicks = [];
    for (const step of steps) {
      const start = performance.now();
      await (agent ? agent.aiTap(step.description) : byRole(page, step).click());
      const ms = performance.now() - start;
      clicks.push({ ms, hit: await page.evaluate('state()') });
    }
    return { clicks };
  } finally {
    await agent?.destroy();
    await page.close();
  }
}

const browser = await chromium.connectOverCDP(process.argv[2]);
const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
const { packages } = createRequire(import.meta.url)('./package-lock.json');
const version = name => packages[`node_modules/${name}`].version;
reply({ versions: `Node ${process.versions.node}, Midscene ${version('@midscene/web')}, Playwright ${version('playwright-core')}` });
for await (const line of createInterface({ input: process.stdin })) {
  reply(await run(context, JSON.parse(line)).catch(error => ({ error: error.message })));
}
await browser.close();
