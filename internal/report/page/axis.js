// Where things go from left to right.
//
// Most of a scenario happens in bursts at single instants, with long waits between
// them, so the axis keeps order and not proportion. Each mark lies to the right of
// the one before and clear of its lane's last; a wait grows with its logarithm.

const IDLE_SECONDS = 15 * 60;
// In real time no two entries share an instant. Those closer than this count as one.
const INSTANT_SECONDS = 0.5;
const PIXELS = { margin: 10, stagger: 1.5, mark: 11, step: 27, flag: 52, fold: 64, tick: 54 };

// findFolds returns the long stretches with nothing but routine, and tells their entries.
function findFolds(entries) {
  const folds = [];
  let previous = entries[0];
  for (const entry of entries.filter((e) => !isRoutine(e))) {
    if (entry.at - previous.at >= IDLE_SECONDS) {
      const inside = entries.slice(previous.index, entry.index)
        .filter((e) => e.at > previous.at + INSTANT_SECONDS && e.at < entry.at - INSTANT_SECONDS);
      const fold = { seconds: entry.at - previous.at, inside, open: false };
      for (const e of inside) e.fold = fold;
      entry.afterFold = fold;
      folds.push(fold);
    }
    previous = entry;
  }
  return folds;
}

// layOut gives every entry an x, and room to those that are shown. It stretches to fill the space.
function layOut(entries, shown, space) {
  const instants = [];
  const folds = [];
  const free = new Map();
  const closing = new Map(entries.filter((e) => e.afterFold && !e.afterFold.open).map((e) => {
    let first = e.index;
    while (entries[first - 1].at >= e.at - INSTANT_SECONDS) first--;
    return [first, e.afterFold];
  }));
  let x = PIXELS.margin;
  let edge = x;
  for (const entry of entries) {
    const fold = closing.get(entry.index);
    if (fold) {
      folds.push({ fold, left: edge + 2, right: edge + 2 + PIXELS.fold });
      x = edge += PIXELS.fold + 4;
    }
    if (shown.has(entry)) {
      const wait = entry.at - (instants.at(-1)?.at ?? 0);
      const fresh = !instants.length || wait >= INSTANT_SECONDS;
      if (fresh) x = edge + (folds.at(-1)?.right >= edge - 2 ? 0 : 2 * Math.log2(1 + Math.max(wait, 0)));
      x = Math.max(x + PIXELS.stagger, free.get(entry.lane) ?? 0, entry.shape === "flag" ? edge : 0);
      const room = entry.type === "step" ? PIXELS.step : entry.shape === "flag" ? PIXELS.flag : PIXELS.mark;
      free.set(entry.lane, x + room);
      edge = Math.max(edge, x + PIXELS.mark);
      if (fresh) instants.push({ at: entry.at, left: x });
      instants.at(-1).right = edge;
    }
    entry.x = x;
  }

  const stretch = Math.max(1, (space - PIXELS.flag - PIXELS.margin) / edge);
  for (const entry of entries) entry.x *= stretch;
  for (const range of [...instants, ...folds]) {
    range.left *= stretch;
    range.right *= stretch;
  }
  labelInstants(instants, folds);
  return { instants, folds, end: entries.at(-1).x, width: Math.floor(edge * stretch + PIXELS.flag) };
}

// labelInstants goes from the right, so that a wide instant never passes for the narrow one before it.
function labelInstants(instants, folds) {
  let taken = Infinity;
  for (const instant of instants.toReversed()) {
    const fold = folds.find(({ left }) => left > instant.left);
    instant.labelled = Math.min(taken, fold?.left ?? Infinity) - instant.left >= PIXELS.tick;
    if (instant.labelled) taken = instant.left;
  }
}
