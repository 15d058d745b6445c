import { createRoot } from 'react-dom/client';
import { Excalidraw } from '@excalidraw/excalidraw';
import '@excalidraw/excalidraw/index.css';

window.EXCALIDRAW_ASSET_PATH = '/node_modules/@excalidraw/excalidraw/dist/prod/';
createRoot(document.getElementById('app')).render(
  <Excalidraw excalidrawAPI={api => { window.state = () => api.getSceneElements(); }} />,
);
