import {defineConfig} from '@playwright/test';

export default defineConfig({
  testDir: 'test',
  workers: 1,
  timeout: 120_000,
  reporter: 'list',
  use: {deviceScaleFactor: 2, viewport: {width: 900, height: 500}, launchOptions: {executablePath: process.env.DESCRY_CHROME}},
});
