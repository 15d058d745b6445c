// An open set, for tuning. ../twins/apps.mjs explains the fields.
import { pip, serve, top, unpack, wait, write } from '../twins/steps.mjs';

const wagtailData = `from django.contrib.auth.models import User
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Page
from home.models import HomePage
User.objects.create_superuser("admin", password="demo")
for i, name in enumerate(["Marta Novak", "Omar Aziz", "Priya Nair", "Quentin Roy", "Sofia Lund", "Tomas Vega", "Yuki Mori"]):
    a, b = name.split()
    User.objects.create(username=f"staff{210 + i}", first_name=a, last_name=b, is_superuser=i % 3 == 0, is_active=i != 4)
home = Page.objects.get(depth=2)
for i, title in enumerate(["About us", "Opening hours", "Spring recipes", "Annual report 2023", "Careers", "Press kit", "Wholesale orders"]):
    home.add_child(instance=HomePage(title=title, live=i % 3 != 1)).save_revision()`;

const studies = `import optuna
def objective(trial):
    rate, depth = trial.suggest_float("rate", 0.01, 1), trial.suggest_int("depth", 2, 9)
    return round(rate * depth + len(trial.suggest_categorical("solver", ["adam", "sgd"])), 3)
for name in ["churn-model", "price-forecast", "image-tagger", "fraud-score", "route-planner"]:
    optuna.create_study(storage="sqlite:///db", study_name=name, sampler=optuna.samplers.RandomSampler(1)).optimize(objective, 12)`;

const notebook = `import marimo
app = marimo.App()
@app.cell(hide_code=True)
def _():
    import marimo as mo
    ui = mo.ui
    mo.vstack([
        mo.hstack([ui.text(label="Customer", placeholder="Full name"), ui.text(placeholder="Voucher code"), ui.dropdown(["Oslo", "Lima"], "Oslo", label="Depot")]),
        mo.hstack([ui.radio(["Standard", "Express", "Overnight"], "Express"), mo.vstack([ui.checkbox(True, label="Gift wrap"), ui.checkbox(label="Fragile goods")]),
            mo.vstack([ui.switch(True, label="Track parcel"), ui.switch(label="Signature needed")]), ui.button(label="Book courier", kind="success")]),
        ui.table([dict(parcel=f"PX-{410 + 7 * i}", city=c, status=["Shipped", "Waiting"][i % 2]) for i, c in enumerate(["Porto", "Quito", "Riga", "Seoul", "Tunis"])]),
    ])
    return`;
const dark = page => page.evaluate(() => document.documentElement.setAttribute('data-bs-theme', 'dark'));

export default [
  {
    name: 'tabler',
    install: unpack('@tabler/preview@1.2.0'),
    start: `${serve}/dist`,
    states: [
      { name: '1', path: '/form-elements.html', steps: [top('.form-label:text-is("Radios")')] },
      { name: '2', path: '/tables.html', steps: [top('.card:has(.card-title:text-is("Invoices"))')] },
      { name: '3', path: '/index.html', steps: ['[data-bs-target="#modal-report"]'] },
      { name: '4', path: '/settings.html', steps: [dark, '[aria-label="Open user menu"]'] },
      { name: '5', path: '/job-listing.html', dpr: 2 },
      { name: '6', path: '/users.html' },
      { name: '8', path: '/layout-vertical.html', steps: ['[data-bs-target="#offcanvasSettings"]'] },
    ],
  },
  {
    name: 'wagtail',
    install: `${pip('wagtail==8.1.1 django==5.2.20')} && venv/bin/wagtail start demo . && venv/bin/python manage.py migrate -v0 &&
      echo 'WAGTAIL_ENABLE_UPDATE_CHECK = False; WAGTAIL_GRAVATAR_PROVIDER_URL = None' >> demo/settings/dev.py &&
      venv/bin/python manage.py shell -v0 -c '${wagtailData}'`,
    start: 'exec venv/bin/python manage.py runserver --noreload 127.0.0.1:$PORT',
    async prepare(page) {
      await page.goto('/admin/login/');
      await page.fill('#id_username', 'admin');
      await page.fill('#id_password', 'demo');
      await page.click('[type=submit]');
      await page.waitForSelector('.sidebar');
    },
    ready: '.sidebar-menu-item',
    drop: /orders\/history icon|\/icon\/(checkmark|user|close)/, // outside its row; not drawn; drawn twice; not a control
    states: [
      { name: '1', path: '/admin/pages/3/', steps: ['tbody [data-controller=w-dropdown] button'] },
      { name: '2', path: '/admin/users/', dark: true, dpr: 2 },
      { name: '3', path: '/admin/pages/6/edit/', steps: ['#tab-label-promote', '[data-side-panel-toggle=status]'] },
      { name: '4', path: '/admin/users/new/' },
      { name: '5', path: '/admin/redirects/add/', steps: ['.sidebar-menu-item button:has-text("Reports")'] },
      { name: '6', path: '/admin/groups/edit/1/' },
    ],
  },
  {
    name: 'optuna',
    install: `${pip('optuna==5.1.0 optuna-dashboard==0.21.0')} && venv/bin/python -c '${studies}'`,
    start: 'exec venv/bin/optuna-dashboard sqlite:///db --host 127.0.0.1 --port $PORT',
    ready: '.MuiDrawer-root',
    drop: /no-icon\/star/, // another picture could be taken for it
    shapes: { 'fc74': 'menu', '8959': 'home', 'fe87': 'search', '37a4': 'refresh', '2d67': 'plus', '45f8': 'edit', 'e13c': 'trash', '72d6': 'settings', 'bc84': 'refresh', '6557': 'filter', '389e': 'edit' },
    states: [
      { name: '1', path: '/dashboard', steps: [wait('text=fraud-score')] },
      { name: '2', path: '/dashboard', steps: ['button:has-text("Create")'] },
      { name: '3', path: '/dashboard/studies/1', dark: true, steps: ['.MuiDrawer-root a >> nth=3', '[aria-label="open drawer"]'] },
      { name: '4', path: '/dashboard/studies/2', dpr: 2, steps: [wait('.main-svg')] },
      { name: '5', path: '/dashboard/studies/3/trials', steps: [wait('text=Trial 3')] },
    ],
  },
  {
    name: 'marimo',
    install: pip('marimo==0.26.1'),
    start: `${write('parcels.py', notebook)}${write('.marimo.toml', '[runtime]\nauto_instantiate = true\n[display]\ntheme = "system"')}
      exec venv/bin/marimo edit parcels.py --headless --no-token --skip-update-check --host 127.0.0.1 --port $PORT --session-ttl 1`,
    ready: 'text=Seoul',
    shapes: { '7057': 'menu', 'a428': 'settings', '970d': 'save', 'fb6b': 'package', 'fefb': 'warning', '4ad5': 'database', '4ad9': 'keyboard', '5e58': 'download', 'fafa': 'copy', '79b7': 'search' },
    drop: /\/icon\/(copy|search|download)/, // other pictures could be taken for them
    states: [
      { name: '2', dark: true, steps: ['[data-testid=notebook-menu-dropdown]'] },
      { name: '3', dpr: 2, steps: ['[data-testid=app-config-button]'] },
      { name: '4', steps: ['[data-testid=app-config-button]', 'text=User settings'] },
    ],
  },
];
