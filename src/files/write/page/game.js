// One puzzle under way: what is written where, and what follows from the rules. It knows no page.

const BLANK = ".";
const STAR = "S";
const STARS_IN_A_HOUSE = 3;
// How many moves can be undone after a reload.
const KEPT_MOVES = 200;

// A browser may refuse to store anything. The game then lasts until the page is closed.
const unstored = new Map();
const store = {
  get(key) {
    try {
      return unstored.get(key) ?? JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      unstored.delete(key);
    } catch {
      unstored.set(key, value);
    }
  },
};

// Progress that was stored without `hidden` still tells them: the move that wrote a symbol lists its cell
// first, and then the cells that lost a mark to it.
function hiddenByMoves({ values, moves }) {
  const hidden = values.map(() => "");
  values.forEach((symbol, cell) => {
    const [, ...neighbours] = moves.findLast(([[first]]) => first === cell) ?? [];
    for (const [other, , marks] of neighbours) {
      if (marks.includes(symbol)) hidden[other] += symbol;
    }
  });
  return hidden;
}

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.key = `sudoku ${puzzle.clues} ${puzzle.solution}`;
    this.values = [...puzzle.clues];
    this.marks = this.values.map(() => "");
    // The marks of each cell that a neighbour's symbol has removed. They return when that symbol goes.
    this.hidden = this.values.map(() => "");
    // Each move lists the cells that it changed, as they were before.
    this.moves = [];
    this.load();
  }

  // Takes over what another tab has stored since this one last looked. Returns whether there was any.
  load() {
    const saved = store.get(this.key);
    if (!saved || JSON.stringify(saved) === this.lastSeen) return false;
    this.lastSeen = JSON.stringify(saved);
    this.values = saved.values;
    this.marks = saved.marks;
    this.hidden = saved.hidden ?? hiddenByMoves(saved);
    this.moves = saved.moves;
    return true;
  }

  save() {
    const { values, marks, hidden } = this;
    const progress = { values, marks, hidden, moves: this.moves.slice(-KEPT_MOVES) };
    this.lastSeen = JSON.stringify(progress);
    store.set(this.key, progress);
  }

  isFixed(cell) {
    return this.puzzle.clues[cell] !== BLANK || !this.puzzle.solution;
  }

  isSolved() {
    return this.values.join("") === this.puzzle.solution;
  }

  // The cells that share a house or a sum with `cell`.
  neighbours(cell) {
    const regions = this.puzzle.regions.filter((it) => !it.list && it.cells.includes(cell));
    return [...new Set(regions.flatMap((it) => it.cells))].filter((other) => other !== cell);
  }

  // Writes a symbol, or takes it out if it is there. Its marks leave the cells that it rules out.
  write(cell, symbol) {
    if (this.isFixed(cell)) return;
    const value = this.values[cell] === symbol ? BLANK : symbol;
    this.move(cell, () => {
      this.values[cell] = value;
      if (value === STAR) return;
      for (const other of this.neighbours(cell).filter((it) => this.marks[it].includes(value))) {
        this.setMark(other, value, false);
        this.hidden[other] += value;
      }
    });
  }

  toggleMark(cell, symbol) {
    if (this.isFixed(cell)) return;
    const isWanted = !this.marks[cell].includes(symbol);
    this.move(cell, () => {
      this.values[cell] = BLANK;
      this.setMark(cell, symbol, isWanted);
    });
  }

  // Takes out the symbol, and then the marks behind it.
  erase(cell) {
    if (this.isFixed(cell)) return;
    const hasSymbol = this.values[cell] !== BLANK;
    this.move(cell, () => {
      if (hasSymbol) this.values[cell] = BLANK;
      else this.marks[cell] = this.hidden[cell] = "";
    });
  }

  restart() {
    this.move(null, () => {
      this.values = [...this.puzzle.clues];
      this.marks.fill("");
      this.hidden.fill("");
    });
  }

  // Returns a cell that it changed, if there was a move.
  undo() {
    this.load();
    const move = this.moves.pop() ?? [];
    for (const [cell, value, marks, hidden] of move) {
      this.values[cell] = value;
      this.marks[cell] = marks;
      this.hidden[cell] = hidden ?? this.hidden[cell];
    }
    this.save();
    return move[0]?.[0];
  }

  // Makes `change` to the newest progress of any tab, as one move at the cell `chosen`. What the player means
  // is decided before, by what this tab showed.
  move(chosen, change) {
    this.load();
    const state = (cell) => [cell, this.values[cell], this.marks[cell], this.hidden[cell]];
    const before = [...this.values.keys()].map(state);
    change();
    this.returnMarks();
    const changed = before.filter((old) => String(old) !== String(state(old[0])));
    if (changed.length === 0) return;
    changed.sort(([a], [b]) => (b === chosen) - (a === chosen));
    this.moves.push(changed);
    this.save();
  }

  // Shows or clears one mark, which is then no longer hidden.
  setMark(cell, symbol, isShown) {
    const isMarked = (it) => (it === symbol ? isShown : this.marks[cell].includes(it));
    this.marks[cell] = [...this.puzzle.symbols].filter(isMarked).join("");
    this.hidden[cell] = this.hidden[cell].replaceAll(symbol, "");
  }

  // Gives back the hidden marks that none of the player's symbols rules out any more.
  returnMarks() {
    this.hidden.forEach((symbols, cell) => {
      for (const symbol of symbols) {
        const rulesOut = (other) => !this.isFixed(other) && this.values[other] === symbol;
        if (!this.neighbours(cell).some(rulesOut)) this.setMark(cell, symbol, true);
      }
    });
  }

  // What a symbol counts in a sum. A blank counts as no number.
  worth(symbol) {
    return symbol === BLANK ? NaN : this.puzzle.symbols.indexOf(symbol) + 1;
  }

  // The cells that break a rule in plain sight.
  clashes() {
    const clashing = this.puzzle.regions.flatMap((region) => this.clashesIn(region));
    this.puzzle.pairs.forEach((pairs, forbiddenGap) => {
      const gap = ([a, b]) => Math.abs(this.worth(this.values[a]) - this.worth(this.values[b]));
      clashing.push(...pairs.filter((pair) => gap(pair) === forbiddenGap).flat());
    });
    for (const [cell, symbols] of this.puzzle.domains ?? []) {
      if (this.values[cell] !== BLANK && !symbols.includes(this.values[cell])) clashing.push(cell);
    }
    for (const [law, bonds] of this.puzzle.bonds ?? []) {
      for (const cells of bonds) {
        const digits = cells.map((cell) => this.worth(this.values[cell]));
        clashing.push(...LAWS[law.name](digits, law.numbers).map((place) => cells[place]));
      }
    }
    return new Set(clashing);
  }

  clashesIn({ cells, list, sum }) {
    const filled = cells.filter((cell) => this.values[cell] !== BLANK);
    const symbols = filled.map((cell) => this.values[cell]);
    const total = symbols.reduce((all, symbol) => all + this.worth(symbol), 0);
    if (sum && (filled.length === cells.length ? total !== sum : total >= sum)) return filled;
    const count = (among, symbol) => [...among].filter((it) => it === symbol).length;
    const allowed = (symbol) => (list ? count(list, symbol) : symbol === STAR ? STARS_IN_A_HOUSE : 1);
    return filled.filter((cell) => count(symbols, this.values[cell]) > allowed(this.values[cell]));
  }

  mistakes() {
    const isWrong = (cell) => ![BLANK, this.puzzle.solution[cell]].includes(this.values[cell]);
    return [...this.values.keys()].filter(isWrong);
  }

  // The first placement of the solving path that the player has not made.
  hint() {
    return this.puzzle.hints.find(({ cell }) => this.values[cell] === BLANK);
  }
}
