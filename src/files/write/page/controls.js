// Keys, buttons and the message line.

const ARROWS = { ArrowUp: "top", ArrowRight: "right", ArrowDown: "bottom", ArrowLeft: "left" };
const SHORTCUTS = { N: "notes", H: "hint", U: "undo", BACKSPACE: "erase", DELETE: "erase", 0: "erase" };

let game, board, chosen;
// The hint under way, which knows whether its reason has been told.
let hinted;
// The symbol that each cell had when a check found it wrong.
let wrong = new Map();
// What the lists of puzzles say of the open one.
let listedState;

const takesNotes = () => byId("notes").getAttribute("aria-pressed") === "true";

function choose(cell) {
  chosen = cell;
  board.show(chosen, wrong, hinted);
}

function show(message = "", hint = undefined) {
  hinted = hint;
  wrong = new Map([...wrong].filter(([cell, symbol]) => game.values[cell] === symbol));
  choose(chosen);
  const verdict = !game.puzzle.solution ? label("unsound") : game.isSolved() ? label("solved") : "";
  byId("status").textContent = verdict || message;
  byId("status").scrollTop = 0;
  if (listedState !== stateOf(game.puzzle)) listPuzzles(game.puzzle);
  listedState = stateOf(game.puzzle);
}

// Brings the message line and some cells into view. The last cell wins if not all of them fit.
function reveal(cells) {
  const elements = [byId("play"), ...cells.map((cell) => board.cells[cell].element)];
  for (const element of elements) element.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// Shows the moves that other tabs have made, and the days that have come since.
function catchUp() {
  if (!game) return openWanted();
  if (game.load()) show();
  if (document.activeElement !== byId("choose")) listPuzzles(game.puzzle);
}

function enter(symbol) {
  if (takesNotes()) game.toggleMark(chosen, symbol);
  else game.write(chosen, symbol);
  // A screen reader does not say that the cell has changed, unless it is told to.
  show(game.clashes().has(chosen) ? `${spoken(symbol)}: ${label("clash")}` : "");
}

function check() {
  const mistakes = game.mistakes();
  wrong = new Map(mistakes.map((cell) => [cell, game.values[cell]]));
  show(mistakes.length > 0 ? label("mistakes", { count: mistakes.length }) : label("all-right"));
  reveal(mistakes.reverse());
}

// A step takes three hints: where to look, then why, then what it does.
function hint() {
  if (game.load()) hinted = undefined;
  if (game.isSolved() || game.mistakes().length > 0) return check();
  const step = hinted ?? nextHint(game);
  const focus = step.places ?? step.removes[0][0];
  const place = placeOf(game.puzzle, focus);
  const symbol = game.puzzle.solution[focus];
  if (!hinted) {
    show(hintLabel("look", { technique: step.technique, where: within(step.region) }), step);
    return reveal([...step.area, ...step.pattern]);
  }
  chosen = focus;
  if (!step.isExplained) {
    const next = step.places === undefined ? hintLabel("again") : label("hint-look", place);
    show(`${step.why}\n${next}`, { ...step, isExplained: true });
  } else if (step.places === undefined) {
    game.ruleOut(step.removes, step.pattern);
    show(hintLabel("removed", { notes: candidateNames(step.removes) }));
  } else {
    game.write(focus, symbol);
    show(label("hint-place", { symbol: shown(symbol), ...place }));
  }
  reveal([...step.pattern, focus]);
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
function moveToward(side) {
  const ahead = Array.from({ length: game.puzzle.side }, (_, steps) => board.toward(chosen, side, steps + 1));
  chosen = ahead.find((cell) => cell >= 0) ?? chosen;
}

function onKey(event) {
  const key = event.key === "*" ? STAR : event.key.toUpperCase();
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.target === byId("choose") || !game?.puzzle.solution || event.altKey || (isCommand && key !== "Z")) return;
  if (isCommand) TOOLS.undo();
  else if (ARROWS[event.key]) moveToward(ARROWS[event.key]);
  else if ([...game.puzzle.alphabet].includes(key)) enter(game.puzzle.symbols[game.puzzle.alphabet.indexOf(key)]);
  else if (SHORTCUTS[key]) TOOLS[SHORTCUTS[key]]();
  else return;
  event.preventDefault();
  choose(chosen);
  // A hint has brought its own cells into view.
  board.cells[chosen].element.focus({ preventScroll: hinted !== undefined });
}

function openPuzzle(puzzle) {
  store.set(CHOICE, PUZZLES.indexOf(puzzle));
  game = new Game(puzzle);
  board = new Board(game, choose);
  chosen = Math.max(0, game.values.indexOf(BLANK));
  wrong = new Map();
  byId("name").textContent = puzzle.name;
  document.title = [puzzle.name, WORDS.title].filter(Boolean).join(" · ");
  byId("facts").textContent = [...(puzzle.date === today() ? [label("today")] : []), ...puzzle.facts].join(" · ");
  byId("rules").textContent = puzzle.rules;
  byId("pad").replaceChildren();
  for (const symbol of puzzle.symbols) {
    const button = add(byId("pad"), "button", "", shown(symbol));
    button.setAttribute("aria-label", spoken(symbol));
    button.addEventListener("click", () => enter(symbol));
  }
  for (const button of byId("controls").querySelectorAll("button")) button.disabled = !puzzle.solution;
  listPuzzles(puzzle);
  show();
}

function openWanted() {
  const puzzle = wanted();
  document.body.classList.toggle("waiting", !puzzle);
  if (puzzle) return openPuzzle(puzzle);
  const [first] = [...PUZZLES].sort((a, b) => a.date.localeCompare(b.date));
  if (first) byId("status").textContent = label("not-yet", { date: first.name });
}

for (const [name, act] of Object.entries(TOOLS)) {
  byId(name).textContent = label(name);
  byId(name).addEventListener("click", act);
}
byId("title").textContent = WORDS.title;
byId("credit").textContent = WORDS.credit;
byId("keys").textContent = label("keys");
byId("all-days").textContent = label("all-days");
byId("choose").setAttribute("aria-label", label("choose"));
byId("choose").addEventListener("change", () => {
  const puzzle = PUZZLES[byId("choose").value];
  if (puzzle.date) history.replaceState(null, "", linkTo(puzzle));
  openPuzzle(puzzle);
});
window.addEventListener("hashchange", () => {
  openWanted();
  window.scrollTo(0, 0);
});
document.addEventListener("keydown", onKey);
// A tab that was asleep has missed the events of the storage.
for (const event of ["storage", "focus", "pageshow", "visibilitychange"]) window.addEventListener(event, catchUp);
openWanted();
