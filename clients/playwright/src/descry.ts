import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {errors, type Locator, type Page, type TestInfo} from '@playwright/test';
import type {Server} from './server';

/** Geometry is in viewport CSS pixels. */
export interface Point {x: number; y: number}
export interface Box extends Point {w: number; h: number}

export interface Match {
  point: Point;
  box: Box;
  /** The rung that found it: `selector`, `cache`, `text` or `model`. */
  source: string;
  confidence: number;
}

export interface FindOptions {
  /** Playwright's own way to the target. It goes first, and the description serves only to heal it. */
  locator?: Locator | string;
  /** How long to wait for the target, in milliseconds. The default is DESCRY_TIMEOUT, or 5 seconds. */
  timeout?: number;
}

export interface ClickOptions extends FindOptions {
  button?: 'left' | 'right' | 'middle';
  clickCount?: number;
}

/** A lookup that was refused. Its message says what each rung saw. */
export class Refusal extends Error {
  override name = 'Refusal';

  /** @param outcome `not_found`, `unsure`, `ambiguous`, `blocked` or `would_heal` */
  constructor(readonly outcome: string, message: string) {
    super(message);
  }
}

interface Result extends Match {outcome: string; message: string; proof: string; picture?: string}
interface Screen {screenshot: string; masks: Box[]}

/** How long a locator may match nothing before a heal starts, in milliseconds. */
const GRACE = 1000;
const POLL = 200;

/** Finds and clicks on one page. Every verdict is the server's. */
export class Descry {
  private pointer?: Point;

  /** @internal */
  constructor(private readonly page: Page, private readonly server: Server, private readonly info: TestInfo) {}

  /** Returns the same for another page, such as a popup. */
  on(page: Page): Descry {
    return new Descry(page, this.server, this.info);
  }

  /** Finds the target and sends no input. */
  async locate(description: string, options: FindOptions = {}): Promise<Match> {
    const found = await this.find(description, 'locate', options);
    if ('point' in found) return found;
    await found.scrollIntoViewIfNeeded({timeout: this.timeout(options)});
    const {x, y, width: w, height: h} = (await found.boundingBox()) ?? {x: 0, y: 0, width: 0, height: 0};
    return {point: {x: x + w / 2, y: y + h / 2}, box: {x, y, w, h}, source: 'selector', confidence: 1};
  }

  /** Clicks the target, holding the button across frames so that apps which poll input see it. */
  async click(description: string, options: ClickOptions = {}): Promise<void> {
    const {button, clickCount = 1} = options;
    const found = await this.find(description, 'click', options);
    if (!('point' in found)) return found.click({button, clickCount, timeout: this.timeout(options)});
    for (let count = 1; count <= clickCount; count++) {
      await this.page.mouse.down({button, clickCount: count});
      await this.step('hold').catch(() => {}); // the press may have left the page
      await this.page.mouse.up({button, clickCount: count});
    }
  }

  private timeout(options: FindOptions): number {
    return Math.max(options.timeout ?? this.server.setup.timeout_ms, 1);
  }

  private async find(description: string, action: string, options: FindOptions): Promise<Match | Locator> {
    const site = callSite();
    const locator = typeof options.locator === 'string' ? this.page.locator(options.locator) : options.locator;
    let deadline = Date.now() + this.timeout(options);
    if (locator && (await appears(locator, Math.min(this.timeout(options), this.server.setup.heal === 'off' ? Infinity : GRACE)))) return locator;

    const selector = typeof options.locator === 'string' ? options.locator : locator?.toString();
    let asked: string | undefined; // the screenshot that the model was offered
    for (;;) {
      const screen = await this.still();
      if (locator && (await locator.count())) return locator;
      // The model gets the first screen, and the last if that is another.
      const [start, last] = [Date.now(), Date.now() >= deadline];
      const skip = asked !== undefined && (!last || asked === screen.screenshot);
      let result = await this.server.call<Result>('locate', {...screen, description, action, selector, site, interim: !last, skip_model: skip, picture: last || !!locator});
      if (asked === undefined) [asked, deadline] = [screen.screenshot, deadline + Date.now() - start];
      if (result.outcome === 'found') result = await this.check(description, action, result, last, selector);
      if (result.outcome === 'found') return {point: result.point, box: result.box, source: result.source, confidence: result.confidence};
      if (last || result.outcome === 'would_heal') {
        if (result.picture) await this.info.attach(`descry: ${description}`, {body: Buffer.from(result.picture, 'base64'), contentType: 'image/png'});
        throw new Refusal(result.outcome, result.message);
      }
      await sleep(POLL);
    }
  }

  /** Checks a match on a fresh screenshot, then moves the pointer there and asks the page what is under it. */
  private async check(description: string, action: string, found: Result, picture: boolean, selector?: string): Promise<Result> {
    const now = await this.server.call<Result>('check', {...(await this.still()), description, proof: found.proof, picture});
    if (now.outcome !== 'found') return now;
    if (action !== 'locate') await this.page.mouse.move((this.pointer = now.point).x, now.point.y);
    const {blocked} = await this.step<{blocked: string}>('hit', now.point, action === 'click' ? selector : undefined);
    return {...now, source: found.source, ...(blocked && {outcome: 'blocked', message: `descry: "${description}": blocked: it is on the screen, but ${blocked}`})};
  }

  /** Captures until two screenshots are alike, or it is clear that the page keeps moving. */
  private async still(): Promise<Screen> {
    const before = await this.step<Screen>('freeze');
    const shots: string[] = [];
    let after: Screen;
    try {
      while (shots.length < 2 || (shots.length < 4 && shots[0] !== shots[1])) shots.unshift((await this.page.screenshot({caret: 'initial'})).toString('base64'));
    } finally {
      after = await this.step<Screen>('restore');
    }
    const moving = shots[0] === shots[1] ? {} : {previous: shots[1]};
    return {...after, ...moving, ...{pointer: this.pointer}, screenshot: shots[0], masks: [...before.masks, ...after.masks]};
  }

  private step<T>(step: string, point?: Point, selector?: string): Promise<T> {
    const {script, masks} = this.server.setup;
    return this.page.evaluate<T>(`(${script})(${JSON.stringify({step, masks, point, selector})})`);
  }
}

async function appears(locator: Locator, timeout: number): Promise<boolean> {
  try {
    await locator.first().waitFor({state: 'attached', timeout});
    return true;
  } catch (error) {
    if (error instanceof errors.TimeoutError) return false;
    throw error;
  }
}

/** Returns the nearest line on the stack that is not in this package. */
function callSite(): {file: string; line: number} | undefined {
  const frames = [...(new Error().stack ?? '').matchAll(/^\s+at (?:.*? \()?(.+):(\d+):\d+\)?$/gm)];
  const [, file, line] = frames.find(([, path]) => path !== frames[0][1]) ?? [];
  return file ? {file: file.startsWith('file:') ? fileURLToPath(file) : file, line: Number(line)} : undefined;
}
