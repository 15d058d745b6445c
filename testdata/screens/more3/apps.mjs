// An open set, for tuning. ../twins/apps.mjs explains the fields.
// These apps also need micromamba, and PostgreSQL 15 from Debian's packages.
import { pip, top, wait, write } from '../twins/steps.mjs';

const unprivileged = process.getuid() === 0 ? 'setpriv --reuid 65534 --regid 65534 --clear-groups' : '';
const conda = spec => `micromamba create -q -y -p ./env -c conda-forge ${spec}`;
const pause = ms => page => page.waitForTimeout(ms);
// once seeds an app before its first state.
const once = seed => { let done; return page => (done ??= seed(page)); };
const sender = (page, root, headers) => async (path, data, method = 'POST') => {
  const reply = await page.request.fetch(root + path, { method, data, headers });
  if (!reply.ok()) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json().catch(() => null);
};
const people = ['Nadia Petrov', 'Liam Doyle', 'Keiko Tanaka', 'Rafael Ortiz', 'Amara Diallo', 'Stefan Vogel', 'Wendy Zhou', 'Idris Khan', 'Paula Jansen', 'Colm Byrne'];
const login = name => name.split(' ')[0].toLowerCase();

const giteaConfig = `WORK_PATH = $PWD/data
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $PORT
ROOT_URL = http://127.0.0.1:$PORT/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[ui]
DEFAULT_THEME = gitea-auto`;
const seedGitea = once(async page => {
  const send = sender(page, '/api/v1', { Authorization: `Basic ${btoa('harbor:demo-demo')}` }), repo = '/repos/harbor/tide-tables';
  for (const [i, name] of people.slice(0, 7).entries())
    await send('/admin/users', { username: login(name), full_name: name, email: `${login(name)}@example.com`, password: 'demo-demo', restricted: i === 3 });
  for (const name of ['tide-tables', 'buoy-firmware', 'ferry-booking']) await send('/user/repos', { name, auto_init: true, description: 'Tools for the port office' });
  for (const [file, message] of [['src/predict.py', 'Add harmonic model'], ['docs/usage.md', 'Explain station codes'], ['Makefile', 'Build wheels'], ['stations.csv', 'Import northern gauges']])
    await send(`${repo}/contents/${file}`, { content: btoa('# draft\n'), message });
  for (const [name, color] of [['bug', '#ee0701'], ['enhancement', '#84b6eb'], ['question', '#cc317c'], ['good first task', '#0e8a16'], ['blocked', '#fbca04'], ['performance', '#5319e7']])
    await send(`${repo}/labels`, { name, color });
  await send(`${repo}/milestones`, { title: 'Summer season' });
  for (const [i, title] of ['Heights are off after midnight', 'Export to spreadsheet', 'Which datum is used?', 'Typo in the footer', 'Gauge feed times out', 'Slow yearly chart', 'Support metric units'].entries())
    await send(`${repo}/issues`, { title, body: 'Seen at the east pier last week.', labels: [i % 6 + 1], closed: i === 6 });
  await send(`${repo}/issues/2/comments`, { body: 'A plain CSV would be enough for us.' });
});

const seedMailpit = once(async page => {
  const send = sender(page, '/api/v1');
  const subjects = ['Invoice 20418 is ready', 'Reset your password', 'Welcome aboard', 'Your parcel has shipped', 'Weekly digest', 'Invoice 20533 is overdue',
    'Confirm your address', 'Team lunch on Friday', 'Trial ends soon', 'Signed contract'], ids = [];
  for (const [i, Name] of people.entries()) ids.push((await send('/send', {
    From: { Name, Email: `${login(Name)}@example.com` }, To: [{ Email: `${['sales', 'office', 'qa'][i % 3]}@example.org` }], Subject: subjects[i],
    Text: ['Please see the attached papers.', 'Reply if anything is unclear.', 'Thanks for choosing us.'][i % 3], HTML: '<p style="margin:2em">Please see the attached papers.</p>',
    Tags: [['billing'], ['security'], [], ['orders'], ['newsletter']][i % 5],
    Attachments: i % 4 === 1 ? ['terms.pdf', 'prices.csv'].map(Filename => ({ Filename, Content: btoa('draft') })) : [],
  })).ID);
  await send('/messages', { IDs: [ids[0], ids[3], ids[6]], Read: true }, 'PUT');
});

