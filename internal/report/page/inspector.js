// Everything about the selected entry.

const TYPE_NAMES = { call: "cloud call", resource: "cloud resource", change: "object change", write: "refused write" };

function inspect(panel, entry, reveal) {
  const link = (other) => el(`button.link.${other.tone}`, { onclick: () => reveal(other) }, headline(other));
  const section = (title, content) => content !== undefined && [el("h3", title), content];
  const json = (value) => (value === undefined ? undefined : el("pre.json", JSON.stringify(value, null, 2)));
  const { call, resource, object, failure } = entry;
  const facts = {
    Object: object && `${object.kind} ${objectName(object)}`,
    Cluster: entry.site,
    By: entry.actor,
    Controller: entry.type === "reconcile" && entry.text,
    Line: entry.step && `${entry.step.line}, ${entry.step.status}`,
    Cloud: (call ?? resource)?.cloud,
    ID: resource?.id,
    Lasts: entry.until?.at > entry.at && lapse(entry.until.at - entry.at),
    During: entry.parent && link(entry.parent),
  };
  const deeds = entry.children?.filter((child) => child.lane);
  fill(panel,
    el("p.eyebrow", `${stamp(entry.at)} · ${TYPE_NAMES[entry.type] ?? entry.type}`),
    el("h2", headline(entry)),
    el("dl", Object.entries(facts).filter(([, value]) => value).map(([name, value]) => [el("dt", name), el("dd", value)])),
    remark(entry) !== "" && section("Message", el("pre", remark(entry))),
    call && [
      section("Request", [el("pre", `${call.method} ${call.path}`), json(call.request)]),
      section("Reply", [el("pre", callOutcome(call)), json(call.reply)]),
    ],
    entry.type === "change" && [
      entry.after && section("Diff", drawDiff(entry.before, entry.after)),
      el("details", el("summary", entry.after ? "The whole object" : "Its last state"), json(entry.after ?? entry.before)),
    ],
    deeds && section("What it did", deeds.length ? deeds.map(link) : el("p.quiet", "It wrote nothing and called no cloud.")),
    failure && (failure.details?.map(({ title, lines }) => section(title, el("pre", lines.join("\n")))) ?? el("pre", failure.message)),
    entry.type === "end" && tally(entry.entries));
  panel.scrollTop = 0;
}

function tally(entries) {
  const nouns = { reconcile: "reconcile", call: "cloud call", change: "object change", fault: "fault" };
  const counts = Object.entries(nouns).map(([type, noun]) => counted(entries.filter((entry) => entry.type === type).length, noun));
  return [el("p", `${counts.join(", ")}.`), el("p.quiet", "Choose a mark to see a call's request and reply, an object's diff, or what a reconcile did.")];
}
