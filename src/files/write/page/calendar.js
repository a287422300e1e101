// Which puzzles are on offer, and how each is chosen. A puzzle with a date is offered from that day on.

const PUZZLES = JSON.parse(byId("puzzles").textContent);
const CHOICE = `sudoku choice ${PUZZLES.length} ${PUZZLES[0]?.solution}`;
const IS_DATED = PUZZLES.some((it) => it.date);
const SIGNS = { begun: "◐", finished: "✓" };

// The day on the reader's own clock.
function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

// The newest day comes first, and the puzzles without a date come last.
function offered() {
  const day = today();
  return PUZZLES.filter((it) => !(it.date > day)).sort((a, b) => (b.date ?? "").localeCompare(a.date ?? ""));
}

// As in "#2027-01-02". The second puzzle of that day is "#2027-01-02/2".
function linkTo(puzzle) {
  const place = PUZZLES.filter((it) => it.date === puzzle.date).indexOf(puzzle);
  return `#${puzzle.date}${place > 0 ? `/${place + 1}` : ""}`;
}

// The puzzle that the address names, or else the newest. A page without dates goes on with the one that was open last.
function wanted() {
  const all = offered();
  if (!IS_DATED) return PUZZLES[store.get(CHOICE) ?? 0];
  return all.find((it) => it.date && linkTo(it) === location.hash) ?? all[0];
}

// "finished", "begun" or nothing.
function stateOf(puzzle) {
  const saved = store.get(progressKey(puzzle));
  if (saved?.values.join("") === puzzle.solution) return "finished";
  return saved && (saved.values.join("") !== puzzle.clues || saved.marks.some(Boolean)) ? "begun" : undefined;
}

function entryOf(puzzle) {
  const state = stateOf(puzzle);
  const words = [puzzle.name, ...puzzle.facts.slice(0, 2)].join(" · ");
  return state ? `${SIGNS[state]} ${words} (${label(state)})` : words;
}

// Fills the drop-down and the list of days.
function listPuzzles(open) {
  const all = offered();
  byId("choose").replaceChildren();
  byId("days").replaceChildren();
  for (const puzzle of all) {
    Object.assign(add(byId("choose"), "option", "", entryOf(puzzle)), { value: PUZZLES.indexOf(puzzle), selected: puzzle === open });
    if (puzzle.date) add(add(byId("days"), "li"), "a", stateOf(puzzle) ?? "", entryOf(puzzle)).href = linkTo(puzzle);
  }
  byId("choose").hidden = all.length < 2;
  byId("archive").hidden = !all.some((it) => it.date);
}