const pgConfig = `import os
SERVER_MODE = MASTER_PASSWORD_REQUIRED = USE_OS_SECRET_STORAGE = UPGRADE_CHECK_ENABLED = LLM_ENABLED = False
DATA_DIR = os.path.expanduser("~/data")
DEFAULT_SERVER_PORT = int(os.environ["PORT"])`;
const pgData = `create role analyst; create role clerk login;
create table customers (id serial primary key, full_name text not null, city text, joined date, credit numeric, active boolean);
create table invoices (id serial primary key, total numeric); create table products (sku text); create table shipments (id int); create table suppliers (id int);`;
const node = name => `.file-entry:has(.file-name:text-is("${name}"))`;
const expand = (...names) => names.map(name => async page => {
  await page.locator(node(name)).first().waitFor();
  await page.waitForTimeout(800);
  const shut = page.locator(node(name)).first().locator('.directory-toggle:not(.open)');
  if (await shut.count()) await shut.click();
});
const item = text => `[role=menuitem]:has-text("${text}")`;
const tab = text => `[role=tab]:has-text("${text}")`;
const rightClick = name => page => page.locator(node(name)).first().click({ button: 'right' });
const tables = expand('Servers', 'Warehouse', 'Databases', 'postgres', 'Schemas', 'public', 'Tables');

const seedPrefect = once(async page => {
  const send = sender(page, '/api');
  for (const [name, type] of [['local-workers', 'process'], ['gpu-cluster', 'process'], ['batch-fleet', 'process']]) await send('/work_pools/', { name, type });
  const flows = [['load-orders', 'nightly'], ['sync-crm', 'hourly-sync'], ['train-ranker', 'weekend'], ['send-digest', 'morning-mail'], ['clean-logs', 'janitor']];
  const properties = { region: { title: 'Region', type: 'string', default: 'north' }, size: { title: 'Batch size', type: 'integer', default: 250 }, dry: { title: 'Dry run', type: 'boolean', default: false } };
  for (const [i, [flow, name]] of flows.entries()) {
    const { id: flow_id } = await send('/flows/', { name: flow }), tags = [['prod', 'staging'][i % 2]];
    const { id } = await send('/deployments/', { name, flow_id, tags, work_pool_name: 'local-workers', parameter_openapi_schema: { type: 'object', properties } });
    await send('/flow_runs/', { name: ['amber-otter', 'brave-heron', 'quiet-lynx', 'rapid-moose', 'silver-crab'][i], flow_id, deployment_id: id, tags,
      state: { type: ['COMPLETED', 'FAILED', 'COMPLETED', 'CANCELLED', 'RUNNING'][i] } });
  }
  for (const [i, name] of ['database-writes', 'mail-gateway', 'video-encoder', 'partner-api', 'pdf-renderer'].entries())
    await send('/v2/concurrency_limits/', { name, limit: [10, 25][i % 2], active: i !== 2 });
  for (const [name, value] of [['bucket_name', 'archive'], ['retry_delay', 45], ['default_region', 'north'], ['alert_channel', 'ops']]) await send('/variables/', { name, value, tags: ['prod'] });
});

