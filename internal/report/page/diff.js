// Rebuilding objects from a trace's patches, and comparing two states of one.

const isMap = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

// mergePatch applies a JSON merge patch (RFC 7386), and shares what it leaves alone.
function mergePatch(target, patch) {
  if (!isMap(patch)) return patch;
  const fields = new Map(Object.entries(isMap(target) ? target : {}));
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) fields.delete(name);
    else fields.set(name, mergePatch(fields.get(name), value));
  }
  return Object.fromEntries(fields);
}

// membersOf names a value's parts. Items go by their type or name if that tells them
// apart, so that one new condition does not show as a change to all that follow.
function membersOf(value) {
  if (isMap(value)) return new Map(Object.entries(value));
  if (!Array.isArray(value)) return new Map();
  const named = new Map(value.map((item, i) => [`[${item?.type ?? item?.name ?? i}]`, item]));
  return named.size === value.length ? named : new Map(value.map((item, i) => [`[${i}]`, item]));
}

// differences returns the lines of a diff: each changed field, under the fields that lead to it.
function differences(before, after, indent = "") {
  const [was, is] = [membersOf(before), membersOf(after)];
  return [...new Set([...is.keys(), ...was.keys()])].flatMap((name) => {
    const [a, b] = [was.get(name), is.get(name)];
    if (JSON.stringify(a) === JSON.stringify(b)) return [];
    const isLeaf = (value) => value !== undefined && membersOf(value).size === 0;
    const leaf = (sign, value) => (isLeaf(value) ? [{ sign, text: `${indent}${name}: ${JSON.stringify(value)}` }] : []);
    const inner = differences(a, b, `${indent}  `);
    const sign = a === undefined ? "+" : b === undefined ? "-" : " ";
    const branch = inner.length ? [{ sign, text: `${indent}${name}:` }, ...inner] : [];
    return [...leaf("-", a), ...leaf("+", b), ...branch];
  });
}

function drawDiff(before, after) {
  const lines = differences(before, after);
  if (!lines.length) return el("p.quiet", "Only bookkeeping or a Secret's values changed.");
  const specs = { "+": "ins", "-": "del", " ": "span" };
  return el("pre.diff", lines.map(({ sign, text }) => el(specs[sign], `${sign} ${text}`)));
}
