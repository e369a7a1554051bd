// The list of scenarios, failures first.

function buildSummary({ scenarios, planned, seconds }) {
  const counts = Object.keys(STATUSES)
    .map((status) => ({ status, n: scenarios.filter((s) => s.status === status).length }))
    .filter(({ n }) => n > 0);
  const words = ({ status, n }) => `${n.toLocaleString("en")} ${STATUSES[status]}`;
  const verdict = seconds === undefined
    ? `Unfinished: ${scenarios.length} of ${counted(planned, "scenario")} reported`
    : counts.map(words).join(", ") || "No scenario ran";
  const virtual = scenarios.reduce((sum, s) => sum + s.elapsed, 0);

  document.title = `${verdict} · Seatrial`;
  fill(byId("verdict"), verdict);
  fill(byId("effort"), `${lapse(virtual)} of virtual time`, seconds !== undefined && ` in ${lapse(seconds)}`);
  fill(byId("totals"), counts.map((count) => el(`span.pill.${count.status}`, words(count))));
  fill(byId("shares"), counts.map(({ status, n }) => {
    const share = el(`span.${status}`);
    share.style.flexGrow = n;
    return share;
  }));
  fill(byId("statuses"), counts.map(({ status }) =>
    el("label", el("input", { type: "checkbox", checked: true, value: status }), STATUSES[status])));

  const rows = scenarios.map(summaryRow);
  fill(byId("scenarios"), rows);
  byId("summary").oninput = () => {
    const matches = matcher(byId("find-scenario").value);
    const wanted = [...byId("statuses").querySelectorAll(":checked")].map((box) => box.value);
    scenarios.forEach((s, i) => {
      const text = [s.title, s.feature, s.location, s.tags, s.steps.map((step) => step.text), problemOf(s), s.notes].join(" ");
      rows[i].hidden = !wanted.includes(s.status) || !matches(text);
    });
    fill(byId("shown"), `${rows.filter((row) => !row.hidden).length} of ${rows.length}`);
  };
  byId("summary").onkeydown = (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    const stops = [byId("find-scenario"), ...rows.filter((row) => !row.hidden)];
    stops[stops.indexOf(event.target) + by]?.focus();
    event.preventDefault();
  };
}

const problemOf = (scenario) => scenario.failure?.message ?? scenario.error;

const statusIcon = (status) => el(`span.icon.${status}`, { role: "img", ariaLabel: STATUSES[status] });

function summaryRow(scenario) {
  const step = scenario.steps[scenario.failure?.step];
  const why = problemOf(scenario) ?? scenario.notes?.join("\n");
  return el("a.row", { href: `#${scenario.index + 1}`, id: `row-${scenario.index}` },
    statusIcon(scenario.status),
    el("span", el("span.title", scenario.title), el("span.quiet.place", [scenario.feature, scenario.location].filter(Boolean).join(" · "))),
    el("span.quiet.elapsed", { title: "Virtual time" }, scenario.status === "skipped" ? "" : lapse(scenario.elapsed)),
    why && el(`pre.why.${scenario.status}`, step && el("b", `${step.keyword} ${step.text}\n`), why.split("\n", 4).join("\n")));
}
