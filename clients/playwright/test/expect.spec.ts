import {expect, test} from 'descry-playwright';

test.beforeEach(({page}) => page.goto(`${process.env.DESCRY_SITE}/form.html`));

test('names each step', {annotation: {type: 'steps', description: 'descry: hover "Preview" at 6; descry: text "Dismiss" at 7'}}, async ({descry}) => {
  await descry.find('Preview').hover();
  await descry.find('Dismiss').text();
});

test('matchers wait for what is true', async ({page, descry}) => {
  await page.evaluate(`setTimeout(() => { music.click(); who.value = 'Ada'; ruler.remove(); }, 300)`);
  await expect(descry.find('the Music checkbox')).toBeChecked();
  await expect(descry.find('the Name field')).toHaveText('Ada');
  await expect(descry.find('the Name field')).not.toHaveText('Grace');
  await expect(descry.find('the Edit links')).not.toHaveCount(3);
  await expect.soft(descry.find('Ruler')).toBeHidden();
  await expect(descry.find('Ruler')).not.toBeVisible();
  await expect(descry.find('Preview')).toBeVisible();
  await expect(page.getByRole('link').first()).toHaveText(/Ed/); // Playwright's own are untouched
});

test('matchers fail on what is false, and on what is unknown', async ({descry}) => {
  const hasty = expect.configure({timeout: 1});
  const fails = (assertion: Promise<void>, says: string) => expect(assertion).rejects.toThrow(says);
  await fails(hasty(descry.find('the Music checkbox')).toBeChecked(), 'it is not checked');
  await fails(hasty(descry.find('the Music checkbox')).not.toBeChecked({checked: false}), 'it is not checked');
  await fails(hasty(descry.find('Preview')).not.toBeChecked(), 'no checked state');
  await fails(hasty(descry.find('Preview')).toHaveText('Pre'), 'it reads "Preview"');
  await fails(hasty(descry.find('Preview')).not.toHaveText('Preview'), 'still has that text');
  await fails(hasty(descry.find('Nowhere')).not.toHaveText('Preview'), 'not found');
  await fails(hasty(descry.find('the Edit links')).toHaveCount(3), 'the count is 2');
  await fails(hasty(descry.find('the Edit links')).not.toHaveCount(2), 'still 2');
  await fails(hasty(descry.find('Preview')).toBeHidden(), 'still there');
  await fails(hasty(descry.find('Nowhere')).not.toBeHidden(), 'not found');
});

test('no step quotes what is typed', {tag: '@pixels', annotation: {type: 'steps', description: 'descry: fill "the Name field" at 38; descry: type at 39'}}, async ({descry}) => {
  await descry.find('the Name field').fill('s3cret');
  await descry.type('!');
});

test("an option of Playwright's that descry lacks is an error", async ({page, descry}) => {
  const refuses = (call: () => Promise<void>, option: string) => expect(async () => call()).rejects.toThrow(`no option "${option}"`);
  const untyped = (options: object) => options; // Playwright checks no types
  await page.evaluate(`music.click(); who.value = 'Ada'`);
  await refuses(() => expect(descry.find('the Name field')).not.toHaveText('ada', untyped({ignoreCase: true})), 'ignoreCase');
  await refuses(() => expect(descry.find('the Music checkbox')).toBeChecked(untyped({indeterminate: true})), 'indeterminate');
  await refuses(() => descry.find('Ruler').click(untyped({trial: true})), 'trial');
  await refuses(() => descry.find('Preview').hover(untyped({modifiers: ['Shift']})), 'modifiers');
  expect(await page.evaluate('seen')).toEqual([]);
});

test('a masked text is not taken for an empty one', {tag: '@pixels'}, async ({page, descry, descryPixels}) => {
  await page.evaluate(`Object.assign(who, {type: 'password', value: 's3cret'})`);
  const field = expect.configure({timeout: 1})(descry.find('the Name field'));
  await expect(field.toHaveText('')).rejects.toThrow('masked');
  await expect(field.not.toHaveText('s3cret')).rejects.toThrow(descryPixels ? 'masked' : 'still has that text');
});
