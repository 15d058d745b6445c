// An open set, for tuning. ../twins/apps.mjs explains the fields.
// These apps also need micromamba, Go and git.
import { pip, serve, top, wait, write } from '../twins/steps.mjs';

const pause = ms => page => page.waitForTimeout(ms);
const press = key => page => page.keyboard.press(key);
const any = (...patterns) => new RegExp(patterns.map(p => p.source).join('|'));
// once seeds an app before its first state.
const once = seed => { let done; return page => (done ??= seed(page)); };
const sender = (page, root, headers) => async (path, data, method = 'POST') => {
  const reply = await page.request.fetch(root + path, { method, data, headers });
  if (!reply.ok()) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json().catch(() => null);
};

const notes = [['Seed orders', 'Shopping', 'Order beans and leeks before March. See [[Planting plan]] and [[Compost rota]].'],
  ['Planting plan', 'Spring Outdoors', `|!Bed |!Crop |!Sown |!Keeper |\n${['North strip|Garlic|October|Marta', 'Long border|Kale|April|Yusuf', 'Old orchard|Squash|April|Marta',
    'Plot 14|Garlic|November|Priya', 'Glasshouse|Basil|May|Yusuf'].map(row => `|${row}|`).join('\n')}`],
  ['Compost rota', 'Outdoors', 'Turn the heap every second Saturday.'], ['Tool shed', 'Shopping', 'The spade needs a new handle.'], ['Harvest supper', 'Events', 'Bring a dish.']];
const tiddlers = tiddlers => page => page.evaluate(all => Object.entries(all).forEach(([title, text]) => $tw.wiki.addTiddler({ title, text })), tiddlers);
const story = (...list) => page => page.evaluate(list => $tw.wiki.addTiddler({ title: '$:/StoryList', list }), list);
const wikiTab = name => `.tc-tab-buttons button:text-is("${name}")`;

const editorSettings = { 'workbench.startupEditor': 'none', 'window.autoDetectColorScheme': true, 'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off', 'extensions.autoCheckUpdates': false, 'extensions.ignoreRecommendations': true, 'workbench.enableExperiments': false,
  'json.schemaDownload.enable': false, 'workbench.secondarySideBar.defaultVisibility': 'hidden', 'editor.cursorBlinking': 'solid', 'files.hotExit': 'off',
  'window.dialogStyle': 'custom', 'editor.minimap.enabled': false };
