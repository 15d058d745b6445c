import {spawn, type ChildProcess} from 'node:child_process';
import {once} from 'node:events';
import {createInterface} from 'node:readline';
import {setTimeout as sleep} from 'node:timers/promises';

export interface Setup {
  script: string;
  masks: string[];
  heal: 'off' | 'warn' | 'on';
  timeout_ms: number;
}

/** A `descry serve` that ends with this process at the latest. */
export class Server {
  setup!: Setup;

  private constructor(private readonly child: ChildProcess, private readonly url: string, private readonly token: string) {}

  static async start(args: string[]): Promise<Server> {
    const binary = process.env.DESCRY_BIN || 'descry';
    const child = spawn(binary, ['serve', '--until-eof', ...args], {env: {...process.env, DESCRY_TOKEN: ''}, stdio: ['pipe', 'pipe', 'inherit']});
    const line = await new Promise<string>((resolve, reject) => {
      createInterface(child.stdout).once('line', resolve);
      child.once('error', (cause) => reject(new Error(`descry: cannot run ${binary}; put it on PATH or set DESCRY_BIN`, {cause})));
      child.once('exit', (status) => reject(new Error(`descry: the server ended with status ${status}; its message is above`)));
    });
    const {url, token} = JSON.parse(line) as {url: string; token: string};
    const server = new Server(child, url, token);
    server.setup = await server.call<Setup>('setup');
    return server;
  }

  async call<T>(route: string, body?: object): Promise<T> {
    for (let tries = 1; ; tries++) {
      const response = await fetch(`${this.url}/v1/${route}`, {
        method: body ? 'POST' : 'GET', headers: {Authorization: `Bearer ${this.token}`}, body: body && JSON.stringify(body),
      });
      const answer = (await response.json()) as T & {message?: string};
      if (response.ok) return answer;
      if (response.status !== 429 || tries === 30) throw new Error(answer.message);
      await sleep(1000);
    }
  }

  async stop(): Promise<void> {
    if (this.child.exitCode !== null || this.child.signalCode !== null) return;
    this.child.stdin?.end();
    await once(this.child, 'exit');
  }
}
