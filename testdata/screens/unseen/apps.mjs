// The unseen set: score it, and never tune on it. ../twins/apps.mjs explains the fields.
import { pip, serve, unpack, wait, write } from '../twins/steps.mjs';

const any = (...patterns) => new RegExp(patterns.map(p => p.source).join('|'));
const stored = (page, items) => page.addInitScript(all => Object.entries(all).forEach(([k, v]) => localStorage.setItem(k, v)), items);

const library = `import datetime, os, uvicorn
from piccolo.apps.user.tables import BaseUser
from piccolo.columns import Boolean, Date, Email, ForeignKey, Integer, Text, Varchar
from piccolo.engine.sqlite import SQLiteEngine
from piccolo.table import Table, create_db_tables_sync
from piccolo_admin.endpoints import TableConfig, create_admin
from piccolo_api.session_auth.tables import SessionsBase
DB = SQLiteEngine("library.db")
class User(BaseUser, db=DB, tablename="piccolo_user"): pass
class Session(SessionsBase, db=DB, tablename="sessions"): pass
class Member(Table, db=DB):
    name = Varchar(); email = Email(); branch = Varchar(); active = Boolean(); credit = Integer(); joined = Date(); street = Varchar()
class Book(Table, db=DB):
    title = Varchar(); genre = Varchar(); shelf = Varchar(); pages = Integer(); lendable = Boolean(); publisher = Varchar(); summary = Text()
class Supplier(Table, db=DB):
    company = Varchar(); city = Varchar(); telephone = Varchar(); discount = Integer(); approved = Boolean(); website = Varchar()
create_db_tables_sync(User, Session, Member, Book, Supplier)
User.create_user_sync("librarian", "made-up-1", admin=True, active=True, superuser=True)
for i, n in enumerate(["Alma Reyes", "Boris Lund", "Cora Finch", "Dario Moss", "Edith Park", "Felix Amado", "Greta Holm", "Hamid Noor", "Iris Bloom"]):
    Member(name=n, email=n.split()[0].lower() + "@example.com", branch=["Harbour", "Old Town", "Westgate"][i % 3], active=i % 4 != 1, credit=1100 + i % 3 * 250,
        joined=datetime.date(2015 + i, 1 + i, 3 + i), street=f"{i + 4} Mill Lane").save().run_sync()
for i, n in enumerate(["Salt Roads", "The Glass Orchard", "Winter Ferry", "Paper Moons", "A Quiet Engine", "Lantern Hill", "Northern Tides", "Copper Sky"]):
    Book(title=n, genre=["Mystery", "Travel", "Poetry"][i % 3], shelf=f"R{21 + i % 4}", pages=180 + i * 37, lendable=i % 3 != 2, publisher=["Heron Press", "Oakleaf"][i % 2]).save().run_sync()
for i, n in enumerate(["青松书局", "远山文化", "海风图书", "星河出版", "白鹭印务", "长桥纸业"]):
    Supplier(company=n, city=["杭州", "成都", "南京"][i % 3], telephone=f"555-01{20 + i * 7}", discount=5 + i, approved=i % 2 == 0).save().run_sync()
tables = [TableConfig(Member, visible_columns=[Member.name, Member.email, Member.branch, Member.active, Member.credit], link_column=Member.name),
    TableConfig(Book, exclude_visible_columns=[Book.summary]), TableConfig(Supplier, exclude_visible_columns=[Supplier.website])]
uvicorn.run(create_admin(tables, auth_table=User, session_table=Session, site_name="Town Library"), host="127.0.0.1", port=int(os.environ["PORT"]))`;

const bakery = `import dagster as dg
def make(name, group, deps, text):
    return dg.asset(name=name, group_name=group, deps=deps, description=text)(lambda: None)
assets = [make("flour_stock", "pantry", [], "Sacks in the store"), make("yeast_stock", "pantry", [], "Jars in the fridge"),
    make("dough_batches", "kitchen", ["flour_stock", "yeast_stock"], "Mixed overnight"), make("baked_loaves", "kitchen", ["dough_batches"], "Out of the oven"),
    make("till_receipts", "shop", [], "Counter sales"), make("weekly_profit", "shop", ["till_receipts", "baked_loaves"], "Sales less costs")]
@dg.op
def count_trays(): pass
def job(name):
    @dg.job(name=name)
    def body(): count_trays()
    return body
jobs = [job(n) for n in ["morning_bake", "order_supplies", "clean_ovens", "print_labels", "pay_wages"]]
schedules = [dg.ScheduleDefinition(name=n, job=j, cron_schedule=f"0 {4 + i % 2} * * *") for i, (n, j) in enumerate(zip(["dawn_shift", "restock", "deep_clean", "label_run"], jobs))]
defs = dg.Definitions(assets=assets, jobs=jobs, schedules=schedules)
if __name__ == "__main__":
    for j in jobs[:4]: j.execute_in_process(instance=dg.DagsterInstance.get())
    dg.materialize(assets[:4], instance=dg.DagsterInstance.get())`;