const command = name => async page => {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${name}`);
  await page.waitForTimeout(1200);
  await page.keyboard.press('Enter');
  await page.waitForTimeout(1200);
};
const file = name => `.explorer-item:has-text("${name}")`;
const type = text => page => page.keyboard.type(text);

const dags = `from airflow.sdk import DAG, Param, task
from datetime import datetime
params = {"depot": Param("Leeds", type="string", title="Depot"), "rows": Param(500, type="integer", title="Row limit"),
    "notify": Param(True, type="boolean", title="Notify owners"), "form": Param("parquet", enum=["parquet", "csv"], title="Output format")}
for i, name in enumerate(["billing_export", "churn_scores", "fleet_positions", "ledger_backup", "route_planner", "stock_levels"]):
    with DAG(name, schedule=["@daily", "@hourly", "@weekly"][i % 3], start_date=datetime(2025, 1, 1), tags=[["finance", "logistics"][i // 2 % 2]], params=params) as dag:
        steps = [task(task_id=step)(lambda: None)() for step in ("extract", "validate", "publish")]
        steps[0] >> steps[1] >> steps[2]
    globals()[name] = dag`;
const seedAirflow = once(async page => {
  const send = sender(page, '/api/v2');
  for (const [i, key] of ['archive_bucket', 'batch_window', 'currency', 'depot_code', 'fallback_zone', 'grace_period'].entries())
    await send('/variables', { key, value: ['cold-store', '30', 'EUR', 'LS14', 'west', '30'][i], description: ['Set by finance', 'Shared'][i % 2] });
  for (const [i, connection_id] of ['crm_replica', 'geo_service', 'mail_relay', 'orders_db', 'partner_drop'].entries())
    await send('/connections', { connection_id, conn_type: ['postgres', 'http', 'smtp', 'postgres', 'http'][i], host: `${['alder', 'birch', 'cedar', 'elm', 'fir'][i]}.example.com`, port: [5432, 8443, 2525, 5432, 8443][i] });
  for (const [name, slots] of [['gpu_jobs', 4], ['reporting', 16], ['scrapers', 32]]) await send('/pools', { name, slots, include_deferred: false });
  for (const [i, dag] of ['billing_export', 'churn_scores', 'fleet_positions', 'billing_export', 'route_planner', 'billing_export'].entries()) {
    await send(`/dags/${dag}/dagRuns`, { dag_run_id: `run_${4100 + i * 17}`, logical_date: `2025-03-1${i}T06:00:00Z` });
    await send(`/dags/${dag}/dagRuns/run_${4100 + i * 17}`, { state: i % 3 === 1 || i === 3 ? 'failed' : 'success' }, 'PATCH');
  }
  for (const dag of ['billing_export', 'fleet_positions']) await send(`/dags/${dag}`, { is_paused: false }, 'PATCH');
});

const seedPocketBase = once(async page => {
  const { token } = await sender(page, '/api')('/collections/_superusers/auth-with-password', { identity: 'owner@example.com', password: 'demo-demo-demo' });
  const send = sender(page, '/api', { Authorization: token });
  const fields = [{ name: 'title', type: 'text' }, { name: 'author', type: 'text' }, { name: 'genre', type: 'select', maxSelect: 1, values: ['poetry', 'travel', 'crime'] },
    { name: 'price', type: 'number' }, { name: 'signed', type: 'bool' }];
  for (const name of ['books', 'loans', 'reviews', 'shelves']) await send('/collections', { name, fields });
  for (const [i, title] of ['Salt Roads', 'The Ninth Door', 'Winter Almanac', 'Paper Boats', 'A Quiet Coast', 'Iron Orchard', 'Late Trains', 'Moth Light'].entries())
    await send('/collections/books/records', { id: `book${73104000000 + i * 1371}`, title, author: ['Oona Reyes', 'Tariq Bell', 'Sun Mei', 'Ivo Lund'][i % 4],
      genre: fields[2].values[i % 3], price: [12.75, 18.25, 24.99][i * i % 3 + i % 2], signed: i % 3 === 1 });
});
const toggle = text => `label:has-text("${text}")`;
// PocketBase draws these checkboxes as switches, and the survey knows a switch by its class.
const markSwitches = page => page.evaluate(() => document.querySelectorAll('.form-field-toggle').forEach(e => e.classList.add('is-switch')));

export default [
  {
    name: 'tiddlywiki',
    install: 'npm install --prefix . --ignore-scripts tiddlywiki@5.4.1',
    start: `rm -rf wiki; mkdir -p wiki/tiddlers; echo '{"themes":["tiddlywiki/vanilla","tiddlywiki/snowwhite"],"languages":["zh-Hans"]}' > wiki/tiddlywiki.info
      ${write('wiki/tiddlers/notes.json', JSON.stringify([{ title: '$:/SiteTitle', text: 'Allotment' }, { title: '$:/SiteSubtitle', text: 'notes from the plots' },
        ...notes.map(([title, tags, text], i) => ({ title, tags, text, modified: `2025020${i + 1}120000000` }))]))}
      node node_modules/tiddlywiki/tiddlywiki.js wiki --output package --render '$:/core/save/all' index.html text/plain
      ${serve}`,
    ready: '.tc-sidebar-header',
    shapes: { '28ec': 'plus', 'b2cb': 'settings', '543c': 'check', 'dbab': 'search', 'c458': 'edit', '893d': 'close', 'f713': 'trash', '94f5': 'close', '1c54': 'check',
      '3354': 'list', 'ef3b': 'list', '2123': 'link', '8b92': 'image', 'a3c9': 'home', '46a6': 'tag', 'caad': 'info', 'b1eb': 'copy', 'd38c': 'tools' },
    // Icons that can be read in two ways, and absent names that a person could take for something on screen.
    drop: any(/-[2-6]\/icon\/checkmark|-5\/icon\/close|-[3-57]\/.*no-icon\/calendar|word-dropped\/(Toolbar|Shortcuts)$|-[37]\/.*word-added.* settings$/,
      /-2\/.*other-state\/(Editor Toolbar|\$:)|other-state\/(Subtitle|Title of this)|word-added\/Recent history/),
    states: [
      { name: '1', dpr: 2, steps: [story('Planting plan', 'Seed orders'), wikiTab('Recent')] },
      { name: '2', steps: [story('Seed orders'), '[aria-label="edit"], button[class*=Buttons\\%2Fedit]'] },
      { name: '3', steps: [story('$:/ControlPanel'), wikiTab('Tools')] },
      { name: '4', steps: [tiddlers({ '$:/palette': '$:/palettes/Nord' }), story('Tool shed', 'Compost rota', 'Harvest supper'), '.tc-tiddler-controls button'] },
      { name: '5', locale: 'zh-CN', dpr: 2, steps: [story('$:/ControlPanel'), wikiTab('Tools'), wikiTab('Settings'), tiddlers({ '$:/language': '$:/languages/zh-Hans' })] },
      { name: '6', steps: [tiddlers({ '$:/palette': '$:/palettes/SolarizedLight' }), story('$:/TagManager'), wikiTab('More')] },
      { name: '7', steps: [story('$:/ControlPanel'), wikiTab('Appearance'), wikiTab('Toolbars'), wikiTab('View Toolbar')] },
      { name: '8', steps: [story('$:/ControlPanel'), wikiTab('Settings'), pause(1000), top('h2:has-text("Navigation Address Bar")')] },
    ],
  },
  {
    name: 'codeserver',
    install: 'micromamba create -q -y -p ./env -c conda-forge code-server=4.114.0',
    start: `rm -rf data bakery; mkdir -p data/User bakery/{src,tests,docs}; echo '${JSON.stringify(editorSettings)}' > data/User/settings.json
      (cd bakery; printf 'def price(loaves, rate):\\n    total = loaves * rate\\n    return round(total, 2)\\n' > src/orders.py
      echo 'rate = 3' > src/ovens.py; echo '# Opening hours' > docs/hours.md; echo 'flour,40' | tee pantry.csv recipes.yaml LICENSE > tests/test_rate.py
      git init -q -b main; git add .; git -c user.name=demo -c user.email=demo@example.com commit -qm 'Start the shop'
      echo 'yeast,12' | tee -a pantry.csv docs/hours.md > suppliers.txt)
      PATH=$PWD/env/bin:$PATH; exec code-server --bind-addr 127.0.0.1:$PORT --auth none --disable-telemetry --disable-update-check --disable-proxy \\
        --disable-workspace-trust --disable-getting-started-override --user-data-dir $PWD/data $PWD/bakery`,
    env: { EXTENSIONS_GALLERY: '{}' },
    ready: '.explorer-item',
    shapes: { '9706': 'copy', 'ab8a': 'search', 'b1bb': 'user', 'd208': 'settings', 'baec': 'dots', '8511': 'upload', '0c1a': 'fullscreen', 'd584': 'filter', '8de8': 'settings', '3675': 'undo' },
    // The same; also icons and lines of code that are drawn again, and a button that looks like a field.
    drop: any(/\/icon\/(copy|book)|-6\/(icon\/close|.*no-icon\/download)|-5\/.*(loaves|icon-twice\/settings)|(text|twice)\/bakery/,
      /word-added\/(View|Remote.*) settings|other-state\/User$|word-dropped\/Console/),
    states: [
      { name: '1', dark: true, dpr: 2, steps: [file('src'), file('orders.py'), pause(2000)] },
      { name: '2', steps: [file('pantry.csv'), pause(1500), '.menubar-menu-button', pause(800), '.action-label:text-is("File")'] },
      { name: '3', steps: [command('Preferences: Open Settings (UI)'), wait('.setting-item'), type('editor.find'), pause(3000)] },
      { name: '4', dark: true, steps: [pause(2000), press('Control+k'), press('Control+s'), wait('.keybindings-table-container'), type('fold'), pause(2500)] },
      { name: '5', dpr: 2, steps: [file('src'), file('orders.py'), pause(1500), press('Control+h'), press('Control+Shift+H'), pause(1000), type('rate'), '.query-details .more', pause(2000)] },
      { name: '6', steps: [file('pantry.csv'), pause(4000), command('View: Show Source Control'), command('View: Toggle Problems'), pause(2000)] },
      { name: '7', steps: [file('recipes.yaml'), pause(1500), page => page.locator(file('recipes.yaml')).click({ button: 'right' }), pause(1000), '.action-label:text-is("Delete Permanently")', wait('.monaco-dialog-box')] },
    ],
  },
  {
    name: 'airflow',
    install: pip('--no-compile apache-airflow-core==3.3.2'),
    start: `rm -rf airflow; mkdir -p airflow/dags; PATH=$PWD/venv/bin:$PATH
      ${write('airflow/dags/depot.py', dags)}
      airflow db migrate; airflow dags reserialize; exec airflow api-server --host 127.0.0.1 --port $PORT`,
    env: { AIRFLOW__CORE__LOAD_EXAMPLES: 'False', AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS: 'True', SCARF_ANALYTICS: 'false' },
    async prepare(page) {
      await page.goto('/');
      await page.waitForSelector('a[href="/dags"]');
      await seedAirflow(page);
    },
    ready: 'a[href="/dags"]',
    shapes: { '3f39': 'home', '5d09': 'database', 'a19f': 'globe', '72f4': 'settings', '5695': 'book', '185f': 'clock', '8eba': 'user', 'fbbf': 'search', '53f9': 'list',
      '9630': 'user', '013d': 'star', 'ed96': 'star', '156c': 'tag', '1cc0': 'play', 'e53f': 'trash', '1e18': 'calendar', '3162': 'upload', 'e8a8': 'plus', 'a34d': 'edit',
      '12c9': 'search', '6c9c': 'filter', '3ff3': 'settings', 'a0e1': 'info', '98a1': 'play', 'ea2b': 'close', '667b': 'calendar', '4c62': 'save' },
    drop: /word-dropped\/Import|-7\/.*no-icon\/star|-4\/.*no-icon\/edit/, // a person could take them for something on screen
    states: [
      { name: '1', path: '/dags' },
      { name: '2', path: '/variables', dpr: 2 },
      { name: '3', path: '/connections', locale: 'zh-CN' },
      { name: '4', path: '/dags/billing_export', dark: true },
      { name: '5', path: '/dags/churn_scores', steps: ['button:has-text("Trigger")'] },
      { name: '6', path: '/dag_runs' },
      { name: '7', path: '/pools', steps: ['button:has-text("Add Pool")'] },
    ].map(state => ({ ...state, steps: [pause(2000), ...state.steps ?? []] })),
  },
  {
    name: 'pocketbase',
    install: 'CGO_ENABLED=0 GOBIN=$PWD go install github.com/pocketbase/pocketbase/examples/base@v0.36.8',
    start: `rm -rf data; ./base superuser upsert owner@example.com demo-demo-demo --dir data/db
      exec ./base serve --http 127.0.0.1:$PORT --dir data/db --automigrate=false`,
    async prepare(page) {
      await seedPocketBase(page);
      await page.goto('/_/');
      await page.fill('[type=email]', 'owner@example.com');
      await page.fill('[type=password]', 'demo-demo-demo');
      await page.click('[type=submit]');
      await page.waitForSelector('.app-sidebar');
    },
    shapes: { '6e4d': 'database', 'a61a': 'line-chart', '6391': 'tools', '2f7f': 'users', '31b6': 'folder', '1312': 'plus', 'bf6c': 'settings', 'af80': 'refresh', '1b2a': 'code',
      'b831': 'search', '3b29': 'list', '00cf': 'dots', 'fe1b': 'copy', '9474': 'book', 'b1bb': 'close', '7bb1': 'calendar', '82f4': 'home', '1317': 'clock', '71c4': 'upload',
      '050d': 'download', '75de': 'info', 'a432': 'settings', 'a681': 'mail', '2e29': 'lock', '1b37': 'image', '8003': 'upload' },
    // Icons that can be read in two ways, and absent names that a person could take for something on screen.
    drop: any(/-[3469]\/icon\/(up|down)load|-4\/icon\/info|-7\/.*(no-icon\/star|other-state\/Fields)|-3\/.*no-icon\/calendar|-2\/.*icon-twice\/close/,
      /word-dropped|word-added\/(Mail settings|API Rules|Single) settings/),
    states: [
      { name: '1', path: '/_/#/collections?collection=books' },
      { name: '2', path: '/_/#/collections?collection=books', dpr: 2, steps: ['td:has-text("Paper Boats")'] },
      { name: '3', path: '/_/#/settings/mail', steps: [toggle('Use SMTP mail server'), 'button:has-text("Show more options")'] },
      { name: '4', path: '/_/#/settings/storage', dpr: 2, steps: [toggle('Use S3 storage')] },
      { name: '5', path: '/_/#/collections?collection=books', steps: ['[aria-label="Edit collection"]', '.schema-field .options-trigger >> nth=1'] },
      { name: '6', path: '/_/#/settings', steps: ['.accordion-header:has-text("Batch API")', toggle('experimental')] },
      { name: '7', path: '/_/#/collections?collection=users', steps: ['button:has-text("New record")'] },
      { name: '8', path: '/_/#/collections?collection=books', steps: ['tbody .bulk-select-col label >> nth=2', '[aria-label="Toggle columns"]'] },
      { name: '9', path: '/_/#/settings/backups', steps: ['button:has-text("Backups options")', toggle('Enable auto backups'), toggle('Store backups'), pause(500), top('label:has-text("Enable auto backups")')] },
      { name: '10', path: '/_/#/logs', steps: [pause(1500), '[aria-label="Logs settings"]'] },
    ].map(state => ({ ...state, steps: [...state.steps ?? [], pause(1000), markSwitches] })),
  },
];
