import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { DataEditor, GridCellKind } from '@glideapps/glide-data-grid';
import '@glideapps/glide-data-grid/dist/index.css';

const names = ['Ada', 'Grace', 'Edsger', 'Barbara', 'Donald', 'Frances', 'Niklaus'];
const cities = ['Leeds', 'Lyon', 'Porto', 'Graz', 'Turin'];
const rows = Array.from({ length: 5000 }, (_, i) => ({ Ticket: `Ticket ${i + 1}`, Owner: names[i % 7], City: cities[i % 5], Paid: i % 3 === 0 }));
const view = {};

function App() {
  const [columns, setColumns] = useState(Object.keys(rows[0]).map(id => ({ id, title: id, width: 160 })));
  window.state = () => ({ rows, widths: columns.map(c => c.width), ...view });
  const cell = ([c, r]) => {
    const data = rows[r][columns[c].id];
    return typeof data === 'boolean'
      ? { kind: GridCellKind.Boolean, data, allowOverlay: false }
      : { kind: GridCellKind.Text, data, displayData: data, allowOverlay: true };
  };
  return (
    <DataEditor width="100%" height="100%" columns={columns} rows={rows.length} getCellContent={cell} getCellsForSelection
      onCellEdited={([c, r], { data }) => { rows[r][columns[c].id] = data; }}
      onColumnResize={({ id }, width) => setColumns(all => all.map(c => c.id === id ? { ...c, width } : c))}
      onVisibleRegionChanged={({ y, height }) => Object.assign(view, { first: y, last: y + height })} />
  );
}
createRoot(document.getElementById('app')).render(<App />);
