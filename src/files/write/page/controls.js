// Keys, buttons and the choice of a puzzle.

const PUZZLES = JSON.parse(byId("puzzles").textContent);
const CHOICE = `sudoku choice ${PUZZLES.length} ${PUZZLES[0]?.solution}`;
const ARROWS = { ArrowUp: "top", ArrowRight: "right", ArrowDown: "bottom", ArrowLeft: "left" };
const SHORTCUTS = { N: "notes", H: "hint", U: "undo", BACKSPACE: "erase", DELETE: "erase", 0: "erase" };

let game, board, chosen;
// What the last check or hint marked.
let marked = {};

const takesNotes = () => byId("notes").getAttribute("aria-pressed") === "true";

function show(message = "", marks = {}) {
  marked = marks;
  board.show(chosen, marked);
  const verdict = !game.puzzle.solution ? label("unsound") : game.isSolved() ? label("solved") : "";
  byId("status").textContent = verdict || message;
}

function choose(cell) {
  chosen = cell;
  board.show(chosen, marked);
}

// Shows the moves that other tabs have made.
function catchUp() {
  if (game.load()) show();
}

function enter(symbol) {
  if (takesNotes()) game.toggleMark(chosen, symbol);
  else game.write(chosen, symbol);
  // A screen reader does not say that the cell has changed, unless it is told to.
  show(game.clashes().has(chosen) ? `${spoken(symbol)}: ${label("clash")}` : "");
}

function check() {
  const wrong = game.mistakes();
  show(wrong.length > 0 ? label("mistakes", { count: wrong.length }) : label("all-right"), { wrong });
}

// The first hint shows where to look, and the second fills that cell in and says why.
function hint() {
  const next = game.hint();
  if (!next || game.mistakes().length > 0) return check();
  const [place, symbol] = [board.place(next.cell), game.puzzle.solution[next.cell]];
  chosen = next.cell;
  if (marked.hint === next) {
    game.write(next.cell, symbol);
    show([label("hint-place", { symbol: shown(symbol), ...place }), ...next.reasons].join("\n"));
  } else {
    show(label("hint-look", place), { hint: next, pattern: [next.cell, ...next.pattern] });
  }
}

const TOOLS = {
  notes: () => byId("notes").setAttribute("aria-pressed", !takesNotes()),
  erase() {
    game.erase(chosen);
    show();
  },
  undo() {
    chosen = game.undo() ?? chosen;
    show();
  },
  check,
  hint,
  restart() {
    game.restart();
    show();
  },
  print: () => window.print(),
};

// Arrows jump over the gaps of a samurai.
function step(side) {
  const ahead = Array.from({ length: game.puzzle.side }, (_, steps) => board.toward(chosen, side, steps + 1));
  chosen = ahead.find((cell) => cell >= 0) ?? chosen;
}

function onKey(event) {
  const key = event.key === "*" ? STAR : event.key.toUpperCase();
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.target === byId("choose") || !game.puzzle.solution || event.altKey || (isCommand && key !== "Z")) return;
  if (isCommand) TOOLS.undo();
  else if (ARROWS[event.key]) step(ARROWS[event.key]);
  else if ([...game.puzzle.alphabet].includes(key)) enter(game.puzzle.symbols[game.puzzle.alphabet.indexOf(key)]);
  else if (SHORTCUTS[key]) TOOLS[SHORTCUTS[key]]();
  else return;
  event.preventDefault();
  choose(chosen);
  board.cells[chosen].element.focus();
}

function openPuzzle(number) {
  const puzzle = PUZZLES[number];
  store.set(CHOICE, number);
  game = new Game(puzzle);
  board = new Board(game, choose);
  chosen = Math.max(0, game.values.indexOf(BLANK));
  byId("choose").selectedIndex = number;
  document.title = byId("name").textContent = puzzle.name;
  byId("facts").textContent = puzzle.facts.join(" · ");
  byId("rules").textContent = puzzle.rules;
  byId("pad").replaceChildren();
  for (const symbol of puzzle.symbols) {
    const button = add(byId("pad"), "button", "", shown(symbol));
    button.setAttribute("aria-label", spoken(symbol));
    button.addEventListener("click", () => enter(symbol));
  }
  for (const button of byId("controls").querySelectorAll("button")) button.disabled = !puzzle.solution;
  show();
}

for (const [name, act] of Object.entries(TOOLS)) {
  byId(name).textContent = label(name);
  byId(name).addEventListener("click", act);
}
byId("keys").textContent = label("keys");
byId("choose").setAttribute("aria-label", label("choose"));
byId("choose").hidden = PUZZLES.length < 2;
byId("choose").addEventListener("change", () => openPuzzle(byId("choose").selectedIndex));
for (const { name, facts } of PUZZLES) add(byId("choose"), "option", "", [name, ...facts.slice(0, 2)].join(" · "));
if (PUZZLES.length > 0) {
  document.addEventListener("keydown", onKey);
  // A tab that was asleep has missed the events of the storage.
  for (const event of ["storage", "focus", "pageshow", "visibilitychange"]) window.addEventListener(event, catchUp);
  openPuzzle(store.get(CHOICE) ?? 0);
}