const packages = `const fs = require('fs');
const names = { 'acorn-grid': 'A layout grid', 'birch-forms': 'Checks what people type', 'cedar-dates': 'Formats days and hours', 'dune-router': 'Maps paths to views', 'elm-charts': 'Draws small graphs' };
Object.entries(names).forEach(([name, description], i) => {
  const list = [0, 1, 2, 3].map(n => (i + 1) + '.' + (n * 2 + i) + '.' + n), url = 'https://example.com/' + name, time = {}, versions = {};
  list.forEach((version, n) => {
    time[version] = new Date(Date.UTC(2021 + n, i, 9)).toISOString();
    versions[version] = { name, version, description, license: ['MIT', 'ISC'][i % 2], author: { name: ['Web Team', 'Data Team'][i % 2] }, homepage: url, bugs: { url },
      keywords: [['layout', 'input', 'time', 'paths', 'plots'][i], 'browser'], engines: { node: '>=18' }, dependencies: { 'fern-utils': '^2.1.0', 'moss-events': '^1.4.2' },
      devDependencies: { 'pine-test': '^7.0.3' }, dist: { tarball: 'http://127.0.0.1/' + name + '/-/' + name + '-' + version + '.tgz', shasum: '0' } };
  });
  fs.mkdirSync('storage/' + name, { recursive: true });
  fs.writeFileSync('storage/' + name + '/package.json', JSON.stringify({ name, versions, time, 'dist-tags': { latest: list[3], legacy: list[0] },
    readme: '# Overview\\n' + description + '.\\n## Usage\\nImport it and call it once.', _uplinks: {}, _distfiles: {}, _attachments: {}, _rev: '1-0' }));
});
fs.writeFileSync('storage/.verdaccio-db.json', JSON.stringify({ list: Object.keys(names), secret: 'x'.repeat(32) }));
fs.writeFileSync('config.yaml', JSON.stringify({ storage: './storage', uplinks: {}, web: { gravatar: false }, auth: { htpasswd: { file: './htpasswd' } }, packages: { '**': { access: '$all' } } }));`;

