// What a trace implies but does not spell out: which entries belong to which
// reconcile, what each object looked like, and what is routine.

// addEnding puts the failure, or else the end of the scenario, among the entries.
function addEnding(entries, { failure, elapsed }) {
  const ending = failure
    ? { type: "failure", at: failure.at, text: "The scenario fails", failure, failed: true }
    : { type: "end", at: Math.max(elapsed, entries.at(-1).at), text: "The scenario ends", entries };
  entries.splice(entries.findLastIndex((entry) => entry.at <= ending.at) + 1, 0, ending);
  return ending;
}

function linkEntries(entries, scenario) {
  const states = new Map();
  // A held reply suspends a reconcile, so several can be under way.
  let running = [];
  let steps = 0;
  entries.forEach((entry, index) => {
    entry.index = index;
    entry.subject = subjectOf(entry);
    const candidates = running.filter((r) => r.actor === entry.actor);
    const reconcile = candidates.findLast((r) => r.subject === entry.subject) ?? candidates.at(-1);
    if (entry.type === "step") {
      entry.step = scenario.steps[steps++];
    } else if (entry.type === "reconcile") {
      entry.children = [];
      running.push(entry);
    } else if (entry.type === "result" && reconcile) {
      Object.assign(reconcile, { result: entry, failed: entry.failed });
      running = running.filter((r) => r !== reconcile);
    } else if (reconcile) {
      entry.parent = reconcile;
      reconcile.children.push(entry);
    }
    if (entry.type === "change") {
      const key = `${entry.site} ${entry.subject}`;
      entry.before = states.get(key);
      entry.after = entry.patch && mergePatch(entry.before, entry.patch);
      states.set(key, entry.after);
    }
  });
}

// Nodes of two workload clusters can share a name, and only the text tells them apart.
const workloadOf = (entry) => (entry.type === "change" && entry.text.match(/ in workload cluster (.*)/)?.[1]) || "";

function subjectOf(entry) {
  const { group, kind, namespace, name } = entry.object ?? {};
  return kind && JSON.stringify([group, kind, namespace, name, workloadOf(entry)]);
}

function isProblem({ type, failed, call, event }) {
  // Asking after what is gone, or not yet there, is how an operator finds out.
  const refused = call?.status >= 400 && call.status !== 404;
  return Boolean(failed || type === "fault" || refused || call?.dropped || call?.injected || event?.type === "Warning");
}

const isRead = (call) => call.verb === "get" || call.verb === "list" || call.resource === "token";

// Routine is what a healthy operator does all day: it looks, and changes nothing.
function isRoutine(entry) {
  if (isProblem(entry)) return false;
  if (entry.call) return isRead(entry.call);
  return ["reconcile", "result", "log"].includes(entry.type) || entry.resource?.kind === "token";
}
