import {spawnSync} from 'node:child_process';
import {pathToFileURL} from 'node:url';
import {expect, test} from 'descry-playwright';

test.use({descryServe: {flags: ['--heal', 'on']}});

test('heals a locator, and the summary fails', async ({page, descry}) => {
  await page.goto(pathToFileURL('../page.html').href);
  await descry.click('Export', {locator: '#export'});
  expect(await page.evaluate('clicked')).toEqual(['Export']);
  await expect(descry.click('Archive', {locator: '#archive', timeout: 1})).rejects.toThrow('takes no input');
  const summary = spawnSync(process.env.DESCRY_BIN ?? 'descry', ['summary'], {encoding: 'utf8'});
  expect(summary.stdout).toContain('heal.spec.ts:9: healed "Export"');
  expect(summary.status).toBe(1);
});
