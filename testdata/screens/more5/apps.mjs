// An open set, for tuning. ../twins/apps.mjs explains the fields.
// These apps also need micromamba.
import { pip, wait, write } from '../twins/steps.mjs';

const pause = ms => page => page.waitForTimeout(ms);
const any = (...patterns) => new RegExp(patterns.map(p => p.source).join('|'));
const stored = items => page => page.addInitScript(all => Object.entries(all).forEach(([k, v]) => localStorage.setItem(k, JSON.stringify(v))), items);
const spare = 'SPARE=$(python3 -c "import socket; s = socket.socket(); s.bind((\'127.0.0.1\', 0)); print(s.getsockname()[1])")';

const clinic = `from datetime import date
from flask import Flask
from flask_appbuilder import AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, String, Text
from sqlalchemy.orm import relationship
app = Flask(__name__)
app.config.update(SECRET_KEY="made-up", SQLALCHEMY_DATABASE_URI="sqlite:///clinic.db", APP_NAME="Millbrook Vets",
    LANGUAGES={"en": {"flag": "gb", "name": "English"}, "zh": {"flag": "cn", "name": "Chinese"}})
class Owner(Model):
    __tablename__ = "owner"
    id = Column(Integer, primary_key=True); name = Column(String(60), nullable=False); town = Column(String(60)); phone = Column(String(20))
    postcode = Column(String(9)); balance = Column(Integer); newsletter = Column(Boolean); reminders = Column(Boolean)
    def __repr__(self): return self.name
class Patient(Model):
    __tablename__ = "patient"
    id = Column(Integer, primary_key=True); name = Column(String(60), nullable=False); species = Column(String(20)); weight = Column(Integer)
    born = Column(Date); insured = Column(Boolean); vaccinated = Column(Boolean); notes = Column(Text)
    owner_id = Column(Integer, ForeignKey("owner.id")); owner = relationship("Owner")
class Patients(ModelView):
    datamodel = SQLAInterface(Patient); list_columns = ["name", "species", "owner", "born", "insured"]
class Owners(ModelView):
    datamodel = SQLAInterface(Owner); list_columns = ["name", "town", "phone", "newsletter"]
class Clients(ModelView):
    datamodel = SQLAInterface(Owner); list_columns = ["name", "town", "balance"]; list_title = "客户列表"; edit_title = "编辑客户"
    label_columns = dict(name="姓名", town="所在城镇", phone="联系电话", postcode="邮政编码", balance="账户余额", newsletter="订阅简报", reminders="短信提醒")
with app.app_context():
    db = SQLA(app); builder = AppBuilder(app, db.session); Model.metadata.create_all(db.engine)
    builder.add_view(Patients, "Patients", icon="fa-heart"); builder.add_view(Owners, "Owners", icon="fa-phone"); builder.add_view(Clients, "Billing", icon="fa-credit-card")
    builder.sm.add_user("desk", "Front", "Desk", "desk@example.com", builder.sm.find_role("Admin"), "demo")
    owners = [Owner(name=n, town=["Ashby", "Corfe", "Denholm"][i % 3], phone=f"555-01{i * 7 + 12}", postcode=f"MB{i + 2} 4QT", balance=1200 + i % 4 * 135, newsletter=i % 2 == 0)
        for i, n in enumerate(["Nadia Frost", "Omar Quill", "Petra Vance", "Ravi Stone", "Selma Dahl", "Tomas Wren", "Uma Lowell"])]
    db.session.add_all(owners + [Patient(name=n, species=["Dog", "Cat", "Rabbit"][i % 3], weight=3 + i * 2, born=date(2016 + i, 1 + i, 4 + i), insured=i % 3 != 1, owner=owners[i % 5])
        for i, n in enumerate(["Biscuit", "Juniper", "Clover", "Rocket", "Mango", "Pepper", "Waffles", "Ziggy"])])
    db.session.commit()`;

const board = `const { createBullBoard } = require('@bull-board/api'), { BullMQAdapter } = require('@bull-board/api/bullMQAdapter');
const { ExpressAdapter } = require('@bull-board/express'), { Queue, Worker } = require('bullmq');
(async () => {
  const connection = { host: '127.0.0.1', port: Number(process.env.SPARE) }, queues = [];
  for (const [i, name] of ['invoices', 'thumbnails', 'newsletters', 'webhooks', 'backups', 'geocoding'].entries()) {
    const queue = new Queue(name, { connection }), worker = new Worker(name, null, { connection });
    for (let n = 0; n < 9 + i * 2; n++) await queue.add(['render', 'deliver', 'archive'][n % 3] + '-' + (310 + n * 13), { customer: 'C' + (7100 + n) }, n % 4 === 3 ? { delay: 864e5 } : {});
    for (let n = 0; n < 5 + i % 3; n++) {
      const job = await worker.getNextJob('t'), error = Object.assign(new Error('refused'), { stack: 'Error: the printer is out of paper' });
      await ((n + i) % 2 ? job.moveToFailed(error, 't', false) : job.moveToCompleted({ pages: n }, 't', false));
    }
    if (i === 4) await queue.pause();
    await worker.close(true);
    queues.push(new BullMQAdapter(queue));
  }
  const serverAdapter = new ExpressAdapter();
  createBullBoard({ queues, serverAdapter });
  require('express')().use(serverAdapter.getRouter()).listen(process.env.PORT, '127.0.0.1');
})();`;

