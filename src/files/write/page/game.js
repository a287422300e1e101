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

const progressKey = ({ clues, solution }) => `sudoku ${clues} ${solution}`;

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
    this.layout = new Layout(puzzle);
    this.key = progressKey(puzzle);
    this.values = [...puzzle.clues];
    this.marks = this.values.map(() => "");
    // The marks of each cell that a neighbour's symbol has removed. They return when that symbol goes.
    this.hidden = this.values.map(() => "");
    // The candidates of each cell that hints have shown to be false.
    this.ruledOut = this.values.map(() => "");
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
    this.ruledOut = saved.ruledOut ?? saved.values.map(() => "");
    this.moves = saved.moves;
    return true;
  }

  save() {
    const { values, marks, hidden, ruledOut } = this;
    const progress = { values, marks, hidden, ruledOut, moves: this.moves.slice(-KEPT_MOVES) };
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
      this.ruledOut.fill("");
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

  // The cells that break a rule in plain sight.
  clashes() {
    const { layout, values } = this;
    const clashing = this.puzzle.regions.flatMap((region) => this.clashesIn(region));
    this.puzzle.pairs.forEach((pairs, forbiddenGap) => {
      const gap = ([a, b]) => Math.abs(layout.worth(values[a]) - layout.worth(values[b]));
      clashing.push(...pairs.filter((pair) => gap(pair) === forbiddenGap).flat());
    });
    for (const [cell, symbols] of this.puzzle.domains ?? []) {
      if (values[cell] !== BLANK && !symbols.includes(values[cell])) clashing.push(cell);
    }
    for (const bond of [...layout.marks, ...layout.unmarkedEdges]) {
      clashing.push(...layout.breaches(bond, bond.cells.map((cell) => values[cell])).map((place) => bond.cells[place]));
    }
    return new Set(clashing);
  }

  clashesIn(region) {
    const { cells, sum } = region;
    const filled = cells.filter((cell) => this.values[cell] !== BLANK);
    const symbols = filled.map((cell) => this.values[cell]);
    const total = symbols.reduce((all, symbol) => all + this.layout.worth(symbol), 0);
    if (sum && (filled.length === cells.length ? total !== sum : total >= sum)) return filled;
    const isTooOften = (symbol) => symbols.filter((it) => it === symbol).length > this.layout.room(region, symbol);
    return filled.filter((cell) => isTooOften(this.values[cell]));
  }

  mistakes() {
    const isWrong = (cell) => ![BLANK, this.puzzle.solution[cell]].includes(this.values[cell]);
    return [...this.values.keys()].filter(isWrong);
  }

  // The board as the player sees it. Their notes may be partial, so a missing one counts only where a hint has given
  // the reason for that, and a hint counts only while the notes still show its effect.
  position() {
    const isShown = (cell, symbol) => this.marks[cell] !== "" && !this.marks[cell].includes(symbol);
    const ruledOut = this.ruledOut.map((symbols, cell) => [...symbols].filter((it) => isShown(cell, it)));
    return new Position(this.layout, [...this.values], ruledOut);
  }

  noteRuledOut(removes) {
    for (const [cell, symbol] of removes) this.ruledOut[cell] = this.ruledOut[cell].replace(symbol, "") + symbol;
  }

  // Takes some candidates out of the notes, as one move. Their cells and those of the `pattern` first get all their
  // candidates, unless the player's own notes there have the true one.
  ruleOut(removes, pattern) {
    const { candidates } = this.position();
    this.move(removes[0][0], () => {
      for (const cell of [...pattern, ...removes.map(([it]) => it)]) {
        const hasTruth = this.marks[cell].includes(this.puzzle.solution[cell]);
        this.marks[cell] = [...candidates[cell]].filter((it) => !hasTruth || this.marks[cell].includes(it)).join("");
      }
      for (const [cell, symbol] of removes) this.setMark(cell, symbol, false);
      this.noteRuledOut(removes);
    });
  }
}
