// The words of the page. All text goes in as text, and never as markup.

const byId = (id) => document.getElementById(id);
const WORDS = JSON.parse(byId("words").textContent);

const withValues = (text, values) => text.replace(/\{(\w+)\}/g, (_, blank) => values[blank]);
const label = (name, values = {}) => withValues(WORDS.play[name], values);
const hintLabel = (name, values = {}) => withValues(WORDS.hints[name], values);

// How a symbol of the open puzzle is typed, shown and spoken.
const written = (symbol) => game.puzzle.alphabet[game.puzzle.symbols.indexOf(symbol)] ?? symbol;
const shown = (symbol) => (symbol === STAR ? "★" : written(symbol));
const spoken = (symbol) => (symbol === STAR ? label("star") : written(symbol));

// The row and the column of a cell, from 1.
function placeOf({ places, side }, cell) {
  return { row: Math.floor(places[cell] / side) + 1, column: (places[cell] % side) + 1 };
}

function cellName(cell) {
  const { row, column } = placeOf(game.puzzle, cell);
  return `r${row}c${column}`;
}

const cellNames = (cells) => cells.map(cellName).join(", ");
const symbolNames = (symbols) => [...symbols].map(shown).join(", ");

// As in "in row 4". Any region but a row, a column or a box is "the marked area".
function within(region) {
  const places = region?.cells.map((cell) => placeOf(game.puzzle, cell)) ?? [];
  const isLine = (axis) => places.length === game.puzzle.side && places.every((it) => it[axis] === places[0][axis]);
  if (isLine("row")) return hintLabel("in-row", { number: places[0].row });
  if (isLine("column")) return hintLabel("in-column", { number: places[0].column });
  return region?.box ? hintLabel("in-box", { number: region.box }) : hintLabel("in-area");
}

// As in "1, 2 in r1c1; 7 in r1c2, r1c3", for candidates that are each a cell and a symbol.
function candidateNames(candidates) {
  const symbolsOf = new Map();
  for (const [cell, symbol] of candidates) symbolsOf.set(cell, (symbolsOf.get(cell) ?? "") + symbol);
  const cellsOf = new Map();
  for (const [cell, symbols] of symbolsOf) cellsOf.set(symbols, [...(cellsOf.get(symbols) ?? []), cell]);
  const name = ([symbols, cells]) => hintLabel("notes", { symbols: symbolNames(symbols), cells: cellNames(cells) });
  return [...cellsOf].map(name).join("; ");
}

function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}