const runs = `import math
from tensorboard.compat.proto import event_pb2, summary_pb2
from tensorboard.plugins.hparams import summary_v2 as hp
from tensorboard.summary.writer.event_file_writer import EventFileWriter
for i, name in enumerate(["baseline", "wide_net", "dropout_high", "warm_start", "tiny_batch"]):
    w = EventFileWriter("logs/" + name)
    w.add_event(event_pb2.Event(wall_time=1.74e9, summary=hp.hparams_pb({"optimizer": ["adam", "sgd"][i % 2], "units": 64 << i % 3}, trial_id=name, start_time_secs=1.74e9)))
    for s in range(40):
        values = {"accuracy": 0.9 - 0.03 * i - 0.6 / (s + 1), "loss": 2 / (1 + s / (3 + i)) + 0.04 * math.sin(s + i)}
        w.add_event(event_pb2.Event(wall_time=1.74e9 + 30 * s, step=s, summary=summary_pb2.Summary(value=[dict(tag="epoch/" + k, simple_value=v) for k, v in values.items()])))
    w.close()`;

const space = '/namespaces/default';

export default [
  {
    name: 'appbuilder',
    install: pip('flask-appbuilder==5.3.1'),
    start: `rm -rf instance; ${write('clinic.py', clinic)}exec venv/bin/flask --app clinic run --host 127.0.0.1 --port $PORT`,
    async prepare(page, { locale }) {
      await page.goto('/login/');
      await page.fill('#username', 'desk');
      await page.fill('#password', 'demo');
      await page.click('[type=submit]');
      await page.waitForSelector('[href="/logout/"]', { state: 'attached' });
      if (locale) await page.goto('/lang/zh');
    },
    drop: any(/-1\/.*other-state\/Phone|-2\/.*other-state\/Profile|-5\/.*other-state\/用户名/, /word-added\/保存/), // a person could find these
    states: [
      { name: '1', path: '/patients/list/' },
      { name: '2', path: '/patients/edit/2', dpr: 2 },
      { name: '3', path: '/owners/list/', steps: ['a:has-text("Security")'] },
      { name: '4', path: '/users/add' },
      { name: '5', path: '/clients/list/', locale: 'zh-CN', dpr: 2 },
      { name: '6', path: '/clients/edit/3', locale: 'zh-CN' },
      { name: '7', path: '/owners/list/', steps: ['tbody .fa-trash, tbody .fa-eraser'] },
      { name: '8', path: '/owners/add' },
      { name: '9', path: '/permissionviews/list/', steps: ['a:has-text("Front Desk")'] },
      { name: '10', path: '/users/list/', locale: 'zh-CN', steps: ['.navbar .dropdown-toggle'] },
    ],
  },
  {
    name: 'bullboard',
    install: `micromamba create -q -y -p ./env -c conda-forge valkey-server=9.1.0 &&
      npm install --prefix . --ignore-scripts @bull-board/express@6.10.0 @bull-board/api@6.10.0 bullmq@5.81.6 express@5.3.0`,
    start: `export ${spare}; env/bin/valkey-server --bind 127.0.0.1 --port $SPARE --save '' & sleep 1
      ${write('board.cjs', board)}exec node board.cjs`,
    ready: 'aside a',
    shapes: { '52c6': 'fullscreen', '17f4': 'settings', '02e4': 'search', 'fbd3': 'repeat', '1756': 'trash', 'b47f': 'copy', '935d': 'edit',
      '8f96': 'dots', '1db8': 'plus', 'be77': 'play' },
    drop: any(/other-state\/Options|-3\/.*other-state\/Cancel/, /-8\/.*other-state\/清空|word-added\/(清空|添加作业|已完成|最新)/), // a person could find these
    states: [
      { name: '1' },
      { name: '2', path: '/queue/invoices?status=failed', dpr: 2 },
      { name: '3', path: '/queue/webhooks?status=delayed', dark: true, steps: ['header button >> nth=-1'] },
      { name: '4', path: '/queue/thumbnails?status=completed', steps: ['text=Clean all'] },
      { name: '5', path: '/queue/newsletters?status=delayed', locale: 'zh-CN', steps: ['main [aria-haspopup=menu]'] },
      { name: '6', path: '/queue/backups?status=failed', dark: true, dpr: 2, steps: ['main [aria-haspopup=menu]'] },
      { name: '7', path: '/queue/geocoding?status=waiting', locale: 'zh-CN', steps: ['header button >> nth=-1'] },
      { name: '8', path: '/queue/webhooks?status=completed', locale: 'zh-CN', dpr: 2 },
      { name: '9', path: '/queue/geocoding?status=delayed', dark: true },
      { name: '10', path: '/queue/newsletters?status=failed', steps: ['main a[href*="/newsletters/"]'] },
    ],
  },
  {
    name: 'temporal',
    install: 'micromamba create -q -y -p ./env -c conda-forge temporalio-cli=1.7.0',
    env: { TEMPORAL_VERSION_CHECK_DISABLED: '1' },
    start: `${spare}; env/bin/temporal server start-dev --ip 127.0.0.1 --port $SPARE --ui-port $PORT -n payments -n staging &
      t() { env/bin/temporal "$@" --address 127.0.0.1:$SPARE; }; until t workflow list; do sleep 1; done
      i=0; for id in order-5521 refund-8834 order-6197 signup-2740 refund-9062 order-7358 signup-3415 audit-1286; do
        types=(ShipParcel ChargeCard SendWelcome); t workflow start -w $id --type \${types[i++ % 3]} -t warehouse -i '{"items": 3}'; done
      t workflow terminate -w refund-8834; t workflow terminate -w order-7358; t workflow signal -w order-5521 --name addressChanged
      for id in nightly-sync weekly-digest stock-count price-refresh; do t schedule create -s $id --interval 24h -w $id --type RunReport -t reports; done
      t schedule toggle -s stock-count --pause --reason stocktake; wait`,
    async prepare(page, { dark }) {
      while (((await (await page.request.get(`/api/v1${space}/schedules`)).json().catch(() => ({}))).schedules?.length ?? 0) < 4) await page.waitForTimeout(1000);
      await stored({ 'dark mode': !!dark })(page);
    },
    ready: 'h1',
    shapes: { '5033': 'package', '78c4': 'layers', 'a290': 'settings', '6d70': 'upload', '76d3': 'upload', 'ea0e': 'book', 'b266': 'heart',
      '4efa': 'clock', '96e3': 'history', '4759': 'glasses', '8a9f': 'refresh', '45d0': 'repeat', '5e06': 'filter', 'bc43': 'filter',
      'e691': 'plus', 'f3f5': 'code', 'd7b0': 'download', 'ac08': 'sliders', '1905': 'copy', '3bde': 'warning', 'b21a': 'info',
      '8276': 'close' },
    drop: any(/icon\/history|-6\/.*icon\/(upload|download)|no-icon\/star|icon-twice\/upload/, // icons that can be read in two ways
      /field\/Search/, // part of the input
      /other-state\/(More options|Compact)|word-added\/Workers settings/), // a person could find these
    states: [
      { name: '1', path: `${space}/workflows`, steps: [wait('text=order-5521')] },
      { name: '2', path: `${space}/workflows/start-workflow`, dpr: 2 },
      { name: '3', path: `${space}/schedules`, dark: true, steps: [wait('text=nightly-sync')] },
      { name: '4', path: `${space}/schedules/create` },
      { name: '5', path: `${space}/workflows`, steps: ['a:has-text("order-5521")', 'button:has-text("More Actions")'] },
      { name: '6', path: `${space}/workflows`, dpr: 2, steps: ['a:has-text("order-6197")', 'button:has-text("More Actions")', 'text=Send a Signal'] },
      { name: '7', path: space, dark: true },
      { name: '8', path: `${space}/workflows`, dark: true, dpr: 2, steps: [wait('text=order-5521'), 'button:has-text("Add Filter")'] },
      { name: '9', path: `${space}/workflows`, steps: ['a:has-text("refund-8834")', 'a:has-text("Event History")'] },
      { name: '10', path: `${space}/schedules`, steps: ['a:has-text("stock-count")', pause(1000), 'button:has-text("local")'] },
    ],
  },
  {
    name: 'tensorboard',
    install: pip('tensorboard==2.22.0 "setuptools<80"'),
    start: `rm -rf logs; ${write('runs.py', runs)}venv/bin/python runs.py
      exec venv/bin/tensorboard --logdir logs --host 127.0.0.1 --port $PORT --load_fast false`,
    ready: 'text=wide_net >> visible=true',
    shapes: { '89ee': 'refresh', '98de': 'settings', '9ac8': 'help', 'bfb7': 'search', 'df08': 'plus', '03b6': 'pin', '6877': 'pin',
      'ed7a': 'fullscreen', 'c787': 'dots', 'e41f': 'close', '64e6': 'download' },
    drop: any(/-1\/icon\/refresh/, // a like icon is on screen
      /field\/(Filter tags|Pagination)|text\/Nearest/), // the wrong noun, or part of the control
    states: [
      { name: '1' },
      { name: '2', dark: true, dpr: 2, steps: ['scalar-card [aria-label*="More line"]'] },
      { name: '3', path: '/#scalars' },
      { name: '4', path: '/#hparams', dpr: 2 },
      { name: '5', steps: ['settings-button button'] },
      { name: '6', path: '/#scalars', dark: true, steps: ['text=Show data download links', 'app-header-dark-mode-toggle button'] },
    ],
  },
];
