import {test as base} from '@playwright/test';
import {Descry} from './descry';
import {Server} from './server';

export {expect} from '@playwright/test';
export {Refusal} from './descry';
export type {Box, ClickOptions, Descry, FindOptions, Match, Point} from './descry';

export interface DescryOptions {
  /** Flags for `descry serve`, which also reads the DESCRY_ variables. */
  descryServe: {flags: string[]};
}

/** Playwright's `test` with a `descry` fixture. Each worker has a server of its own. */
export const test = base.extend<{descry: Descry}, DescryOptions & {_descryServer: Server}>({
  descryServe: [{flags: []}, {option: true, scope: 'worker'}],
  _descryServer: [async ({descryServe}, use) => {
    const server = await Server.start(descryServe.flags);
    await use(server);
    await server.stop();
  }, {scope: 'worker'}],
  descry: async ({page, _descryServer}, use, info) => use(new Descry(page, _descryServer, info)),
});
