// The patterns that are looked for on the reader's own board. Each gives steps that remove candidates:
//
//   technique, why    words for the reader
//   region            the one house that it is in, if there is one
//   area, pattern     the cells to look at, and the blanks among them that make the pattern
//   removes           each a cell and a symbol

const LARGEST_SET = 4;
// A search for one filling gives up after so many symbols.
const MOST_TRIES = 20000;
// A trial is followed for so many moves, and told if no more than so many of them matter.
const LONGEST_TRIAL = 40;
const LONGEST_TOLD = 12;

function* subsets(items, size) {
  if (size === 0) yield [];
  for (let first = 0; size > 0 && first + size <= items.length; first++) {
    for (const rest of subsets(items.slice(first + 1), size - 1)) yield [items[first], ...rest];
  }
}

// The candidates of `cells` that pass `test`.
function candidatesOf(position, cells, test) {
  return cells.flatMap((cell) => [...position.candidates[cell]].filter(test).map((symbol) => [cell, symbol]));
}

// A house has one spot for a digit among a few, so a cell that sees all those cannot hold it.
function* pointings(position) {
  const { houses, peers, puzzle } = position.layout;
  for (const region of houses) {
    for (const symbol of puzzle.symbols.replace(STAR, "")) {
      const pattern = position.spots(region, symbol);
      const seesAll = (cell) => pattern.every((spot) => peers[spot].has(cell));
      const removes = candidatesOf(position, [...(peers[pattern[0]] ?? [])].filter(seesAll), (it) => it === symbol);
      if (removes.length === 0) continue;
      const why = hintLabel("why-pointing", { symbol: shown(symbol), cells: cellNames(pattern), where: within(region) });
      yield { technique: hintLabel("pointing"), why, region, area: region.cells, pattern, removes };
    }
  }
}

// So many cells of a house have only so many digits between them, or so many digits have only so many cells.
function* lockedSets(position) {
  const { houses, puzzle } = position.layout;
  for (let size = 2; size <= LARGEST_SET; size++) {
    for (const region of houses.filter((it) => !it.list)) {
      const blanks = position.blanks(region.cells);
      const step = (kind, pattern, symbols, removes) => ({
        technique: hintLabel(`${kind}-sets`).split(",")[size - 2].trim(),
        why: hintLabel(`why-${kind}-set`, { cells: cellNames(pattern), symbols: symbolNames(symbols), where: within(region) }),
        region,
        area: region.cells,
        pattern,
        removes,
      });
      const digits = [...puzzle.symbols].filter((it) => it !== STAR && position.lacking(region, it) > 0);
      for (const symbols of subsets(digits, size)) {
        const isInSet = (symbol) => symbols.includes(symbol);
        const naked = blanks.filter((cell) => [...position.candidates[cell]].every(isInSet));
        const hidden = blanks.filter((cell) => [...position.candidates[cell]].some(isInSet));
        const others = hidden.filter((cell) => !naked.includes(cell));
        if (others.length === 0) continue;
        if (naked.length === size) yield step("naked", naked, symbols, candidatesOf(position, others, isInSet));
        if (hidden.length === size) yield step("hidden", hidden, symbols, candidatesOf(position, others, (it) => !isInSet(it)));
      }
    }
  }
}

// Whether the blanks of `bond` can be filled from `choices`, which has the symbols for each of its cells. It is also true
// if finding out takes too long.
function canFill({ layout }, bond, choices) {
  const symbols = choices.map((it) => (it.length === 1 ? it : BLANK));
  const seen = (place, symbol) => bond.cells.some((cell, other) => symbols[other] === symbol && layout.peers[bond.cells[place]].has(cell));
  if (choices.some((it, place) => it === "" || seen(place, it))) return false;
  const greatest = (place) => layout.worth(symbols[place] === BLANK ? choices[place].at(-1) : symbols[place]);
  const fallsShort = () => bond.law.name === "total" && choices.reduce((sum, _, place) => sum + greatest(place), 0) < bond.law.numbers;
  let tries = 0;
  const fill = (order) => {
    if (++tries > MOST_TRIES) return true;
    if (layout.breaches(bond, symbols).length > 0 || fallsShort()) return false;
    const place = order.find((it) => symbols[it] === BLANK);
    return place === undefined || [...choices[place]].some((symbol) => attempt(place, symbol, () => fill(order)));
  };
  const attempt = (place, symbol, goOn) => {
    const before = symbols[place];
    if (before !== BLANK) return before === symbol && goOn();
    if (!choices[place].includes(symbol) || seen(place, symbol)) return false;
    symbols[place] = symbol;
    const fits = goOn();
    symbols[place] = before;
    return fits;
  };
  const places = [...choices.keys()];
  if (bond.law.name !== "between") return fill(places);
  // A sandwich is filled from its crusts inward, and the cells outside come last.
  const [least, most] = [layout.puzzle.symbols[0], layout.puzzle.symbols.at(-1)];
  const inside = (a, b) => places.slice(Math.min(a, b), Math.max(a, b));
  return places.some((a) => places.some((b) => attempt(a, least, () => attempt(b, most, () => fill([...inside(a, b), ...places])))));
}

