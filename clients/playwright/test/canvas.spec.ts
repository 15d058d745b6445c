import {pathToFileURL} from 'node:url';
import {expect, test} from 'descry-playwright';

test.beforeEach(({page}) => page.goto(pathToFileURL('../page.html').href));

test('clicks on a canvas', async ({page, descry}) => {
  await descry.click('the Save button');
  expect(await page.evaluate('clicked')).toEqual(['Save']);
});

test('finds it again in the cache', async ({descry}) => {
  await descry.locate('Publish');
  expect(await descry.locate('Publish')).toMatchObject({source: 'cache'});
});

test('refuses what is absent, with a picture', async ({page, descry}, info) => {
  await expect(descry.click('Save As', {timeout: 300})).rejects.toMatchObject({outcome: 'not_found'});
  expect(info.attachments).toMatchObject([{name: 'descry: Save As', contentType: 'image/png'}]);
  expect(await page.evaluate('clicked')).toEqual([]);
});

test('refuses what is covered', async ({page, descry}) => {
  await page.evaluate('cover()');
  await expect(descry.click('Save', {timeout: 1})).rejects.toMatchObject({outcome: 'blocked'});
  expect(await page.evaluate('clicked')).toEqual([]);
});

test('uses a locator first, and does not heal unasked', async ({page, descry}) => {
  await descry.click('Save', {locator: page.getByRole('button', {name: 'Help'})});
  await expect(descry.click('Save', {locator: '#save', timeout: 100})).rejects.toThrow('DESCRY_HEAL');
  expect(await page.evaluate('clicked')).toEqual(['Help']);
});
