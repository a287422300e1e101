// A board with the candidates of its blanks, and what follows on it at a glance.

// Which cells of one puzzle constrain which.
class Layout {
  constructor(puzzle) {
    this.puzzle = puzzle;
    // Houses, and the fault of an earthquake: each must get all its symbols.
    this.houses = puzzle.regions.filter((it) => !it.cage);
    this.cages = puzzle.regions.filter((it) => it.sum);
    // For each cell, those that cannot have the same digit.
    this.peers = puzzle.places.map(() => new Set());
    for (const cells of [...puzzle.regions.filter((it) => !it.list).map((it) => it.cells), ...puzzle.pairs[0]]) {
      for (const cell of cells) cells.filter((it) => it !== cell).forEach((other) => this.peers[cell].add(other));
    }
    const bonds = (puzzle.bonds ?? []).flatMap(([law, all, isDrawn]) => all.map((cells) => ({ law, cells, isDrawn })));
    this.marks = bonds.filter((it) => it.isDrawn);
    this.unmarkedEdges = bonds.filter((it) => !it.isDrawn);
  }

  // What a symbol counts in a sum. A blank counts as no number.
  worth(symbol) {
    return symbol === BLANK ? NaN : this.puzzle.symbols.indexOf(symbol) + 1;
  }

  // The places in `bond` of those of its `symbols` that break its law in plain sight.
  breaches({ law }, symbols) {
    return LAWS[law.name](symbols.map((it) => this.worth(it)), law.numbers);
  }

  // How often `region` holds `symbol`, at the most.
  room({ list }, symbol) {
    if (list) return [...list].filter((it) => it === symbol).length;
    return symbol === STAR ? STARS_IN_A_HOUSE : 1;
  }
}

class Position {
  // `ruledOut` has, for each cell, the symbols that steps have removed there.
  constructor(layout, values, ruledOut) {
    Object.assign(this, { layout, values, ruledOut });
    const { symbols, regions, pairs, domains } = layout.puzzle;
    this.candidates = values.map((value) => (value === BLANK ? symbols : ""));
    const keep = (cell, test) => (this.candidates[cell] = [...this.candidates[cell]].filter(test).join(""));
    ruledOut.forEach((gone, cell) => keep(cell, (it) => !gone.includes(it)));
    for (const [cell, allowed] of domains ?? []) keep(cell, (it) => allowed.includes(it));
    for (const region of regions) {
      const wanted = [...symbols].filter((it) => this.lacking(region, it) > 0);
      for (const cell of region.cells) keep(cell, (it) => wanted.includes(it));
    }
    pairs.forEach((all, forbiddenGap) => {
      for (const [cell, other] of all.flatMap(([a, b]) => [[a, b], [b, a]])) {
        keep(cell, (it) => Math.abs(layout.worth(it) - layout.worth(values[other])) !== forbiddenGap);
      }
    });
    for (const edge of layout.unmarkedEdges) {
      for (const cell of edge.cells) {
        keep(cell, (symbol) => layout.breaches(edge, edge.cells.map((it) => (it === cell ? symbol : values[it]))).length === 0);
      }
    }
  }

  with(cell, symbol) {
    return new Position(this.layout, this.values.map((value, it) => (it === cell ? symbol : value)), this.ruledOut);
  }

  blanks(cells) {
    return cells.filter((cell) => this.values[cell] === BLANK);
  }

  has(cell, symbol) {
    return this.candidates[cell].includes(symbol);
  }

  spots({ cells }, symbol) {
    return cells.filter((cell) => this.has(cell, symbol));
  }

  // How many more of `symbol` go into `region`.
  lacking(region, symbol) {
    return this.layout.room(region, symbol) - region.cells.filter((cell) => this.values[cell] === symbol).length;
  }

  // What the blanks of `cage` must add up to.
  rest({ cells, sum }) {
    return cells.reduce((rest, cell) => rest - (this.layout.worth(this.values[cell]) || 0), sum);
  }

  // Every single, the easiest first. Each has its technique, a cell and a symbol, and mostly a region.
  *singles() {
    const { houses, cages, puzzle } = this.layout;
    for (const region of houses) {
      const [cell, ...others] = this.blanks(region.cells);
      if (cell !== undefined && others.length === 0 && this.candidates[cell] !== "") {
        yield { technique: "full-house", region, cell, symbol: this.candidates[cell] };
      }
    }
    for (const region of cages) {
      const [cell, ...others] = this.blanks(region.cells);
      const symbol = puzzle.symbols[this.rest(region) - 1];
      if (cell !== undefined && others.length === 0 && this.has(cell, symbol)) {
        yield { technique: "last-in-cage", region, cell, symbol };
      }
    }
    for (const region of houses) {
      for (const symbol of puzzle.symbols) {
        const spots = this.spots(region, symbol);
        if (spots.length > 0 && spots.length === this.lacking(region, symbol)) {
          yield { technique: "hidden-single", region, cell: spots[0], symbol };
        }
      }
    }
    for (const [cell, symbol] of this.candidates.entries()) {
      if (symbol.length === 1) yield { technique: "naked-single", cell, symbol };
    }
  }

  // Why it cannot be finished, in a sentence, if that shows at a glance.
  deadEnd() {
    const { houses, cages, marks, puzzle } = this.layout;
    const cell = this.blanks([...this.values.keys()]).find((it) => this.candidates[it] === "");
    if (cell !== undefined) return hintLabel("no-candidate", { cell: cellName(cell) });
    for (const region of houses) {
      const symbol = [...puzzle.symbols].find((it) => this.spots(region, it).length < this.lacking(region, it));
      if (symbol && within(region) !== within()) {
        return hintLabel("no-place", { symbol: shown(symbol), where: within(region) });
      }
      if (symbol) return hintLabel("broken", { cells: cellNames(region.cells) });
    }
    const sums = cages.map(({ cells, sum }) => ({ cells, law: { name: "total", numbers: sum } }));
    const isBroken = (bond) => this.layout.breaches(bond, bond.cells.map((it) => this.values[it])).length > 0;
    const bond = [...sums, ...marks].find(isBroken);
    return bond && hintLabel("broken", { cells: cellNames(bond.cells) });
  }
}