// The candidates that leave no way to fill `bond`: its own, or else those of `suspects` beside it.
function misfits(position, bond, suspects) {
  const { peers, puzzle } = position.layout;
  const leavesNoWay = ([cell, symbol]) => {
    const choice = (other) => {
      if (other === cell) return symbol;
      const all = position.candidates[other] || position.values[other];
      return peers[cell].has(other) ? all.replace(symbol, "") : all;
    };
    return symbol !== puzzle.solution[cell] && !canFill(position, bond, bond.cells.map(choice));
  };
  const own = candidatesOf(position, bond.cells, () => true).filter(leavesNoWay);
  return own.length > 0 ? own : suspects.filter(leavesNoWay);
}

// What cages and marks rule out. The `planned` step of the solving path tells where to look first.
function* fillings(position, planned) {
  const { cages, marks, puzzle } = position.layout;
  const sum = (technique, cells, total, area) => {
    const blanks = position.blanks(cells);
    const values = { cells: cellNames(blanks), sum: position.rest({ cells, sum: total }), where: hintLabel("in-area") };
    return { technique, cells, area, law: { name: "total", numbers: total }, why: hintLabel(`why-${technique}`, values) };
  };
  const mark = (bond) => {
    const why = hintLabel("why-mark", { cells: cellNames(position.blanks(bond.cells)) });
    return { ...bond, technique: "mark", area: bond.cells, why };
  };
  const bonds = [...cages.map((it) => sum("cage", it.cells, it.sum, it.cells)), ...marks.map(mark)];
  if (planned?.findsSum) {
    const total = planned.pattern.reduce((all, cell) => all + position.layout.worth(puzzle.solution[cell]), 0);
    bonds.push(sum("rule-of-45", planned.pattern, total, planned.houses.flatMap((it) => puzzle.regions[it].cells)));
  }
  const suspects = planned?.removes.filter((it) => position.has(...it)) ?? [];
  const isPlanned = (bond) => planned?.pattern.every((cell) => bond.cells.includes(cell)) ?? false;
  bonds.sort((a, b) => isPlanned(b) - isPlanned(a) || position.blanks(a.cells).length - position.blanks(b.cells).length);
  for (const bond of bonds) {
    const removes = misfits(position, bond, isPlanned(bond) ? suspects : []);
    if (removes.length === 0) continue;
    const why = `${bond.why} ${hintLabel("no-way", { notes: candidateNames(removes) })}`;
    yield { technique: hintLabel(bond.technique), why, area: bond.area, pattern: position.blanks(bond.cells), removes };
  }
}

// The dead end that `moves` lead to from `start`, if each is a single when its turn comes.
function endOf(start, moves) {
  let position = start;
  for (const { cell, symbol } of moves) {
    if (![...position.singles()].some((it) => it.cell === cell && it.symbol === symbol)) return undefined;
    position = position.with(cell, symbol);
  }
  return position.deadEnd();
}

// A false candidate is supposed, and singles lead from it to a dead end. Returns nothing if they do not do so soon.
function trial(position, [cell, symbol]) {
  const start = position.with(cell, symbol);
  let moves = [];
  for (let now = start; !now.deadEnd(); ) {
    const single = now.singles().next().value;
    if (!single || moves.push(single) > LONGEST_TRIAL) return undefined;
    now = now.with(single.cell, single.symbol);
  }
  for (const move of [...moves].reverse()) {
    const fewer = moves.filter((it) => it !== move);
    if (endOf(start, fewer)) moves = fewer;
  }
  if (moves.length > LONGEST_TOLD) return undefined;
  const forced = moves.map((it) => `${cellName(it.cell)}=${shown(it.symbol)}`).join(", ");
  const end = `${forced && hintLabel("forces", { moves: forced })} ${endOf(start, moves)}`.trim();
  return supposing([cell, symbol], end, moves.map((it) => it.cell));
}

// The step that removes a false candidate, since it leads to `end` by way of some `cells`.
function supposing([cell, symbol], end, cells) {
  const why = `${hintLabel("suppose", { cell: cellName(cell), symbol: shown(symbol) })} ${end}`;
  return { technique: hintLabel("trial"), why, area: [], pattern: [cell, ...cells], removes: [[cell, symbol]] };
}