export default [
  {
    name: 'sbadmin',
    install: unpack('startbootstrap-sb-admin-2@4.1.4'),
    start: serve,
    drop: any(/-4\/icon\/user/, /other-state\/Profile/), // the avatar could be meant
    states: [
      { name: '1', path: '/index.html' },
      { name: '2', path: '/tables.html' },
      { name: '3', path: '/register.html', dpr: 2 },
      { name: '4', path: '/buttons.html', steps: ['#userDropdown'] },
      { name: '5', path: '/cards.html', dpr: 2, steps: ['[data-target="#collapseUtilities"]', '#dropdownMenuLink'] },
      { name: '6', path: '/tables.html', steps: ['#userDropdown', '[data-target="#logoutModal"]'] },
      { name: '7', path: '/login.html' },
      { name: '8', path: '/tables.html', dpr: 2, steps: ['th:text-is("Office")', '[data-target="#collapsePages"]', '#alertsDropdown'] },
    ],
  },
  {
    name: 'piccolo',
    install: pip('piccolo-admin==1.14.0 "piccolo[sqlite]==1.40.0" piccolo-api==1.11.0 uvicorn==0.58.0'),
    start: `rm -f library.db; ${write('library.py', library)}exec venv/bin/python library.py`,
    async prepare(page, { dark, locale }) {
      await stored(page, { darkMode: String(!!dark), piccoloAdminDefaultLanguage: locale ? 'zh-CN' : 'en' });
      await page.goto('/#/login');
      await page.fill('[name=username]', 'librarian');
      await page.fill('[name=password]', 'made-up-1');
      await page.keyboard.press('Enter');
      await page.waitForSelector('.sidebar');
    },
    shapes: { '6d10': 'home', '1402': 'dots', '7cdd': 'trash', '935d': 'edit', '3c85': 'sign-out', 'bb9d': 'info' },
    drop: any(/no-icon\/settings|-11\/.*no-icon\/calendar|-7\/.*no-icon\/download/, // drawn, or a like icon is
      /-[58]\/icon\/table/, // part of the control
      /word-added\/(保存|创建|排序|更新)|other-state\/Create|-13\/.*other-state\/保存|-11\/.*other-state\/添加行/), // a person could find these
    states: [
      { name: '1', path: '/#/member/' },
      { name: '2', path: '/#/book/', dark: true, steps: ['a.button:has(.fa-filter)'] },
      { name: '3', path: '/#/member/3/', dpr: 2 },
      { name: '4', path: '/#/book/add/', dark: true },
      { name: '5', path: '/#/supplier/', locale: 'zh-CN', dpr: 2, steps: ['tbody tr:nth-child(2) [type=checkbox]'] },
      { name: '6', path: '/#/supplier/2/', locale: 'zh-CN' },
      { name: '7', path: '/#/book/', steps: ['a.button:has(.fa-sort)'] },
      { name: '8', path: '/#/member/', locale: 'zh-CN', steps: ['a.button:has(.fa-filter)'] },
      { name: '9', path: '/#/book/', dpr: 2, steps: ['tbody tr:nth-child(3) .fa-ellipsis-v, tbody tr:nth-child(3) .fa-ellipsis-vertical'] },
      { name: '10', path: '/#/supplier/add/', dark: true, dpr: 2, steps: ['#nav .fa-user'] },
      { name: '11', path: '/#/member/add/', dark: true, locale: 'zh-CN' },
      { name: '12', path: '/#/book/6/', dpr: 2, steps: ['.fa-ellipsis-v, .fa-ellipsis-vertical'] },
      { name: '13', path: '/#/change-password/', locale: 'zh-CN', dpr: 2 },
      { name: '14', path: '/#/member/7/', dark: true, steps: ['.fa-ellipsis-v, .fa-ellipsis-vertical'] },
    ],
  },
  {
    name: 'verdaccio',
    install: 'npm install --prefix . --ignore-scripts verdaccio@6.1.6',
    start: `rm -rf storage; ${write('seed.cjs', packages)}node seed.cjs; exec node_modules/.bin/verdaccio -c config.yaml -l 127.0.0.1:$PORT`,
    prepare: (page, { dark, locale }) => stored(page, { darkMode: String(!!dark), language: JSON.stringify(locale ?? 'en-US') }),
    ready: 'header',
    shapes: { 'fe87': 'search', '72d6': 'settings', '1ada': 'info', 'a916': 'sun', '8959': 'home', '03c8': 'bug', '7da5': 'download', '33a6': 'clock',
      '8fbf': 'copy', '7a66': 'moon', '2ac2': 'close', 'f535': 'lock' },
    drop: any(/word-added\/(npm|yarn) settings/, // a person could find these
      /-7\/.*behind-modal/), // the backdrop is hard to see
    states: [
      { name: '1' },
      { name: '2', path: '/-/web/detail/birch-forms', dpr: 2, steps: ['[role=tab] >> nth=2'] },
      { name: '3', path: '/-/web/detail/cedar-dates', dark: true, steps: ['[role=tab] >> nth=1'] },
      { name: '4', steps: ['[data-testid=header--button-login]'] },
      { name: '5', path: '/-/web/detail/dune-router', locale: 'zh-CN' },
      { name: '6', locale: 'zh-CN', dpr: 2, steps: ['[data-testid=header--tooltip-settings]'] },
      { name: '7', locale: 'zh-CN', dark: true, steps: ['[data-testid=header--button-login]'] },
    ],
  },
  {
    name: 'dagster',
    install: pip('dagster==1.13.33 dagster-webserver==1.13.33'),
    start: `rm -rf home; mkdir home; export DAGSTER_HOME=$PWD/home; echo 'telemetry: { enabled: false }' > home/dagster.yaml
      ${write('bakery.py', bakery)}venv/bin/python bakery.py; exec venv/bin/dagster-webserver -f bakery.py -h 127.0.0.1 -p $PORT`,
    async prepare(page) {
      await stored(page, { communityNux: '1' });
      // The address of an icon's mask holds the port, so shapes cannot name it. These model-labelled names go by the hash in its file name.
      await page.addInitScript(names => setInterval(() => document.querySelectorAll('div, span').forEach(e => {
        const name = names[getComputedStyle(e).maskImage.match(/([\w-]{8})[\w-]*\.svg/)?.[1]];
        if (name) e.dataset.icon = name;
      }), 700), { '1037e1b0': 'clock', '11ce5ab3': 'clock', '85ef7888': 'search', '733d2b3e': 'settings', '8c3c0f81': 'help', 'dbae1815': 'refresh',
        'cf940822': 'filter', '512869a8': 'user', 'dc6fb3f0': 'checkmark', 'abf7ee62': 'folder', '81d83d6e': 'dots', '4e7b3f4b': 'plus', 'b426705a': 'repeat',
        'a7ea0e91': 'info', 'c9055257': 'copy', '2b80e5e8': 'calendar' });
    },
    ready: 'a[href="/runs"]',
    drop: any(/-1\/.*icon-twice\/clock|-[25]\/icon\/refresh|-[28]\/.*icon\/copy|-8\/.*no-icon\/edit/, // icons that can be read in two ways
      /field\/Search filters/, // part of the input
      /-7\/.*word-added\/.* settings|word-added\/yeast_stock details/), // a person could find these
    states: [
      { name: '1', path: '/runs', steps: [wait('text=morning_bake')] },
      { name: '2', path: '/assets', dpr: 2, steps: [wait('text=flour_stock')] },
      { name: '3', path: '/automation', dark: true, steps: [wait('text=dawn_shift')] },
      { name: '4', path: '/jobs', steps: [wait('text=pay_wages'), '[aria-label=more_horiz]'] },
      { name: '5', path: '/runs', dark: true, steps: [wait('text=morning_bake'), 'button:has-text("Filter")'] },
      { name: '6', path: '/overview', dpr: 2, steps: [wait('text=Launch a run')] },
      { name: '7', path: '/jobs', steps: [wait('text=pay_wages'), 'button:has-text("Settings")'] },
      { name: '8', path: '/assets/dough_batches', dark: true, steps: [wait('text=Mixed overnight')] },
    ],
  },
];