export default [
  {
    name: 'gitea',
    install: conda('gitea=1.25.5'),
    start: `rm -rf data; mkdir data; echo "${giteaConfig}" > data/app.ini; chmod -R a+rwX data; export HOME=$PWD/data PATH=$PWD/env/bin:$PATH
      gitea="${unprivileged} gitea -c $PWD/data/app.ini"
      $gitea migrate; $gitea admin user create --admin --username harbor --password demo-demo --email harbor@example.com
      exec $gitea web`,
    async prepare(page, { locale = 'en-US' }) {
      await seedGitea(page);
      await sender(page, '/api/v1', { Authorization: `Basic ${btoa('harbor:demo-demo')}` })('/user/settings', { language: locale }, 'PATCH');
      await page.goto('/user/login');
      await page.fill('#user_name', 'harbor');
      await page.fill('#password', 'demo-demo');
      await page.click('form .primary.button');
      await page.waitForSelector('.dashboard');
    },
    shapes: { '2fa1': 'dots', '458e': 'info', '88b9': 'save', '69be': 'folder', '4f5e': 'folder' },
    drop: /-1\/icon\/table|-6\/icon\/edit/, // not what a person would call it; a button has the word too
    states: [
      { name: '1', path: '/harbor/tide-tables', dpr: 2 },
      { name: '2', path: '/harbor/tide-tables/issues', dark: true, steps: ['.navbar-right .dropdown:has(img)'] },
      { name: '3', path: '/harbor/tide-tables/labels' },
      { name: '4', path: '/-/admin/users/3/edit' },
      { name: '5', path: '/-/admin/users', locale: 'zh-CN' },
      { name: '6', path: '/harbor/tide-tables/issues/2' },
      { name: '7', path: '/harbor/tide-tables/settings/hooks/gitea/new', locale: 'zh-CN', steps: ['.checkbox:has([value=choose_events])', top('.checkbox:has([value=push_only])')] },
      { name: '8', path: '/harbor/tide-tables/labels', steps: ['.edit-label-button >> nth=2'] },
      { name: '9', path: '/harbor/tide-tables/settings/branches/edit', dpr: 2, steps: [top('h5:text-is("Push")')] },
      { name: '10', path: '/-/admin/monitor/cron' },
      { name: '11', path: '/-/admin/users/5/edit', dark: true, steps: [top('label[for=location]')] },
    ],
  },
  {
    name: 'mailpit',
    install: conda('mailpit=1.30.1'),
    start: `rm -f mail.db*; exec env/bin/mailpit --listen 127.0.0.1:$PORT --smtp unix:smtp.sock:600 --database mail.db \\
      --disable-version-check --smtp-disable-rdns --block-remote-css-and-fonts`,
    prepare: seedMailpit,
    ready: '.message',
    shapes: { 'c5be': 'close', 'c8ec': 'download', '04b3': 'eye' },
    drop: /\/icon\/mail|field\/(Skip|Select a)/, // drawn again in the logo; part of a label, and part of a control
    states: [
      { name: '1' },
      { name: '2', dark: true, dpr: 2, steps: ['text=Signed contract', '#nav-plain-text-tab'] },
      { name: '3', steps: ['[data-bs-target="#SettingsModal"]'] },
      { name: '4', steps: ['text=Invoice 20533', '#nav-headers-tab', 'button:has-text("Download")'] },
    ],
  },
  {
    name: 'pgadmin',
    install: pip('pgadmin4==9.18'),
    start: `rm -rf data pg; mkdir -m 777 pg; bin=/usr/lib/postgresql/15/bin; app=$(echo venv/lib/*/site-packages/pgadmin4)
      ${write('$app/config_local.py', pgConfig)}
      ${unprivileged} $bin/initdb -A trust -U postgres -E UTF8 pg/db; ${unprivileged} $bin/postgres -D pg/db -h '' -k $PWD/pg &
      echo '{"Servers": {"1": {"Name": "Warehouse", "Group": "Servers", "Host": "'$PWD/pg'", "Port": 5432, "MaintenanceDB": "postgres", "Username": "postgres",
        "ConnectionParameters": {"passfile": "'$PWD/pgpass'"}}}}' > servers.json; install -m 600 /dev/null pgpass
      venv/bin/python $app/setup.py setup-db; venv/bin/python $app/setup.py load-servers servers.json
      $bin/psql -h $PWD/pg -U postgres -c '${pgData}'
      exec venv/bin/pgadmin4`,
    async prepare(page, { dark, locale }) {
      await page.goto('/');
      await page.waitForSelector('.file-entry');
      const send = sender(page, '/preferences/', await page.evaluate(() => ({ [pgAdmin.csrf_token_header]: pgAdmin.csrf_token })));
      const values = { theme: dark ? 'dark' : 'light', user_language: locale ? 'zh_Hans_CN' : 'en', browser_tree_state_save_interval: -1 };
      const all = await send('get_all', undefined, 'GET');
      await send('', all.filter(p => p.name in values).map(({ mid, cid, id, name }) => ({ mid, category_id: cid, id, name, value: values[name] })), 'PUT');
    },
    ready: '.file-entry',
    controls: '.file-entry',
    shapes: { 'e91f': 'filter', 'e39d': 'filter', 'fe87': 'search', '54e0': 'search', 'd1b1': 'close', '2ac2': 'close', 'b070': 'dots', '57e5': 'info', '389e': 'edit', 'edf5': 'edit',
      '72d6': 'settings', '7859': 'plus', '4382': 'trash', 'e13c': 'trash', 'b8a7': 'trash', 'edec': 'help', 'f12a': 'save', 'cd30': 'database', '11f3': 'table' },
    drop: /-3\/icon\/settings|-2\/icon\/plus|no-icon\/copy|text\/.* - /, // other pictures could be taken for them; titles that the DOM calls tabs
    states: [
      { name: '1', steps: [...tables, node('customers'), tab('Properties'), rightClick('customers')] },
      { name: '2', dpr: 2, steps: [...tables, node('customers'), rightClick('customers'), item('Properties'), tab('Columns'), pause(1500)] },
      { name: '3', locale: 'zh-CN', steps: [tab('仪表盘'), 'text=添加服务器', tab('连接')] },
      { name: '4', dark: true, steps: [...tables, node('Sequences'), rightClick('Sequences'), item('Create'), item('Sequence...'), tab('Definition')] },
      { name: '5', steps: [...expand('Servers', 'Warehouse', 'Login/Group Roles'), node('clerk'), rightClick('clerk'), item('Properties'), tab('Privileges')] },
      { name: '6', dark: true, steps: [...tables, node('Tables'), tab('Properties'), pause(1500)] },
    ],
  },
  {
    name: 'prefect',
    install: pip('prefect==3.9.9'),
    env: { PREFECT_SERVER_ANALYTICS_ENABLED: 'false', DO_NOT_TRACK: '1', PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY: 'false', PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT: 'false' },
    start: 'rm -rf .prefect; PATH=$PWD/venv/bin:$PATH; PREFECT_UI_API_URL=http://127.0.0.1:$PORT/api exec prefect server start --host 127.0.0.1 --port $PORT --no-services',
    prepare: seedPrefect,
    ready: 'text=Variables',
    shapes: { '719f': 'close', '79b7': 'search', '6216': 'dots', 'b0d0': 'sliders', 'a389': 'calendar', '5b03': 'calendar', '3205': 'play', 'c643': 'clock', 'c523': 'plus', '01dc': 'chip', 'fb47': 'pin' },
    states: [
      { name: '1', path: '/v2/deployments', steps: [wait('text=janitor')] },
      { name: '2', path: '/v2/runs', dark: true, steps: [wait('text=quiet-lynx')] },
      { name: '3', path: '/v2/concurrency-limits', dpr: 2, steps: [wait('text=mail-gateway')] },
      { name: '4', path: '/v2/work-pools', steps: [wait('text=gpu-cluster')] },
      { name: '5', path: '/v2/variables', steps: [wait('text=bucket_name')] },
      { name: '6', path: '/v2/deployments', steps: ['text=janitor', pause(1500)] },
      { name: '7', path: '/v2/concurrency-limits', steps: [wait('text=mail-gateway'), 'button:has(.lucide-plus)'] },
    ],
  },
];
