// An open set, for tuning. ../twins/apps.mjs explains the fields.
import { pip, serve, top, unpack, wait, write } from '../twins/steps.mjs';

const booking = `import gradio as gr
with gr.Blocks() as demo:
    with gr.Tab("Booking"):
        with gr.Row():
            gr.Textbox(label="Guest name"); gr.Textbox(show_label=False, placeholder="Promo code"); gr.Number(2, label="Nights")
            gr.Dropdown(["Single", "Double", "Suite"], label="Room type")
        with gr.Row():
            gr.Radio(["Card", "Cash", "Invoice"], value="Cash", label="Payment"); gr.CheckboxGroup(["Breakfast", "Parking", "Late checkout"], value=["Parking"], label="Extras")
        gr.Checkbox(label="Send a receipt"); gr.Slider(0, 400, 120, label="Budget")
        with gr.Row():
            gr.Button("Reserve room", variant="primary"); gr.Button("Start over"); gr.Button("Cancel stay", variant="stop")
    with gr.Tab("Guests"):
        gr.Dataframe([[n, ["Paid", "Due"][i % 2], 101 + i] for i, n in enumerate(["Abara", "Brandt", "Castro", "Dubois", "Eriksen"])], headers=["Guest", "Bill", "Room"], show_search="search")
        gr.Chatbot([dict(role="user", content="Is the pool open?"), dict(role="assistant", content="Until nine.")], height=260)
    with gr.Tab("Floor plan"):
        gr.ImageEditor(); gr.File(label="Contract")
demo.launch()`;

const runs = `import mlflow
mlflow.set_tracking_uri("sqlite:///mlflow.db")
for name in ["Demand", "Ranking", "Speech"]:
    mlflow.set_experiment(name)
    for i, run in enumerate(["baseline", "wide-net", "deep-net", "dropout", "ensemble"]):
        with mlflow.start_run(run_name=run):
            mlflow.log_params(dict(epochs=10, batch=32)); mlflow.log_metric("loss", 1 / (i + 2))`;

const load = `from locust import User, constant, task
class Shopper(User):
    wait_time = constant(1000)
    @task
    def browse(self):
        for i, name in enumerate(["/basket", "/catalogue", "/checkout", "/profile"]):
            self.environment.events.request.fire(request_type=["GET", "POST"][i % 2], name=name, response_time=20 + 15 * i, response_length=512)`;

export default [
  {
    name: 'gentelella',
    install: unpack('gentelella@1.4.0'),
    start: serve,
    drop: /no-icon\/copy|form.*icon-twice\/mail|inbox.*\/icon\/close|\/icon\/sign out/, // drawn under another name, or twice
    states: [
      { name: 'form', path: '/production/form.html' },
      { name: 'toggles', path: '/production/form.html', steps: [top('.x_panel:has(.js-switch)')] },
      { name: 'projects', path: '/production/projects.html', dpr: 2 },
      { name: 'tables', path: '/production/tables.html', steps: ['.user-profile'] },
      { name: 'invoices', path: '/production/tables.html', steps: [top('.x_panel:has(.bulk_action)')] },
      { name: 'staff', path: '/production/tables_dynamic.html' },
      { name: 'inbox', path: '/production/inbox.html', steps: ['#compose'] },
      { name: 'contacts', path: '/production/contacts.html' },
    ],
  },
  {
    name: 'gradio',
    install: pip('gradio==6.34.0'),
    start: `${write('app.py', booking)}GRADIO_ANALYTICS_ENABLED=False GRADIO_SERVER_PORT=$PORT exec venv/bin/python app.py`,
    ready: 'text=Reserve room',
    shapes: { 'e81e': 'trash', '7b48': 'fullscreen', 'b608': 'copy', '96a2': 'close' },
    states: [
      { name: 'form' },
      { name: 'table', steps: ['[role=tab]:text("Guests")', wait('text=Until nine')] },
      { name: 'settings', steps: ['footer button.settings'] },
    ],
  },
  {
    name: 'locust',
    install: pip('locust==2.48.0'),
    start: `${write('locustfile.py', load)}exec venv/bin/locust --web-host 127.0.0.1 --web-port $PORT --class-picker`,
    ready: 'header',
    shapes: { '72d6': 'settings', '2ac2': 'close', '16cd': 'info' },
    drop: /no-icon\/settings/, // the theme's icon looks like it
    states: [
      { name: 'start', steps: ['text=Advanced options'] },
      { name: 'stats', dpr: 2, steps: ['[type=submit]', wait('text=/checkout')] },
      { name: 'edit-dark', dark: true, steps: ['button:text-is("Edit")'] },
    ],
  },
  {
    name: 'mlflow',
    install: `${pip('mlflow==3.18.2')} && MLFLOW_DISABLE_TELEMETRY=true venv/bin/python -c '${runs}'`,
    start: 'PATH=$PWD/venv/bin:$PATH exec mlflow server --backend-store-uri sqlite:///mlflow.db --workers 1 --host 127.0.0.1 --port $PORT',
    env: { MLFLOW_DISABLE_TELEMETRY: 'true', MLFLOW_SERVER_ENABLE_JOB_EXECUTION: 'false' },
    shapes: { 'a450': 'link', 'a3e5': 'close', 'bf55': 'plus', '8be8': 'search', 'fb02': 'clock', '3920': 'bug', 'cbd4': 'chat', '27b2': 'database', '344c': 'play', '7b34': 'book', '91cd': 'settings', '754d': 'dots', '24ab': 'info', '5a4a': 'refresh', '7d4e': 'home' },
    drop: /no-icon\/star/, // the sparkles look like it
    states: [
      { name: 'experiments', path: '/#/experiments', steps: [wait('text=Ranking')] },
      { name: 'runs', path: '/#/experiments/1/runs', steps: [wait('text=ensemble')] },
      { name: 'home-dark', dark: true, dpr: 2, steps: [wait('text=Ranking')] },
    ],
  },
];
